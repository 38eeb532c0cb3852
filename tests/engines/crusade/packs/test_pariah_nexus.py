from uuid import uuid4

import pytest

from crusade.engine import carry_over, eligibility, orders, requisitions
from tests.engines.crusade.club import CHARACTER, Club
from tests.engines.ledger import refused
from warledger import datasheets

FRAGMENTS = "blackstone-fragments"
GAINED = "blackstone-fragments-gained"
UPGRADES = "blackstone-upgrades-bought"


@pytest.fixture
def force():
    return Club(book="pariah-nexus").force(faction="Space Marines")


@pytest.fixture
def captain(force):
    return force.add("Captain", keywords=CHARACTER)


def fight(force, *units, footing="balanced", role="attacker", advantage=False, **side):
    force.fight(*units, **side)
    force.answer(footing=footing, role=role, advantage=advantage)


def pursue(force, agenda, counts_by_unit, **side):
    reports = [unit.does(agendas={agenda: counts}) for unit, counts in counts_by_unit.items()]
    fight(force, *reports, agendas=[agenda], **side)


def test_a_victory_pays_for_a_salvage_and_an_honour(force, captain):
    force.set(blackstone_fragments=9, blackstone_fragments_gained=9)
    force.set_rp(4)
    captain.adjust(xp=4)
    whole, battered = force.add(), force.add()
    fight(
        force,
        captain.does(kills=1, agendas={"king-slayer": {"characters": 1, "warlord": 1}}),
        whole.does(agendas={"to-the-last": {"survived": 1, "above-half": 1}}),
        battered.does(agendas={"to-the-last": {"survived": 1}}),
        force.add().falls(roll=6),
        mission="Gheists in the Static",
        agendas=["king-slayer", "to-the-last"],
    )
    assert (force.count(FRAGMENTS), force.requisition_points) == (15, 6)
    assert (captain.xp, whole.xp, battered.xp) == (9, 1 + 3, 1 + 2)

    force.buy("salvage-blackstone", captain)
    assert (force.count(FRAGMENTS), captain.xp) == (10, 14)
    with refused("not-eligible"):
        force.buy("salvage-blackstone", captain)
    force.buy("buy-single-minded-seeker", captain)
    counts = [force.count(counter) for counter in (FRAGMENTS, GAINED, UPGRADES, "times-salvaged")]
    assert (counts, captain.honour_slugs) == ([0, 15, 1, 1], ["single-minded-seeker"])


def test_a_footing_is_asked_on_one_page_and_opens_its_agenda(force, captain):
    force.muster(captain)
    assert force.asked == ["footing", "role", "advantage"]
    force.answer(footing="defensive", role="defender", advantage=True)
    assert force.tracked("role") == "defender"
    with refused("not-eligible"):
        force.fight(captain, agendas=["first-into-the-fray"])
    force.fight(captain, agendas=["hold-steady"])
    fight(force, captain)
    assert (force.count("battles-with-advantage"), force.count(FRAGMENTS)) == (1, 3)


def test_every_footings_agenda_is_offered_until_a_muster_settles_the_footing(force, captain):
    def offered():
        agendas = orders.agendas_for(force.state, [captain.state])
        return [agenda.id for agenda in agendas if agenda.needs.trackers]

    assert offered() == ["first-into-the-fray", "calculated-destruction", "hold-steady"]
    force.muster(captain)
    force.answer(footing="balanced", role="attacker")
    assert offered() == ["calculated-destruction"]


def test_augury_is_chosen_once_and_comes_back_with_salvage_in_a_new_season(force, captain):
    force.set(blackstone_fragments=10)
    augury = {"blessings": ["noctilith-augury"], "guest_points": 5}
    fight(force, captain, **augury)
    force.buy("salvage-blackstone", captain)
    force.muster(captain)
    force.answer(footing="balanced", role="attacker")
    with refused("not-eligible"):
        force.fight(captain, **augury)

    carried = carry_over.trackers_for(force.state, uuid4(), {captain.id: uuid4()}, uuid4())
    assert {effect.tracker for effect in carried.effects}.isdisjoint({"salvaged", "augury-used"})


def test_a_new_chapter_allows_another_salvage(force, captain):
    force.set(blackstone_fragments=10)
    fight(force, captain)
    force.buy("salvage-blackstone", captain)
    force.club.begin_chapter("Phase 2")
    force.buy("salvage-blackstone", captain)
    assert (captain.xp, force.count("times-salvaged")) == (11, 2)


def test_a_blackstone_relic_is_bought_once_before_anyone_can_bear_it(force):
    hero = force.add(keywords=CHARACTER, xp=6, owed=True)
    force.set(blackstone_fragments=45)
    with refused("not-eligible"):
        hero.take("relic", relic="blackstone-amulet")
    force.buy("buy-blackstone-amulet")
    with refused("not-allowed"):
        force.buy("buy-blackstone-amulet")
    hero.take("relic", relic="blackstone-amulet")
    assert (force.count(FRAGMENTS), force.count(UPGRADES), hero.crusade_points) == (25, 1, 1)


def test_a_blackstone_honour_is_bought_for_each_character_that_can_gain_it(force, captain):
    force.set(blackstone_fragments=60)
    force.buy("buy-nodal-map", captain)
    for unit in (captain, force.add(keywords=["CHARACTER", "EPIC HERO"])):
        with refused("not-allowed"):
            force.buy("buy-nodal-map", unit)
    force.buy("buy-nodal-map", force.add(keywords=CHARACTER))
    assert (force.count(FRAGMENTS), force.count(UPGRADES)) == (20, 2)


@pytest.mark.parametrize(
    ("agenda", "counts", "xp", "fragments"),
    [
        ("king-slayer", {"characters": 5}, 10, 4),
        ("recover-blackstone-data", {"four-or-five": 1, "six": 1}, 3, 2),
        ("recover-blackstone-data", {"four-or-five": 3, "six": 1}, 5, 3),
        ("central-position", {"phases": 3}, 3, 0),
        ("central-position", {"phases": 4}, 4, 4),
        ("re-establish-communication", {"held": 1}, 4, 4),
        ("calculated-destruction", {"destroyed": 5}, 3, 1),
        ("calculated-destruction", {"destroyed": 9}, 3, 2),
    ],
)
def test_agendas_pay_fragments_up_to_their_limits(force, captain, agenda, counts, xp, fragments):
    pursue(force, agenda, {captain: counts})
    assert (captain.xp - 1, force.count(FRAGMENTS)) == (xp, fragments)
    assert force.count(GAINED) == fragments


def test_an_epic_hero_earns_fragments_and_no_xp(force):
    hero = force.add(keywords=["CHARACTER", "EPIC HERO"])
    pursue(force, "critical-resources", {hero: {"held": 1}})
    assert (hero.xp, force.count(FRAGMENTS)) == (0, 1)


@pytest.mark.parametrize(("beacons", "xp", "fragments"), [(1, 1, 0), (2, 3, 4)])
def test_psychic_beacons_need_two_psykers(force, beacons, xp, fragments):
    psykers = [force.add(keywords=["CHARACTER", "PSYKER"]) for _ in range(beacons)]
    pursue(force, "psychic-beacons", {psyker: {"quarter": 1} for psyker in psykers})
    assert (psykers[0].xp, force.count(FRAGMENTS)) == (xp, fragments)


def test_reap_a_tally_pays_xp_past_its_limit_of_fragments(force):
    first, second = force.add(), force.add()
    force.fight(first.does(kills=2), second.does(kills=2), agendas=["reap-a-tally"])
    force.answer(
        footing="balanced",
        role="attacker",
        other_kills=5,
        reaper=first,
        reaper_2=first,
        reaper_3=second,
    )
    assert (first.xp, second.xp, force.count(FRAGMENTS)) == (5, 3, 2)


@pytest.mark.parametrize(("fallen", "xp", "fragments"), [(1, 3, 3), (2, 1, 0)])
def test_hold_steady_needs_half_the_army(force, captain, fallen, xp, fragments):
    losses = [force.add().falls(roll=6) for _ in range(fallen)]
    fight(force, captain, *losses, footing="defensive", agendas=["hold-steady"])
    assert (captain.xp, force.count(FRAGMENTS)) == (xp, fragments)


@pytest.mark.parametrize(
    ("blessing", "result", "fragments"),
    [
        ("blackstone-bounty", "loss", 1),
        ("blackstone-bounty", "win", 2),
        ("defend-the-dig-site", "loss", 3),
    ],
)
def test_blessings_give_fragments(force, blessing, result, fragments):
    army = [force.add() for _ in range(4)]
    fight(force, *army, result=result, blessings=[blessing], guest_points=5)
    assert force.count(FRAGMENTS) == fragments


def test_each_faction_has_one_blessing_of_its_own(force):
    limited = [blessing for blessing in force.rules.blessings if blessing.needs.factions]
    own = {}
    for faction in datasheets.factions():
        state = force.club.force(faction=faction).state
        [own[faction]] = [one.id for one in limited if eligibility.allows(state, one.needs)]
    blessings = [own[faction] for faction in ("Salamanders", "Necrons", "Orks")]
    assert blessings == ["empowered-by-faith", "rightful-heirs", "unexpected-meddlers"]


@pytest.mark.parametrize(
    ("result", "roll", "fragments"), [("win", 3, 2), ("win", 4, 5), ("loss", 5, 0), ("loss", 6, 3)]
)
def test_the_compass_and_the_seeker_find_fragments(force, captain, result, roll, fragments):
    captain.be_given("blackstone-compass", "single-minded-seeker")
    fight(force, captain, result=result, warlord=captain.id)
    force.answer(seeker=roll)
    assert force.count(FRAGMENTS) == fragments


def test_the_technomandrites_treasure_keeps_its_ability_while_it_is_borne(force):
    hero = force.add(keywords=CHARACTER, xp=6, owed=True)
    hero.take("relic", relic="treasure-of-the-technomandrites", weapon="Sword")
    force.answer(ability="precision")
    assert hero.tracked("technomandrite-ability") == "precision"
    fight(force, hero.falls(consequence="devastating-blow"))
    assert hero.tracked("technomandrite-ability") is None


@pytest.mark.parametrize(
    ("mission", "xp"), [("Outflank", 2), ("Unstable Archeotech", 1), ("Interdimensional Clash", 3)]
)
def test_victors_on_objectives_gain_xp(force, captain, mission, xp):
    bystander = force.add()
    force.fight(captain, bystander, mission=mission)
    force.answer(footing="balanced", role="attacker", victor_units=[captain])
    assert (captain.xp, bystander.xp) == (1 + xp, 1)


@pytest.mark.parametrize(
    ("mission", "dice", "xp"),
    [("Tortured Worldscape", {}, 5), ("Into the Tomb", {"victor_xp": 3}, 6)],
)
def test_one_surviving_victor_gains_xp(force, captain, mission, dice, xp):
    fight(force, captain, force.add().falls(roll=6), mission=mission)
    force.answer(**dice)
    assert captain.xp == 1 + xp


def test_dig_site_raid_gives_fragments_to_either_side_and_xp_to_the_victor(force, captain):
    footing = {"footing": "balanced", "role": "attacker"}
    force.fight(captain, mission="Dig Site Raid", result="loss")
    force.answer(**footing, carried=1)
    force.fight(captain, mission="Dig Site Raid")
    force.answer(**footing, carried=2, victor_unit=[captain], victor_xp=1)
    assert (force.count(FRAGMENTS), force.count(GAINED), captain.xp) == (3, 3, 2 + 4)


def test_a_defender_who_is_not_outflanked_gains_one_blooded_recruit(force, captain):
    fight(force, captain, role="defender", mission="Outflank")
    assert [force.add().xp for _ in range(2)] == [6, 0]


def test_false_intel_gives_a_trait(force, captain):
    force.fight(captain, mission="False Intel")
    force.answer(footing="balanced", role="attacker", victor_unit=[captain], trait_roll=6)
    assert captain.honour_slugs == ["duellist"]


def test_quantum_siege_makes_rearming_free_until_the_next_battle(force, captain):
    rearm = force.rules.requisition["rearm-and-resupply"]
    prices = []
    for mission in ("Quantum Siege", ""):
        fight(force, captain, mission=mission)
        prices.append(requisitions.price(force.state, rearm, captain.state))
    assert prices == [0, 1]


def test_only_units_that_fight_earn_the_campaign_badge(force, captain):
    reserve = force.add()
    fight(force, captain)
    badges = [unit.tracked("pariah-nexus-campaign-badge") for unit in (captain, reserve)]
    assert badges == [True, False]


def test_the_seeker_rolls_though_a_blow_takes_the_honour(force, captain):
    captain.be_given("single-minded-seeker")
    fight(force, captain.falls(consequence="devastating-blow"), warlord=captain.id)
    force.answer(seeker=4)
    assert (captain.honours, force.count(FRAGMENTS), force.count(GAINED)) == ([], 3, 3)


@pytest.mark.parametrize("own", [[], ["GRENADES"]])
def test_purgators_have_grenades_while_they_have_the_trait(force, own):
    squad = force.add(keywords=["INFANTRY", *own], xp=6, owed=True)
    squad.take("trait", table="infantry", roll=5)
    assert squad.has("GRENADES")
    fight(force, squad.falls(consequence="devastating-blow"))
    assert squad.has("GRENADES") == bool(own)


def test_an_imperial_ally_rules_out_unexpected_meddlers(force):
    cult = force.club.force(faction="Genestealer Cults")
    native = cult.add().state
    ally = cult.add(keywords=["INFANTRY", "IMPERIUM"]).state
    meddlers = cult.rules.blessing["unexpected-meddlers"]
    assert meddlers in orders.blessings_offered(cult.state, [native])
    assert meddlers not in orders.blessings_offered(cult.state, [native, ally])

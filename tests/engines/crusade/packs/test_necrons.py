import pytest

from crusade.packs import catalogue
from tests.engines.crusade.club import Club
from tests.engines.ledger import refused

POINTS = "awakening-points"
SYSTEMS = ("command-system", "reanimation-system", "translocation-system")


@pytest.fixture
def force():
    return Club(codexes=True).force(faction="Necrons")


@pytest.fixture
def lord(force):
    return force.recruit("Overlord")


def bonuses(force):
    return [bonus for system in SYSTEMS for bonus in force.tracked(system)]


def wake_fully(force):
    force.set(
        command_system=["remastered-deficiency"],
        reanimation_system=["rapid-reanimation", "resurrection-flux"],
        awakening_points=0,
    )


def expand(force, squads):
    reports = [squad.does(agendas={"relentless-expansion": {"expanded": 1}}) for squad in squads]
    force.fight(*reports, agendas=["relentless-expansion"])


def test_two_battles_wake_two_systems(force, lord):
    assert force.count(POINTS) == 3
    agendas = ["subjugation-decree", "immortal-servitude"]
    force.fight(lord, warlord=lord.id, agendas=agendas)
    force.answer(
        subjugated=3,
        reanimated=25,
        command_system="remastered-deficiency",
        reanimation_system="resurrection-flux",
    )
    squads = [force.recruit("Immortals"), force.recruit("Lychguard")]
    expand(force, squads)

    assert (lord.xp, [squad.xp for squad in squads]) == (1 + 3 + 2, [4, 4])
    assert bonuses(force) == ["remastered-deficiency", "resurrection-flux"]
    assert (force.count(POINTS), force.open_steps) == (1, [])
    with refused("not-allowed"):
        force.buy("use-a-master-system")


@pytest.mark.parametrize(("wounds", "xp", "woken"), [(11, 0, 0), (12, 1, 1), (60, 3, 1)])
def test_immortal_servitude_pays_for_each_12_wounds_up_to_3(force, lord, wounds, xp, woken):
    force.fight(lord, warlord=lord.id, agendas=["immortal-servitude"])
    force.answer(reanimated=wounds)
    if woken:
        force.answer(reanimation_system="rapid-reanimation")
    assert (lord.xp, len(bonuses(force)), force.open_steps) == (1 + xp, woken, [])


def test_the_last_point_goes_to_one_of_two_completed_agendas(force, lord):
    force.set(command_system=["remastered-deficiency"], reanimation_system=["rapid-reanimation"])
    agendas = ["subjugation-decree", "immortal-servitude"]
    force.fight(lord.does(kills=3), warlord=lord.id, agendas=agendas)
    force.answer(reanimated=12, command_system="servile-preservation-protocols")
    assert (len(bonuses(force)), force.count(POINTS), force.open_steps) == (3, 0, [])


def test_only_power_reserves_let_a_woken_tomb_move_a_point(force):
    squads = [force.recruit("Immortals", name) for name in "ABC"]
    wake_fully(force)
    with refused("not-eligible"):
        expand(force, squads)
    force.buy("power-reserves-reallocated")
    expand(force, squads)
    force.answer(translocation_system="dimensional-catacombs", moved_point="rapid-reanimation")
    assert bonuses(force) == ["remastered-deficiency", "resurrection-flux", "dimensional-catacombs"]
    assert (force.count(POINTS), force.tracked("power-reserves")) == (0, False)


def test_power_reserves_last_for_one_battle(force, lord):
    wake_fully(force)
    force.buy("power-reserves-reallocated")
    force.fight(lord)
    assert (force.count(POINTS), force.tracked("power-reserves")) == (0, False)


@pytest.mark.parametrize(
    ("answers", "left"),
    [
        ({"drained": 1}, ["rapid-reanimation", "resurrection-flux"]),
        ({"drained": 2, "also_lost": ["rapid-reanimation"]}, ["resurrection-flux"]),
        ({"drained": 3}, []),
    ],
)
def test_a_master_ability_drains_its_own_system_first(force, answers, left):
    wake_fully(force)
    force.buy("use-a-master-system")
    offered = [option.label for option in force.questions[0].options]
    assert offered == ["Directive Override", "Contra-Mortis Protocol"]
    force.answer(master_system="command-system", **answers)
    assert (bonuses(force), force.count(POINTS)) == (left, 3 - len(left))


def test_the_outlook_counts_the_agendas_left_and_then_names_the_abilities(force):
    [outlook] = catalogue.system_of("necrons").outlooks
    assert "3 more Awakening Agendas" in next(outlook(force.state))
    wake_fully(force)
    assert "Directive Override or Contra-Mortis Protocol" in next(outlook(force.state))


def test_badges_need_uses_wins_and_rank(force, lord):
    force.set(master_system_uses=3)
    for _ in range(6):
        force.fight(lord)
    assert force.tracked("necron-badges") == ["awakened-tomb"]
    lord.adjust(xp=25)
    assert force.tracked("necron-badges") == ["awakened-tomb", "conquering-tomb"]


def test_reclaimed_treasure_exchanges_a_relic_for_a_necron_one(force, lord):
    lord.be_given("master-crafted-armour")
    reclaimed = {"inescapable-retribution": {"reclaimed": 1}}
    force.fight(lord.does(agendas=reclaimed), agendas=list(reclaimed))
    force.answer(exchanged=[lord.honours[0]])
    assert (lord.xp, lord.honour_slugs) == (5, ["godpyre-mantle"])


@pytest.mark.parametrize(("wounds", "rp"), [(12, 6), (24, 7)])
def test_endless_legions_count_agenda_xp_and_not_the_mark(force, lord, wounds, rp):
    lord.be_given("endless-legions")
    force.fight(lord.does(marked=True), warlord=lord.id, agendas=["immortal-servitude"])
    force.answer(reanimated=wounds, reanimation_system="none")
    assert (force.requisition_points, bonuses(force)) == (rp, [])


def test_the_will_to_serve_passes_every_test(force):
    warriors = force.recruit("Necron Warriors")
    warriors.be_given("the-will-to-serve")
    force.fight(warriors.falls(roll=1))
    assert (warriors.pending_tests, warriors.scars) == (0, [])


def test_viral_vectors_turn_a_scarred_unit_into_flayed_ones(force):
    warriors = force.recruit("Necron Warriors", xp=16, traits=[1])
    force.fight(warriors)
    with refused("not-allowed"):
        force.buy("viral-vectors", warriors)
    force.fight(warriors.falls(scar="fatigued"))
    force.buy("viral-vectors", warriors)
    force.answer(datasheet="flayed-ones-5", kind="trait", trait_table="necrons-infantry")
    assert force.asked == ["trait-roll"]
    force.answer(trait_roll=5)
    [flayed_ones] = force.serving
    assert (flayed_ones.name, flayed_ones.xp, flayed_ones.scars) == ("Flayed Ones", 18, [])
    [trait] = flayed_ones.honours
    assert (trait.name, flayed_ones.pending_honours) == ("Undying Revenants", 0)


def test_viral_vectors_may_roll_for_a_weapon(force):
    warriors = force.recruit("Necron Warriors", xp=6, traits=[1])
    force.fight(warriors.falls(scar="fatigued"))
    force.buy("viral-vectors", warriors)
    force.answer(datasheet="flayed-ones-5", kind="weapon", modifications=[1, 2])
    [flayed_ones] = force.serving
    assert [honour.weapon for honour in flayed_ones.honours] == ["Flayer claws"]


def test_slow_decay_takes_the_place_of_a_third_scar(force, lord):
    lord.be_given("creeping-madness")
    force.fight(lord.falls(scar="fatigued"))
    with refused("not-allowed"):
        force.buy("the-slow-decay-of-the-self", lord)
    force.fight(lord.falls(scar="engrammatic-degradation"))
    force.buy("the-slow-decay-of-the-self", lord)
    assert (lord.scars, lord.honour_slugs, lord.crusade_points) == ([], ["destroyer-madness"], 0)
    assert lord.has("DESTROYER CULT")


def test_cunning_advisors_mark_a_cryptek_that_killed_beside_a_noble_once(force, lord):
    cryptek = force.recruit("Plasmancer")
    for army in ([cryptek.does(kills=1)], [lord, cryptek]):
        force.fight(*army)
        with refused("not-allowed"):
            force.buy("cunning-advisors", cryptek)
    force.fight(lord.does(marked=True), cryptek.does(kills=1))
    force.buy("cunning-advisors", cryptek)
    assert (cryptek.xp, cryptek.times_marked) == (3 + 3, 1)
    with refused("not-allowed"):
        force.buy("cunning-advisors", cryptek)

import pytest

from tests.engines.crusade.club import CHARACTER, Club
from tests.engines.ledger import refused
from warledger.core.facts import Refused

SAP = "strategic-asset-points"


@pytest.fixture
def force():
    force = Club(book="nachmund-gauntlet").force()
    force.adjust(supply_limit=2000)
    return force


def champion(force, ability, **details):
    hero = force.add(keywords=[*CHARACTER, "EPIC HERO"], **details)
    force.answer(crusade_ability=f"{ability}-champions")
    return hero


def test_a_logistical_champion_wins_with_a_wave_left_over(force):
    hero = champion(force, "logistical", points=290)
    vanguard, first, second, third = (force.add(points=points) for points in (700, 500, 480, 450))
    force.set_rp(2)
    force.set(strategic_asset_points=4)
    battle = {"points_limit": 2000, "mission": "Heralds of Vengeance"}
    force.muster(hero, vanguard, first, second, third, **battle)
    waves = {"first_wave": [first], "second_wave": [second], "third_wave": [third]}
    force.answer(role="attacker", muster_waves=True, stance="beta", **waves)
    assert (force.tracked("role"), force.tracked("formation-stance")) == ("attacker", "beta")

    deep = [unit.does(agendas={"drive-deep": {"deep": 1}}) for unit in (vanguard, first, second)]
    force.fight(hero, *deep, third, agendas=["drive-deep"], warlord=hero.id, **battle)
    force.answer(absent_waves=["third"])

    assert [unit.xp for unit in (vanguard, first, second, third)] == [4, 4, 4, 0]
    assert (force.requisition_points, force.count(SAP), hero.crusade_points) == (5, 7, 1)
    assert (force.rules_flagged, force.trackers, force.perks) == ([], {}, [])


def test_waves_that_do_not_fit_are_asked_for_again_whole(force):
    vanguard, large, small = (force.add(points=points) for points in (900, 510, 100))
    force.muster(vanguard, large, small, points_limit=2000)
    waves = {"first_wave": [large], "second_wave": [small]}
    with pytest.raises(Refused, match="wave 1 has 510 points, and may have 500"):
        force.answer(role="defender", muster_waves=True, stance="beta", **waves)
    with pytest.raises(Refused, match="more than one wave"):
        force.answer(stance="alpha", third_wave=[small], **waves)
    with pytest.raises(Refused, match="at least two Reinforcement waves"):
        force.answer(stance="alpha", first_wave=[large])

    force.answer(stance="alpha", **waves)
    assert [row.option("wave") for row in force.tracked("waves")] == ["primary", "first", "second"]


@pytest.mark.parametrize(("points", "is_flagged"), [(1300, False), (1301, True)])
def test_an_army_may_be_larger_than_its_battle(force, points, is_flagged):
    force.fight(force.add(points=points))
    assert ("army-points" in force.rules_flagged) == is_flagged


def test_a_warlord_who_never_arrives_takes_no_test_and_gains_nothing(force):
    warlord = force.add(keywords=CHARACTER)
    squad = force.add()
    force.fight(warlord.falls(), squad, warlord=warlord.id)
    force.answer(role="attacker", absent_units=[warlord])
    assert (warlord.xp, warlord.battles_fought, warlord.pending_tests, squad.xp) == (0, 0, 0, 1)


def test_an_agenda_for_one_role_is_refused_to_the_other(force):
    squad = force.add()
    force.muster(squad)
    force.answer(role="attacker")
    with refused("not-eligible"):
        force.fight(squad, agendas=["repel-the-foe"])


def test_the_warlord_the_laurels_and_tactical_gains_each_give_a_point(force):
    bearer = force.add(keywords=CHARACTER)
    bearer.be_given("strategic-laurels")
    slain = {"cut-off-the-head": {"warlord": 1, "characters": 1}}
    orders = {"agendas": list(slain), "blessings": ["tactical-gains"], "guest_points": 9}
    force.fight(bearer.does(agendas=slain), result="loss", **orders)
    force.answer(role="attacker", tactical_gains=4)
    assert (force.count(SAP), bearer.xp) == (3, 7)


def test_a_champion_that_was_left_for_later_is_named_before_it_fights(force):
    hero = force.add(keywords=[*CHARACTER, "EPIC HERO"])
    force.answer(crusade_ability="later")
    force.muster(hero)
    force.answer(role="attacker", crusade_ability="subtle-champions")
    assert hero.honour_slugs == ["subtle-champions"]
    with refused("not-allowed"):
        force.buy("assign-a-crusade-ability", hero)


def test_two_inspirational_champions_add_one_mark(force):
    heroes = [champion(force, "inspirational") for _ in range(2)]
    marked = [force.add().does(marked=True) for _ in range(3)]
    with refused("too-many-marks"):
        force.fight(*heroes, *marked)
    force.fight(*heroes, *marked[:2])
    force.answer(role="attacker")
    assert [card.xp for card in force.serving] == [0, 0, 4, 4, 0]


def test_a_restorative_champion_rerolls_and_a_nemesis_pays_the_army(force):
    heroes = [champion(force, "restorative"), champion(force, "nemesis")]
    lucky = force.add()
    unlucky = force.add()
    force.fight(*heroes, lucky.falls(), unlucky.falls())
    force.answer(role="attacker", restorative_champion={lucky: 2, unlucky: 1}, nemesis_warlord=True)
    assert (lucky.pending_tests, unlucky.pending_tests) == (0, 1)
    assert (lucky.xp, force.count(SAP)) == (2, 1)


@pytest.mark.parametrize(("roll", "is_flagged"), [(3, True), (4, False)])
def test_a_strategic_champion_rolls_for_a_blessing(force, roll, is_flagged):
    force.fight(champion(force, "strategic"), blessings=["high-strategy"])
    force.answer(role="attacker", strategic_champion=roll)
    assert ("too-many-blessings" in force.rules_flagged) == is_flagged


def test_a_doubled_bonus_gives_a_third_mark(force):
    hero = champion(force, "logistical")
    first, second, third = (force.add() for _ in range(3))
    marked = [first.does(marked=True), second.does(marked=True)]
    force.fight(hero, *marked, third, mission="Stranglehold")
    force.answer(role="attacker", second_mark=[third])
    assert [unit.xp for unit in (first, second, third)] == [4, 4, 4]


def test_a_doubled_bonus_asks_what_happened_once(force):
    squad = force.add()
    force.fight(champion(force, "logistical"), squad, mission="Final Stand")
    force.answer(role="attacker", victor_units=[squad], victor_point=True)
    assert (squad.xp, force.count(SAP)) == (3, 2)


@pytest.mark.parametrize(
    ("mission", "more", "xp", "sap"),
    [
        ("Strategic Strike", {}, 6, 0),
        ("Vital Stronghold", {}, 6, 0),
        ("At Any Price", {}, 6, 1),
        ("Retrieval", {}, 4, 1),
        ("Retrieval", {"found_courier": True}, 6, 1),
    ],
)
def test_a_victor_gives_one_unit_xp(force, mission, more, xp, sap):
    squad = force.add()
    force.fight(squad, mission=mission)
    force.answer(role="attacker", victor_unit=[squad], **more)
    assert (squad.xp, force.count(SAP)) == (xp, sap)


def test_a_purge_gives_strikemasters_which_costs_rp_to_use(force):
    squad = force.add()
    with refused("not-allowed"):
        force.buy("use-strikemasters", squad)
    force.fight(squad, mission="Purge After Inload")
    force.answer(role="attacker", victor_unit=[squad], trait_table="infantry", trait_roll=3)
    force.buy("use-strikemasters", squad)
    assert (squad.honour_slugs, force.requisition_points) == (["strikemasters"], 5)


@pytest.mark.parametrize(("points_limit", "most"), [(1250, 300), (2500, 550), (3750, 800)])
def test_a_battle_at_the_top_of_its_size_keeps_that_sizes_stances(force, points_limit, most):
    vanguard, large, small = (force.add(points=points) for points in (100, 810, 100))
    force.muster(vanguard, large, small, points_limit=points_limit)
    waves = {"first_wave": [large], "second_wave": [small]}
    with pytest.raises(Refused, match=f"may have {most}"):
        force.answer(role="defender", muster_waves=True, stance="alpha", **waves)


@pytest.mark.parametrize(
    "orders",
    [
        {"agendas": ["repel-the-foe", "defiant-to-the-end"]},
        {"blessings": ["foxholes", "counteroffensive-wards"], "guest_points": 10},
    ],
)
def test_an_army_takes_one_of_its_roles_three(force, orders):
    squad = force.add()
    force.muster(squad)
    force.answer(role="defender")
    force.fight(squad, **orders)
    assert {"too-many-agendas", "too-many-blessings"} & set(force.rules_flagged)


@pytest.mark.parametrize(
    ("book", "blessing", "datasheet"),
    [
        ("nachmund-gauntlet", "drop-zone-denial", "Cadian Shock Troops"),
        ("nachmund-gauntlet", "warp-assault", "Legionaries"),
        ("nachmund-gauntlet", "clandestine-goals", "Boyz"),
        ("armageddon", "faith-and-duty", "Cadian Shock Troops"),
        ("armageddon", "slaves-to-darkness", "Legionaries"),
        ("armageddon", "dread-raiders", "Boyz"),
    ],
)
def test_a_faction_blessing_is_for_an_army_with_no_outsider(book, blessing, datasheet):
    force = Club(book=book).force()
    squad = force.recruit(datasheet)
    outsider = force.recruit("Legionaries" if datasheet == "Boyz" else "Boyz")
    orders = {"blessings": [blessing], "guest_points": 5}
    force.muster(squad, outsider)
    force.answer(role="attacker")
    with refused("not-eligible"):
        force.fight(squad, outsider, **orders)
    force.fight(squad, **orders)
    assert squad.battles_fought == 1


def test_a_front_line_champion_of_any_kind_may_use_strikemasters(force):
    hero = force.add(keywords=["MOUNTED", "CHARACTER", "EPIC HERO"])
    force.answer(crusade_ability="front-line-champions")
    assert force.buy("use-strikemasters", hero).price == 1

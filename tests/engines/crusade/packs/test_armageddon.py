import pytest

from tests.engines.crusade.club import CHARACTER, Club
from tests.engines.crusade.packs.test_nachmund_gauntlet import champion
from warledger.core.facts import Refused

POINTS = "strategic-points"


@pytest.fixture
def force():
    return Club(book="armageddon").force()


def test_an_underdog_slays_the_warlord_in_a_duel_and_wins(force):
    squad = force.add(xp=10)
    squad.be_given("warp-hardened-veterans")
    force.set_rp(3)
    force.fight(
        squad.does(kills=1, marked=True, agendas={"assassinate": {"warlord": 1}}),
        mission="Veil Between Worlds",
        agendas=["assassinate", "tactical-agendas"],
        blessings=["to-the-victor-the-spoils", "tempered-in-the-fires-of-war"],
        guest_points=13,
    )
    duel = {"duel_of_honour_how": "melee", "duel_of_honour": [squad]}
    force.answer(role="attacker", tactical_agendas=["duel-of-honour"], **duel)

    assert (squad.xp, squad.rank, squad.pending_honours) == (24, "battle-hardened", 1)
    assert (force.requisition_points, force.count(POINTS)) == (7, 1)


def test_a_tactical_agenda_can_pay_several_units(force):
    squads = [force.add() for _ in range(3)]
    force.fight(*squads, agendas=["tactical-agendas"])
    force.answer(
        role="attacker", tactical_agendas=["raise-the-standard"], raise_the_standard=squads
    )
    assert [squad.xp for squad in squads] == [2, 2, 2]


def test_lines_of_defence_need_two_units_and_three_give_a_point(force):
    squads = [force.add() for _ in range(3)]
    force.fight(*squads, agendas=["lines-of-defence"])
    with pytest.raises(Refused, match="two or three"):
        force.answer(role="attacker", lines_of_defence=squads[:1])
    force.answer(lines_of_defence=squads)
    assert ([squad.xp for squad in squads], force.count(POINTS)) == ([3, 3, 3], 1)


@pytest.mark.parametrize(("purgers", "points"), [(4, 0), (5, 1)])
def test_cleanse_and_purge_counts_units_and_not_kills(force, purgers, points):
    slain = {"cleanse-and-purge": {"slain": 2, "untainted": 1}}
    force.fight(*(force.add().does(agendas=slain) for _ in range(purgers)), agendas=list(slain))
    force.answer(role="attacker")
    assert (force.serving[0].xp, force.count(POINTS)) == (3, points)


def test_a_unit_that_fades_pays_for_no_test(force):
    faded = force.add()
    shot = force.add()
    force.fight(faded.falls(), shot.falls(), mission="Breakout")
    force.answer(role="defender", faded={faded: True})
    assert (faded.pending_tests, shot.pending_tests) == (0, 1)


@pytest.mark.parametrize(("destroyed", "supply"), [(False, 1500), (True, 1250)])
def test_a_logistical_champion_must_survive(force, destroyed, supply):
    force.fight(champion(force, "logistical").does(destroyed=destroyed), mission="Metamorphosis")
    force.answer(role="attacker")
    assert force.supply_limit == supply


@pytest.mark.parametrize(
    ("roll", "more", "is_flagged"), [(5, {}, True), (5, {"underdog": True}, False), (6, {}, False)]
)
def test_a_strategic_champion_needs_a_six_unless_the_underdog(force, roll, more, is_flagged):
    force.fight(champion(force, "strategic"), blessings=["grand-strategist"])
    force.answer(role="attacker", strategic_champion=roll, **more)
    assert ("too-many-blessings" in force.rules_flagged) == is_flagged


def test_trail_of_blood_gives_the_next_unit_a_rank(force):
    force.fight(force.add(), mission="Trail of Blood")
    force.answer(role="attacker")
    recruits = [force.add(owed=True) for _ in range(2)]
    assert [(unit.xp, unit.pending_honours) for unit in recruits] == [(6, 1), (0, 0)]


def test_fighting_gravity_gives_a_relic_or_a_modification(force):
    leader = force.add(keywords=CHARACTER, weapons=["Axe"])
    force.fight(leader, mission="Fighting Gravity")
    force.answer(role="attacker", victor_unit=[leader], prize="relic", relic="tartarine-cuirass")
    force.fight(leader, mission="Fighting Gravity")
    force.answer(role="attacker", victor_unit=[leader], prize="modification", modifications=[2, 5])
    assert leader.honour_slugs == ["tartarine-cuirass", "brutal-and-heirloom"]


@pytest.mark.parametrize(
    "mission", ["Lighting the Path", "Seal the Rifts", "Temporal Raid", "Assault the Warp Gate"]
)
def test_a_victor_and_a_gambit_each_give_a_point(force, mission):
    force.fight(force.add(), mission=mission, blessings=["strategic-gambit"], guest_points=5)
    force.answer(role="attacker", victor_point=True)
    assert force.count(POINTS) == 2


def test_a_daemon_hunter_gains_more_only_from_a_third_kill(force):
    tank = force.add(keywords=["VEHICLE"])
    tank.be_given("daemon-hunter")
    for _ in range(2):
        force.fight(tank.does(kills=2))
        force.answer(role="attacker")
    assert tank.xp == 4


@pytest.mark.parametrize(("escaped", "bonuses"), [(True, 1), (False, 2)])
def test_a_logistical_champion_that_breaks_out_has_left_the_battlefield(force, escaped, bonuses):
    hero = champion(force, "logistical")
    force.fight(hero, force.add(), mission="Breakout")
    force.answer(role="defender", logisticians_escaped=escaped)
    assert force.state.last_battle.victor_bonuses == bonuses


def test_a_unit_can_fade_in_a_mission_from_outside_the_book(force):
    squad = force.add()
    force.fight(squad.falls(), mission="Our own")
    force.answer(role="attacker", faded={squad: True})
    assert squad.pending_tests == 0

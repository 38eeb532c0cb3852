import pytest

from tests.engines.crusade.club import CHARACTER
from tests.engines.ledger import refused


def xp_lines(unit):
    lines = unit.history[-1]["lines"]
    return {line["text"]: line["amount"] for line in lines if line["total"] == "xp"}


@pytest.mark.parametrize(
    ("xp", "rank", "pending"),
    [
        (4, "battle-ready", 0),
        (5, "blooded", 1),
        (15, "battle-hardened", 1),
        (30, "heroic", 1),
        (50, "legendary", 1),
    ],
)
def test_ranks_begin_at_6_16_31_and_51(force, xp, rank, pending):
    hero = force.add(xp=xp, keywords=CHARACTER)
    force.fight(hero)
    assert (hero.xp, hero.rank, hero.pending_honours) == (xp + 1, rank, pending)


def test_a_squad_stops_at_30_xp_and_loses_the_rest(force):
    squad = force.add(xp=28)
    force.fight(squad.does(marked=True, bonus_xp=2))
    assert (squad.xp, squad.pending_honours) == (30, 0)
    assert xp_lines(squad)["Lost to the 30 XP cap"] == -4


def test_two_ranks_at_once_give_two_honours(force):
    squad = force.add(xp=5)
    tallies = {"headhunters": {"characters": 3}}
    force.fight(squad.does(marked=True, kills=3, agendas=tallies), agendas=["headhunters"])
    assert (squad.xp, squad.pending_honours) == (16, 2)


def test_dealers_of_death_counts_a_whole_career(force):
    squad = force.add()
    awards = []
    for kills in (2, 2, 0, 5):
        force.fight(squad.does(kills=kills))
        awards.append(xp_lines(squad).get("Dealers of Death", 0))
    assert (awards, squad.kills) == ([0, 1, 0, 2], 9)


def test_a_destroyed_unit_gains_all_but_what_demands_survival(force):
    squad = force.add()
    survivor = force.add()
    fallen = squad.falls(roll=4) | {"marked": True}
    force.fight(fallen, survivor, blessings=["what-doesnt-kill-you"], guest_points=5)
    assert (squad.xp, squad.battles_fought, squad.battles_survived) == (4, 1, 0)
    assert (survivor.xp, survivor.battles_survived, squad.times_marked) == (2, 1, 1)


def test_only_one_unit_is_marked(force):
    with refused("too-many-marks"):
        force.fight(force.add().does(marked=True), force.add().does(marked=True))


@pytest.mark.parametrize(
    ("agenda", "tallies", "xp"),
    [
        ("battlefield-survivors", {"named": 1, "not-below-half": 1}, 3),
        ("encircle-the-enemy", {"quarter": 1}, 2),
        ("headhunters", {"characters": 2, "warlord": 1}, 8),
        ("monstrous-targets", {"targets": 1, "titanic": 1}, 6),
        ("eradicate-the-masses", {"massacres": 2}, 2),
        ("critical-objectives", {"holding": 1}, 2),
        ("drive-home-the-blade", {"broke-through": 1}, 3),
        ("archeotech-exorcism", {"cleansed": 2}, 4),
        ("annihilation-directive", {"infantry": 4, "characters": 1}, 2),
    ],
)
def test_each_agenda_works_out_its_xp(force, agenda, tallies, xp):
    squad = force.add()
    force.fight(squad.does(agendas={agenda: tallies}), agendas=[agenda])
    assert squad.xp == 1 + xp


def test_an_agenda_holds_to_its_limits(force):
    named = {"battlefield-survivors": {"named": 1}}
    with refused("agenda-limit"):
        force.fight(*(force.add().does(agendas=named) for _ in range(4)), agendas=[*named])
    with refused("unknown-tally"):
        force.fight(force.add().does(agendas=named))
    dead = force.add()
    force.fight(dead.falls(6) | {"agendas": named}, agendas=[*named])
    assert dead.xp == 1


@pytest.mark.parametrize(("broken", "rp"), [(None, 6), ("half", 7), ("all", 9)])
def test_mass_destruction_pays_rp(force, broken, rp):
    force.fight(force.add(), blessings=["mass-destruction"], guest_points=5, enemy_broken=broken)
    assert force.requisition_points == rp


def test_an_adjustment_keeps_the_caps_and_gives_honours(force):
    squad = force.add()
    squad.adjust(xp=40)
    force.adjust(requisition_points=9)
    assert (squad.xp, squad.pending_honours, force.requisition_points) == (30, 2, 10)


@pytest.mark.parametrize(
    "profile",
    [
        {"keywords": ["EPIC HERO", "CHARACTER"]},
        {"keywords": ["SWARM"]},
        {"keywords": ["FORTIFICATION"]},
        {"outside_progression": True},
    ],
)
def test_some_units_keep_only_tallies(force, profile):
    unit = force.add(**profile)
    with refused("cannot-be-marked"):
        force.fight(unit.does(marked=True))
    force.fight(unit.does(kills=4, destroyed=True))
    assert (unit.xp, unit.kills, unit.pending_tests) == (0, 4, 0)
    assert "test-missing" not in force.rules_flagged

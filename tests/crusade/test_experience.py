"""Experience through the API. Its rules are tested in `tests/engines`."""

import pytest

from tests.clients import refused
from tests.crusade.club import CHARACTER


@pytest.mark.parametrize(
    "profile",
    [{"keywords": ["Epic-hero"]}, {"outside_progression": True}],
)
def test_no_test_is_rolled_for_a_unit_that_keeps_only_tallies(force, app_dice, profile):
    unit = force.add(**profile)
    with refused("cannot-be-marked"):
        force.fight(unit.does(marked=True))
    battle = force.fight(unit.does(kills=4, destroyed=True))
    assert (unit.xp, unit.kills) == (0, 4)
    assert battle["sides"][0]["units"][0]["out_of_action"] is None


def test_attached_units_keep_separate_cards(force, app_dice):
    leader = force.add(kills=2, keywords=CHARACTER)
    bodyguard = force.add(kills=2)
    app_dice.append(5)
    force.fight(
        leader.does(kills=1, marked=True, attached_to=bodyguard.id),
        bodyguard.does(bonus_xp=2, destroyed=True),
    )
    assert (leader.xp, leader.kills, bodyguard.xp, bodyguard.kills) == (5, 3, 3, 2)
    assert app_dice == []


def test_only_an_officer_adjusts(force):
    squad = force.add()
    squad.adjust(xp=40)
    force.adjust(requisition_points=9)
    assert (squad.xp, squad.pending_honours, force.requisition_points) == (30, 2, 10)
    with refused(403):
        force.api.post(f"{squad.path}adjustments/", xp=1, reason="Mine")


def test_every_part_of_a_report_reaches_the_cards(force):
    squad = force.add(xp=28)
    fallen = force.add(xp=5)
    force.fight(
        squad.does(marked=True, bonus_xp=2),
        fallen.falls(roll=4) | {"kills": 3, "agendas": {"headhunters": {"characters": 1}}},
        agendas=["headhunters"],
        blessings=["mass-destruction"],
        guest_points=5,
        enemy_broken="all",
    )
    assert (squad.xp, squad.battles_survived, squad.times_marked) == (30, 1, 1)
    assert (fallen.xp, fallen.rank, fallen.pending_honours) == (9, "blooded", 1)
    assert (fallen.kills, fallen.battles_fought, fallen.battles_survived) == (3, 1, 0)
    assert force.requisition_points == 9
    lost = squad.history[-1]["lines"][-1]
    assert (lost["text"], lost["total"], lost["amount"]) == ("Lost to the 30 XP cap", "xp", -4)

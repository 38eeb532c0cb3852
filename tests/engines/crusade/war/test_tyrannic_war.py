import pytest

from crusade.engine.war.phases import verdict
from tests.engines.crusade.war.club import WarClub
from tests.engines.ledger import refused


@pytest.fixture
def club():
    club = WarClub("tyrannic-war")
    club.forces = club.enlist("Defenders", "Invaders", "Raiders")
    club.declare()
    return club


def test_victories_break_a_tie_for_a_phase_and_nothing_breaks_one_for_the_war(club):
    defender, invader, raider = club.forces
    club.battle(invader, raider)
    club.end_phase()
    assert club.scores("strategic-points") == [0, 1, 0]

    club.battle(defender, invader, points_limit=3000)
    club.battle(invader, raider)
    club.battle(invader, defender)
    club.battle(defender, raider, "loss")
    assert club.scores("campaign-points") == [7, 7, 4]
    assert club.end_phase().count == [
        "The most Campaign points is 7, for the Defenders and the Invaders.",
        "Among them the most victories is 2, for the Invaders.",
        "The Invaders win the phase. Strategic points: +2.",
    ]
    assert club.scores("strategic-points") == [0, 3, 0]
    assert club.scores("campaign-points") == [0, 0, 0]

    club.battle(defender, raider)
    club.end_phase()
    assert club.scores("strategic-points") == [3, 3, 0]
    assert verdict(club.war) == "The war was drawn between the Defenders and the Invaders."
    with refused("no-war"):
        club.end_phase()


def test_a_phase_that_is_level_in_victories_too_goes_to_nobody(club):
    defender, invader, _ = club.forces
    club.battle(defender, invader, "draw", points_limit=2000)
    assert club.end_phase().final_scores["defenders"] == {"campaign-points": 3, "victories": 0}
    assert club.scores("strategic-points") == [0, 0, 0]


def test_points_stay_with_the_alliance_that_they_were_scored_for(club):
    defender, invader, _ = club.forces
    club.battle(defender, invader)
    club.join(defender, "raiders")
    club.battle(defender, invader)
    assert club.scores("campaign-points") == [3, 2, 3]


def test_allies_score_nothing_from_each_other_but_a_guest_counts(club):
    defender, *_ = club.forces
    (ally,) = club.enlist("Defenders")
    club.battle(defender, ally)
    assert club.scores("campaign-points") == club.scores("victories") == [0, 0, 0]
    defender.fight(defender.squad)
    assert club.scores("campaign-points") == [3, 0, 0]


def test_doubles_partners_each_score_and_share_one_victory(club):
    defender, invader, raider = club.forces
    (ally,) = club.enlist("Defenders")
    winners = [force.side(force.squad, team=1) for force in (defender, ally)]
    losers = [force.side(force.squad, result="loss", team=2) for force in (invader, raider)]
    club.record(*winners, *losers)
    assert (club.scores("campaign-points"), club.scores("victories")) == ([6, 1, 1], [1, 0, 0])

import pytest

from crusade.packs.wars.nachmund_gauntlet import goals
from tests.engines.crusade.war.gauntlet import RULES, Gauntlet, in_full


@pytest.fixture
def club():
    return Gauntlet()


def test_every_goal_has_a_rule():
    assert set(RULES.goal) == set(goals.RULES)


def test_each_alliance_is_offered_its_own_goal_and_the_two_open_ones(club):
    for phase in (1, 2, 3):
        club.skip_to(phase)
        for decision in club.open_decisions():
            offered = [RULES.goal[option.id] for option in decision.options]
            assert [goal.alliance for goal in offered] == [decision.alliance, "", ""]
            assert {goal.phase for goal in offered} == {phase}


NOT_MET = None
# The goal, the levels before it, the SAP, the choices, and the levels afterwards.
GOALS = [
    ("bloody-winnings", "0/2/0 0/3/1", "0/1/5 5/1/0", {}, "0/3/0 0/4/1"),
    ("bloody-winnings", "1/2/0 3/0/0", "0/1/5 5/1/0", {}, "1/4/0 3/0/0"),
    ("bloody-winnings", "0/2/0 0/1/0", "0/1/5 5/1/0", {"own_foothold": "battery"}, "0/2/0 0/2/0"),
    ("bloody-winnings", "0/2/0 0/3/1", "0/1/5 1/1/1", {}, NOT_MET),
    ("unopposed-gains", "1/0/0 0/0/1 0/0/0", "1/0/1 1/1/1", {}, "1/0/0 0/0/2 0/0/0"),
    ("unopposed-gains", "0/0/0", "1/1/1 0/1/0", {}, NOT_MET),
    ("decisive-first-strike", "0/0/0 0/0/0", "3/1/1 1/0/0", {"site": "battery"}, "0/0/0 1/0/0"),
    ("decisive-first-strike", "0/0/0", "2/1/1", {}, NOT_MET),
    ("recon-in-force", "1/0/0", "1 1 1 1", {}, "1/0/0 1/0/0 1/0/0 1/0/0"),
    ("recon-in-force", "1/0/0", "1 1 1 0", {}, NOT_MET),
    ("consolidate-position", "3/0/0 7/0/0 2/0/0", "1/5/0 1 1", {}, "4/0/0 7/0/0 2/0/0"),
    ("consolidate-position", "3 3 3", "1 1 1", {"sites": "bastion-and-tower"}, "4 3 4"),
    ("consolidate-position", "3 2", "1 1", {}, NOT_MET),
    ("wrest-control", "3/2/0 0/3/0", "1/2/9 0/9/0", {}, "3/4/0 0/3/0"),
    ("wrest-control", "3/2/0 2/0/0", "2/2/0 0/9/0", {}, NOT_MET),
    ("daring-raids", "1/0/0 0/0/1 0/0/0 0/5/0", "0/0/1 0/0/1 0/0/1", {}, "1/0/1 0/0/1 0 0/5/1"),
    ("daring-raids", "1/0/0", "0/0/9 0/0/9", {}, NOT_MET),
    ("raid-supply-lines", "1/2/0", "3/2/2", {}, "1/1/0"),
    ("raid-supply-lines", "1/2/0", "2/2/0", {}, NOT_MET),
    ("shifting-priorities", "1 2 0", "1 1 1", {"site": "spaceport"}, "0 1 0 3"),
    ("shifting-priorities", "1 0", "1 1", {}, NOT_MET),
    ("reinforce-defences", "5 6 4", "1/2/0 1/0/0", {}, "6 7 4"),
    ("reinforce-defences", "5 6", "1/1/1 1/0/0", {}, NOT_MET),
    ("reinforce-defences", "4/5/0", "1", {}, NOT_MET),
    ("raze-defences", "5/1/2 4/0/0", "1/2/1 0/1/0", {}, "4/1/1 4/0/0"),
    ("raze-defences", "5/1/2", "2/2/1", {}, NOT_MET),
    ("cunning-feint", "0/0/1 0/0/0", "1/1/0 1/1/0", {"site": "tower"}, "0/0/0 0/0/0 0/0/2"),
    ("cunning-feint", "0/0/1 0/0/1", "1/0/0 1/1/1", {}, NOT_MET),
    ("strategic-gambit", "3 1", "2/1/1 1", {"loss": "battery"}, "4 0 1 1"),
    ("strategic-gambit", "3 1", "1/1/0 1", {}, NOT_MET),
    ("tip-the-scales", "2/2/0 2/1/3 0/0/1 1/0/0", "1/0/5", {}, "3/2/0 2/1/3 1/0/1 1/0/0"),
    ("tip-the-scales", "2/2/0", "1/1/1", {}, NOT_MET),
]


@pytest.mark.parametrize(("goal_id", "before", "sap", "choices", "after"), GOALS)
def test_a_goal(club, goal_id, before, sap, choices, after):
    goal = RULES.goal[goal_id]
    alliance = goal.alliance or "guardians"
    club.skip_to(goal.phase)
    club.set_up(levels=before, sap=sap)
    club.decide(alliance, "goal", goal_id)
    phase = club.end_phase(**{f"{alliance}_{name}": site for name, site in choices.items()})

    assert club.levels == in_full(after or before)
    assert (f"The {alliance.title()} did not meet it." in phase.count) == (after is NOT_MET)
    assert len(phase.choices) == len(choices)


@pytest.mark.parametrize(
    ("sap", "levels"), [("9/0/0 0/1/0", "0 1/1/0 1/0/2"), ("1/1/1", "0 0 0/0/2")]
)
def test_counter_strategies_answers_every_other_reward(club, sap, levels):
    club.set_up(battle_points="0 0 0/0/1", sap=sap)
    club.decide("guardians", "goal", "counter-strategies")
    club.decide("despoilers", "goal", "decisive-first-strike")
    club.end_phase()
    assert club.levels == in_full(levels)


def test_supply_lines_cannot_be_raided_where_the_raider_s_level_rose(club):
    club.skip_to(2)
    club.set_up(levels="0/2/0", battle_points="1", sap="1")
    club.decide("guardians", "goal", "raid-supply-lines")
    club.end_phase()
    assert club.levels == in_full("2/2/0")


@pytest.mark.parametrize(("sap", "levels"), [(1, "1"), (2, "1/0/1")])
def test_a_larger_alliance_needs_more_sap_for_its_raids(club, sap, levels):
    club.enlist("Marauders")
    club.skip_to(2)
    club.set_up(levels="1", sap=f"0/0/2 0/0/2 0/0/{sap}")
    club.decide("marauders", "goal", "daring-raids")
    club.end_phase()
    assert club.levels == in_full(levels)


@pytest.mark.parametrize(("elsewhere", "levels"), [("9/0/0", "4/3/0"), ("0/9/0", "3/4/0")])
def test_goals_are_resolved_in_order_of_sap(club, elsewhere, levels):
    club.skip_to(3)
    club.set_up(levels="3/3/0", sap=f"1/1/0 {elsewhere}")
    club.decide("guardians", "goal", "tip-the-scales")
    club.decide("despoilers", "goal", "tip-the-scales")
    club.end_phase()
    assert club.levels.split()[0] == levels

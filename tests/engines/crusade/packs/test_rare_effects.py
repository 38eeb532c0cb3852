"""Effects that a random season seldom reaches."""

import pytest

from crusade.engine.tables import Record
from tests.engines.crusade.club import Club


@pytest.fixture
def agents():
    return Club(codexes=True).force(faction="Imperial Agents")


@pytest.fixture
def inquisitor(agents):
    inquisitor = agents.recruit("Inquisitor")
    agents.answer(level="minoris", level_2="minoris", level_3="minoris")
    return inquisitor


def fail_the_last_threat(agents, inquisitor, control, **answers):
    values = {"status": "uncovered", "score": 1, "time": 2, "time-limit": 3}
    values |= {"intrigue-goal": 5, "influence-goal": 5}
    agents.set(threats=[Record(name="The last", values=values)], sub_sector_control=control)
    agents.fight(inquisitor)
    agents.answer(intrigue_test=1, influence_test=1, twist=3, **answers)


def test_ongoing_unrest_gives_1_rp(agents, inquisitor):
    fail_the_last_threat(agents, inquisitor, control=1)
    assert agents.requisition_points == 6 + 1


def test_shameful_losses_can_cost_an_honour(agents, inquisitor):
    inquisitor.be_given("truesilver-weave")
    fail_the_last_threat(agents, inquisitor, control=-1, consequence="blow")
    assert (inquisitor.honour_slugs, inquisitor.scar_slugs) == ([], [])


def test_privateering_can_gain_points_instead_of_selling_them(agents, inquisitor):
    agents.recruit("Navigator")
    agents.buy("privateering")
    agents.answer(privateering="intrigue", plunder=3)
    assert (agents.count("intrigue-points"), agents.requisition_points) == (3, 4)


def test_a_void_trader_sells_a_relic_for_1_rp(agents, inquisitor):
    inquisitor.be_given("void-trader", "truesilver-weave")
    agents.set(threats=[Record(name="Over", values={"status": "thwarted"})])
    agents.fight(inquisitor)
    agents.answer()
    agents.buy("use-void-trader", inquisitor)
    agents.answer(bought="rp")
    assert (inquisitor.honour_slugs, agents.requisition_points) == (["void-trader"], 6 + 1)


def test_a_knight_that_is_older_than_the_codex_gains_a_pilot():
    force = Club(codexes=True).force()
    knight = force.recruit("Knight Paladin")
    force.take_up("Imperial Knights")
    force.answer(new_pilot="questor-imperialis")
    assert [pilot.unit for pilot in force.tracked("pilots")] == [knight.id]

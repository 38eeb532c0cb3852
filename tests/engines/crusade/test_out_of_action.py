import pytest

from tests.engines.crusade.club import CHARACTER
from tests.engines.ledger import refused


@pytest.mark.parametrize(
    ("weary", "roll", "passes"),
    [(True, 1, False), (True, 2, False), (True, 3, True), (False, 2, True)],
)
def test_battle_weary_fails_on_a_two(force, weary, roll, passes):
    squad = force.add()
    if weary:
        force.fight(squad.falls(scar="battle-weary"))
    (report,) = force.fight(squad.falls(roll)).units
    assert report.test.passed is passes


def test_a_new_ranks_honour_cannot_absorb_this_battles_blow(force):
    squad = force.add(xp=5)
    force.fight(squad.falls())
    assert (squad.pending_tests, squad.pending_honours) == (1, 1)
    squad.trait(1)
    with refused("blow-needs-honour"):
        squad.settle(honour=squad.honours[0].id)
    squad.settle(scar="fatigued")
    assert (squad.crusade_points, squad.pending_tests) == (0, 0)


def test_three_scars_cost_the_honour_and_then_the_unit(force):
    squad = force.add(xp=16, traits=[1])
    for scar in ("fatigued", "deep-scars", "crippling-damage"):
        force.fight(squad.falls(scar=scar))
    assert squad.crusade_points == -2
    with refused("scar-limit"):
        force.fight(squad.falls(scar="disgraced"))
    force.fight(squad.falls())
    assert (squad.crusade_points, squad.rank, squad.pending_honours) == (-3, "battle-hardened", 0)
    force.fight(squad.falls())
    assert (squad.removed, force.supply_used, force.serving) == (True, 0, [])


def test_a_unit_disgraced_in_this_battle_cannot_be_marked(force):
    squad = force.add()
    with refused("cannot-be-marked"):
        force.fight(squad.falls(scar="disgraced") | {"marked": True})
    force.fight(squad.falls(scar="disgraced"))
    assert squad.xp == 1


def test_choosing_disgraced_later_takes_the_mark_back(force):
    squad = force.add()
    force.fight(squad.falls() | {"marked": True})
    squad.settle(scar="disgraced")
    assert (squad.xp, squad.times_marked) == (1, 0)


def test_a_lost_relic_takes_all_its_points(force):
    hero = force.add(xp=51, owed=True, keywords=CHARACTER)
    hero.trait(1)
    hero.take("relic", relic="vortex-grenade")
    _, relic = hero.honours
    assert hero.crusade_points == 4
    force.fight(hero.falls(honour=relic.id))
    assert hero.crusade_points == 1


def test_fielding_a_unit_with_a_choice_open_is_flagged_and_the_choice_stays(force):
    squad = force.add(xp=6, owed=True)
    force.fight(squad)
    assert "choice-pending" in force.rules_flagged
    assert squad.pending_honours == 1


def test_a_blow_that_names_no_honour_is_settled_later(force):
    squad = force.add(xp=16, traits=[1, 2])
    force.fight(squad.falls(consequence="devastating-blow"))
    squad.settle(honour=squad.honours[0].id)
    assert (len(squad.honours), squad.pending_tests) == (1, 0)

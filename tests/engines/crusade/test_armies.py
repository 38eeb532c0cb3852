import pytest

from crusade.engine import facts, muster, orders
from crusade.engine.rules import book
from tests.engines.crusade.club import CHARACTER


@pytest.mark.parametrize(
    ("own", "theirs", "blessings"),
    [(-3, 1, 0), (-3, 2, 1), (0, 10, 2), (0, 15, 2), (0, 19, 2), (0, 20, 4), (20, 0, 0)],
)
def test_the_gap_gives_blessings(own, theirs, blessings):
    assert orders.blessings_allowed(book(), own, theirs) == blessings


def test_mark_of_shame_forbids_attaching(force):
    hero = force.add(keywords=CHARACTER)
    squad = force.add()
    force.fight(hero, squad.falls(scar="mark-of-shame"))
    force.fight(hero.does(attached_to=squad.id), squad)
    assert force.rules_flagged == ["attachment"]


@pytest.mark.parametrize(
    ("profiles", "rule"),
    [
        ([{"datasheet": "A legend", "keywords": ["EPIC HERO"]}] * 2, "epic-hero-copies"),
        ([{"datasheet": "Line", "keywords": ["BATTLELINE"]}] * 7, "datasheet-copies"),
        ([{"keywords": ["DEDICATED TRANSPORT"]}], "empty-transport"),
        ([{"faction_keywords": ["ORKS"]}, {"faction_keywords": ["NECRONS"]}], "one-faction"),
    ],
)
def test_mustering_warns_of_each_limit(force, profiles, rule):
    hero = force.add(keywords=CHARACTER)
    army = [hero, *(force.add(**profile) for profile in profiles)]
    plan = facts.Plan(units=[unit.does() for unit in army], warlord=hero.id)
    assert [problem.rule for problem in muster.problems(force.state, plan, 1000)] == [rule]

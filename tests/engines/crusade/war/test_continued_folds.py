from uuid import uuid4

import pytest

from crusade.engine import facts
from crusade.engine.tables import Reward
from crusade.engine.tables.territories import Income
from crusade.engine.war.fold import Fold
from crusade.packs import wars
from tests.engines.crusade.war.club import WarClub


def fold_of(story):
    return Fold.of(story, wars.system_of)


def contents(fold):
    """As text, because alliances are equal only to themselves."""
    war = fold.war
    return repr([war.book, war.spoils, war.problems, war.territories, war.holdings, war.last_turn])


def points_for(side):
    return facts.PointsCounted(id=uuid4(), force=side.force, cause=side.id, points=2)


def war_and_its_next_battle(book):
    """A story with one battle, and the header of a second that takes the territory back."""
    club = WarClub(book)
    first, second, *_ = club.enlist(*(entry.name for entry in wars.rules_of(book).alliances))
    club.declare()
    hive = club.territory("Hive", income=Income(when="battle", reward=Reward(rp=1)))
    club.battle(first, second, territory=hive)
    story = list(club.story)
    club.battle(second, first, territory=hive)
    *_, header = club.state.battles.values()
    return story, header


@pytest.mark.parametrize(
    "book", ["armageddon", "nachmund-gauntlet", "pariah-nexus", "tyrannic-war"]
)
def test_a_continued_fold_equals_a_whole_one_and_leaves_its_start_alone(book):
    story, header = war_and_its_next_battle(book)
    longer = [*story, header, points_for(header.sides[0])]
    start = fold_of(story)
    assert start.leads_to(longer)
    # Twice, so that anything which the first left in the start's system would show.
    for _ in range(2):
        assert contents(start.continued(longer)) == contents(fold_of(longer))
    assert contents(start) == contents(fold_of(story)) != contents(fold_of(longer))


def test_only_new_battles_and_their_points_continue_a_fold():
    story, header = war_and_its_next_battle("armageddon")
    late_points = points_for(header.sides[0])
    assert not fold_of([*story, header]).leads_to([*story, header, late_points])
    assert not fold_of(story).leads_to([header, *story])
    assert not fold_of(story).leads_to([*story, facts.ChapterBegun(id=uuid4(), name="Later")])

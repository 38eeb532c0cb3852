"""Folding results and kept cards onto an earlier state."""

from copy import deepcopy
from random import Random
from uuid import uuid4

from dominatus.engine import facts
from dominatus.engine.fold import fold_onto
from dominatus.engine.play import Play
from tests.engines.dominatus.event import THREE, Event, result_of
from tests.engines.dominatus.test_whole_campaigns import play_campaign


def assert_folds_alike(event, earlier, story):
    untouched = deepcopy(earlier)
    play = Play.since(earlier, story)
    assert fold_onto(earlier, play) == event.fold(story)
    assert earlier == untouched


def test_each_result_and_kept_card_gives_what_a_fresh_fold_does():
    event = Event(3, THREE)
    play_campaign(event, Random(1))
    story = event.story
    for position, fact in enumerate(story):
        if isinstance(fact, facts.ResultReported | facts.Kept):
            assert_folds_alike(event, event.fold(story[:position]), story[: position + 1])


def test_fresh_supplies_leave_the_earlier_count_alone():
    event = Event(2)
    event.reach("victorinius-spaceport", phase=2)
    event.fight(event.seats[0])
    event.keep_all()
    event.end()
    earlier = event.state
    (supplies,) = event.draws()
    event.keep(supplies, "battle-honour")
    assert_folds_alike(event, earlier, event.story)


def test_problems_keep_their_order():
    event = Event(2)
    first, second = event.seats
    event.begin("the-mannheim-gap")
    (game,), _ = event.pair()
    event.enlist(second, "liberators")
    too_many_cards = result_of(game, first, achieved={first: 3})
    story = [*event.story, too_many_cards]
    assert [problem.rule for problem in event.fold(story).problems] == ["agenda-limit", "allies"]
    assert_folds_alike(event, event.state, story)


def test_a_correction_or_any_other_fact_needs_a_fresh_fold():
    event = Event(2)
    first, second = event.seats
    event.begin("the-mannheim-gap")
    (game,), _ = event.pair()
    event.report(game, first)
    *before, result = event.story
    corrected = result_of(game, second).model_copy(update={"id": result.id})
    newcomer = facts.Enlisted(id=uuid4(), seat=uuid4())
    for story in (before, [*before, corrected], [*event.story, newcomer]):
        assert Play.since(event.state, story) is None

"""A ledger that is only a list of facts."""

from contextlib import contextmanager

import pytest

from warledger.core.facts import Refused, Severity


class Ledger:
    """Keeps a story and its folded state, and refuses facts as `Writer.check` does."""

    def __init__(self, fold):
        self.fold = fold
        self.story = []
        self.state = fold([])

    def write(self, *facts, override=""):
        """Add facts at the end. One with the id of an earlier fact corrects it, in its place."""
        written = {fact.id: fact for fact in facts}
        versions = {fact.id: fact for fact in self.story} | written
        story = self.worked_out(list(versions.values()))
        state = self.fold(story)
        refusal = Refused(
            problem
            for problem in state.problems
            if problem.stops_a_write and problem.fact in written
        )
        if refusal.problems and not (override and refusal.overridable):
            raise refusal
        self.story = story
        self.state = state

    def void(self, fact_id):
        self.story = self.worked_out([fact for fact in self.story if fact.id != fact_id])
        self.state = self.fold(self.story)

    def worked_out(self, story):
        """The story with whatever the game works out from it, as `Game.work_out` stages."""
        return story

    def state_after(self, *facts):
        return self.fold([*self.story, *facts])

    def state_before(self, fact_id):
        ids = [fact.id for fact in self.story]
        return self.fold(self.story[: ids.index(fact_id)])

    @property
    def flags(self):
        """No ruling is kept, so a rule that was overridden stays among them."""
        problems = self.state.problems
        return [problem for problem in problems if problem.severity is not Severity.WARNING]


@contextmanager
def refused(rule):
    with pytest.raises(Refused) as caught:
        yield caught
    assert rule in [problem.rule for problem in caught.value.problems]

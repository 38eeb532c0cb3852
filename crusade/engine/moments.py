"""Takes the step of each moment that a fact brings about.

An ordinary fold only applies the effects that are stored, and so never runs a pack's system. A
write passes a `Worker`, which works each step out from its stored answers before it is applied.
"""

from collections.abc import Callable, Iterable
from uuid import UUID

from crusade.engine import effects, facts
from crusade.engine.state import Force
from crusade.engine.tables.wars import Spoil
from warledger.core.facts import Severity

# Given a force, a cause, a moment and its stored step, it gives the step to apply.
Worker = Callable[[Force, UUID, facts.Moment, facts.StepTaken | None], facts.StepTaken | None]


class Steps:
    """The facts that take effect with a cause: the stored steps, and the war's spoils."""

    def __init__(self, stored: Iterable[facts.CrusadeFact], worker: Worker | None = None) -> None:
        self.stored: dict[tuple[UUID, UUID, facts.Moment], facts.StepTaken] = {}
        self.spoils: dict[tuple[UUID, UUID], tuple[Spoil, ...]] = {}
        for fact in stored:
            if isinstance(fact, facts.StepTaken):
                self.stored[fact.force, fact.cause, fact.moment] = fact
            elif isinstance(fact, facts.SpoilsGiven):
                self.spoils[fact.force, fact.cause] = fact.spoils
        self.worker = worker

    def spoils_for(self, force: Force, cause: UUID) -> tuple[Spoil, ...]:
        return self.spoils.get((force.id, cause), ())

    def take_all(self, force: Force, cause: UUID) -> None:
        """Those of the moments that the force has reached, and of any that their effects bring."""
        taken = set()
        while force.moments:
            moment = force.moments.pop(0)
            if moment not in taken:
                taken.add(moment)
                self.take(force, cause, moment)

    def take(self, force: Force, cause: UUID, moment: facts.Moment) -> None:
        step = self.stored.get((force.id, cause, moment))
        has_its_turn = not blocking_step(force)
        if self.worker and has_its_turn:
            step = self.worker(force, cause, moment, step)
        if step is None:
            return
        if step.objection:
            force.add_problem("not-allowed", step.objection, Severity.IMPOSSIBLE)
        if step.questions and has_its_turn:
            force.open_steps.append(step)

        occasion = force.occasion
        force.occasion = occasion._replace(fact=step.id)
        effects.apply_all(force, step.effects)
        force.occasion = occasion


def blocking_step(force: Force) -> facts.StepTaken | None:
    """The open step that later ones wait for. That of a battle still to be fought holds none up."""
    for step in force.open_steps:
        if step.moment.battle not in force.mustered:
            return step
    return None

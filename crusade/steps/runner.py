"""Runs the systems of a force at one moment, on the answers so far, and gives the step."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from uuid import UUID, uuid5

from crusade.engine import effects, facts
from crusade.engine.facts.effects import AddUnit, AnyEffect, EndPerks, GiveHonour, Remind
from crusade.engine.state import Force
from crusade.steps.ask import Ask, NotAllowed, Unanswered
from crusade.steps.system import Rule

TITLES: dict[facts.MomentKind, str] = {
    "founding": "Starting the codex",
    "new-unit": "{unit} joins",
    "unit-removed": "{unit} leaves",
    "new-rank": "A new rank for {unit}",
    "new-honour": "A new honour for {unit}",
    "new-scar": "A new scar for {unit}",
    "purchase": "{requisition}",
    "before-battle": "Before the battle",
    "battle-ends": "As the battle ends",
    "failed-test": "A failed test for {unit}",
    "after-battle": "After the battle",
    "spoils": "From the war",
}


class Run:
    """It works on a copy of the force."""

    def __init__(
        self, force: Force, moment: facts.Moment, answers: Iterable[facts.Answer] = ()
    ) -> None:
        self.force = force.copy()
        self.moment = moment
        self.ask = Ask(answers, note=lambda text: self.effects.append(Remind(why=text)))
        self.effects: list[AnyEffect] = []
        self.objection = ""

    def through(self, rules: Sequence[Rule], new_ids: "NewIds") -> None:
        with suppress(Unanswered):
            for rule in rules:
                self._follow(rule, new_ids)

    def _follow(self, rule: Rule, new_ids: "NewIds") -> None:
        try:
            for effect in rule(self.force, self.moment, self.ask):
                identified = new_ids.given_to(effect)
                lines_before = len(self.force.lines)
                effects.apply(self.force, identified)
                # Only the end of a perk changes something without a line.
                if self.force.lines[lines_before:] or isinstance(effect, EndPerks):
                    self.effects.append(identified)
        except NotAllowed as objection:
            # With a question open, the objection may be only to its default.
            if self.moment.kind == "purchase" and not self.ask.open:
                self.objection = str(objection)


class NewIds:
    """Ids for a step's new honours and units. Later facts name them, so each run gives the same."""

    def __init__(self, step_id: UUID, earlier_effects: Iterable[AnyEffect] = ()) -> None:
        self.step_id = step_id
        self.earlier = [e for e in earlier_effects if isinstance(e, GiveHonour | AddUnit)]
        self.given: Counter[str] = Counter()

    def given_to(self, effect: AnyEffect) -> AnyEffect:
        if not isinstance(effect, GiveHonour | AddUnit):
            return effect
        what = _what_it_makes(effect)
        earlier_ids = [earlier.id for earlier in self.earlier if _what_it_makes(earlier) == what]
        copy = self.given[what]
        self.given[what] += 1
        new_id = uuid5(self.step_id, f"{what} {copy}")
        return effect.model_copy(update={"id": earlier_ids[copy] if earlier_ids[copy:] else new_id})


def _what_it_makes(effect: GiveHonour | AddUnit) -> str:
    if isinstance(effect, AddUnit):
        return effect.profile.datasheet
    return f"{effect.card} {effect.pick.model_dump_json()}"


def work_out(
    rules: Sequence[Rule],
    force: Force,
    cause: UUID,
    moment: facts.Moment,
    stored: facts.StepTaken | None,
) -> facts.StepTaken | None:
    """None if the systems have never had anything to say at this moment."""
    if not stored and _are_silent(rules, force, moment):
        return None
    step = stored or facts.StepTaken(
        id=uuid5(cause, f"{force.id} {moment.model_dump_json()}"),
        force=force.id,
        cause=cause,
        moment=moment,
        title=_title(force, moment),
    )
    run = Run(force, moment, step.answers)
    run.through(rules, NewIds(step.id, step.effects))

    changes: dict[str, object] = {"questions": tuple(run.ask.open), "objection": run.objection}
    # A step that a correction has reopened or ruled out keeps its effects until that is settled.
    if not (run.ask.open or run.objection):
        changes["effects"] = tuple(run.effects)
    if stored or any(changes.values()):
        return step.model_copy(update=changes)
    return None


def _are_silent(rules: Sequence[Rule], force: Force, moment: facts.Moment) -> bool:
    """At most moments no rule asks or yields anything, and then the force need not be copied."""
    ask = Ask((), note=lambda _: None)
    try:
        first_effects = (next(rule(force, moment, ask), None) for rule in rules)
        return not (any(first_effects) or ask.open)
    except (Unanswered, NotAllowed):
        return False


def _title(force: Force, moment: facts.Moment) -> str:
    card = force.cards.get(moment.card) if moment.card else None
    requisition = force.rules.requisition.get(moment.entry)
    return TITLES[moment.kind].format(
        unit=card.name if card else "a unit", requisition=requisition.name if requisition else ""
    )

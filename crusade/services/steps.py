"""The steps of a force's packs: working them out for every write, and answering an open one."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied

from crusade import fold_cache, subjects
from crusade.engine import facts, histories, rules
from crusade.engine.fold import Fold
from crusade.engine.state import Force
from crusade.models import OpenStep, OrderOfBattle
from crusade.packs import rework
from crusade.projection import CrusadeProjection
from crusade.projection.columns import Json, open_step_id
from crusade.services.battles import steps as battle_steps
from crusade.services.ledger import Writer, force_in, writing_for
from crusade.services.secrecy import Secrecy
from crusade.steps import answers
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.reader import story_of
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

# The facts that can give a force its first step.
BRINGING_RULES = (facts.BookChosen, facts.FactionSet, facts.HouseRulesSet, facts.ForceFounded)
# The purpose under which the dice of a step before a battle are stored.
BEFORE_BATTLE = "before-battle"
ALREADY_ANSWERED = "These questions have already been answered."


class Answered(NamedTuple):
    # The force's steps that are open next.
    steps: list[OpenStep]
    # What the answers did, as lines of history with the name of their `unit`.
    lines: list[Json]
    # The dice that the app rolled, in words. A step has no lines until its last answer.
    rolled: list[str]


def work_out(writer: Writer) -> None:
    """Stage each step that the staged facts bring about or change."""
    forces = writer.state.forces.values()
    has_steps = any(force.rules.takes_steps or force.took_steps for force in forces)
    brings_rules = any(isinstance(v.fact, BRINGING_RULES) for v in writer.staged.values())
    if not (has_steps or brings_rules):
        return
    battle_steps.follow_headers(writer)
    story_before = _of_the_forces(writer, story_of(writer.versions))
    story = _of_the_forces(writer, writer.story_after())
    before = Fold(rules.from_copy(writer.campaign.rules_copy), story_before, writer.state)
    steps, state = rework.steps_for(before, story)
    summaries = _summaries_of_rework(writer, steps)
    for step in steps:
        writer.write(step, writer.summaries.get(step.id) or summaries.get(step.id, ""))
    if state:
        fold_cache.remember(before.book, _of_the_forces(writer, writer.story_after()), state)


def _of_the_forces(writer: Writer, story: list[Any]) -> list[facts.CrusadeFact]:
    return list(subjects.of_the_forces(story, writer.subjects))


def _summaries_of_rework(writer: Writer, steps: list[facts.StepTaken]) -> dict[UUID, str]:
    """A line for the log and the preview, for each finished step that a correction has changed."""
    changed = [step for step in steps if _was_finished(writer, step)]
    if not changed:
        return {}
    names = dict(writer.campaign.forces.values_list("pk", "name"))
    summaries = {}
    for step in changed:
        verb = "To be answered again" if step.questions else "Worked out again"
        summaries[step.id] = f"{verb}: {names[step.force]}: {step.title}"
    return summaries


def _was_finished(writer: Writer, step: facts.StepTaken) -> bool:
    earlier = writer.versions.get(step.id)
    if earlier is None or earlier.void:
        return False
    return isinstance(earlier.fact, facts.StepTaken) and not earlier.fact.questions


def next_open(force: OrderOfBattle, role: Role) -> OpenStep | None:
    """The first of the force's open steps that this user may answer."""
    if not (force.steps_open and role.may_change(force.seat_id)):
        return None
    open_steps = force.open_steps.filter(void=False)
    secrecy = Secrecy(role)
    return next((step for step in open_steps if may_see(secrecy, step)), None)


def may_see(secrecy: Secrecy, step: OpenStep) -> bool:
    """The steps of a report ask about its Agendas, and so are as secret as they are."""
    if step.battle_id is None or secrecy.role.holds(step.force.seat_id):
        return True
    reported = step.force.sides.filter(battle=step.battle_id, reported=True, void=False)
    return not any(map(secrecy.hides, reported))


def require_no_secret(role: Role, step: OpenStep) -> None:
    """An officer may answer for their own opponent, but not so as to learn the Agendas early."""
    if not may_see(Secrecy(role), step):
        raise PermissionDenied("Their Agendas are secret until you have chosen yours.")


def answer(
    *, actor: Actor, step: OpenStep, given: Mapping[str, object], options: WriteOptions = COMMIT
) -> WriteResult[Answered]:
    """`given` is by the questions' keys.

    Once the app has rolled for a step, it also rolls any dice that the step goes on to ask for.
    """
    with writing_for(actor, step.force, options) as (writer, force):
        require_no_secret(writer.role, step)
        unanswered = _require_open(force, step)
        dice_asked = [question for question in unanswered.questions if question.kind == "dice"]
        typed = [question for question in dice_asked if given.get(question.key) is not None]
        if typed:
            dice.accept_typed(writer.campaign, options.override)

        summary = f"{step.force}: {unanswered.title}"
        fact = _stage_answers(writer, unanswered, given, summary)
        app_rolls = bool(dice_asked) and not typed and not options.dry_run
        while app_rolls and _asks_only_dice(fact):
            fact = _stage_answers(writer, fact, {}, summary)
        if fact.moment.kind == BEFORE_BATTLE and fact.moment.battle and not options.dry_run:
            dice.spend([force.id], [BEFORE_BATTLE], fact.moment.battle)

        result = writer.commit()
        secrecy = Secrecy(writer.role)
        lines = secrecy.lines(_new_lines(force, force_in(writer.state_after(), force.id)))
        new_answers = [answer for answer in fact.answers if answer not in unanswered.answers]
        rolled = [answer.words for answer in new_answers if answer.by_app]
        return result.map(lambda rows: Answered(_open_in(rows, force, secrecy), lines, rolled))


def ask_again(
    *, actor: Actor, force: OrderOfBattle, fact_id: UUID, options: WriteOptions
) -> WriteResult[OrderOfBattle]:
    """Forget a step's answers. It keeps its effects until it has been answered again."""
    with writing_for(actor, force, options) as (writer, _):
        writer.require_correction()
        version = writer.version_of(fact_id, facts.StepTaken)
        step = version.fact
        if version.void or not (isinstance(step, facts.StepTaken) and step.answers):
            raise Refused.outright("no-answers", "This step has no answers to take back.")
        unanswered = step.model_copy(update={"answers": ()})
        writer.write(unanswered, f"To ask again: {force}: {step.title}")
        return writer.commit().map(lambda rows: rows.forces[force.pk])


def _require_open(force: Force, row: OpenStep) -> facts.StepTaken:
    for step in force.open_steps:
        if open_step_id(step) == row.pk:
            return step
    raise Refused.outright("step-answered", ALREADY_ANSWERED)


def _stage_answers(
    writer: Writer, step: facts.StepTaken, given: Mapping[str, object], summary: str
) -> facts.StepTaken:
    """Gives the step as it is once its systems have run on the answers."""
    writer.write(answers.answered(step, given, _roller(writer, step)), summary)
    work_out(writer)
    worked_out = writer.staged[step.id].fact
    assert isinstance(worked_out, facts.StepTaken)

    just_asked = {question.key for question in step.questions}
    for question in worked_out.questions:
        if question.fault and question.key in just_asked:
            raise Refused([answers.bad_answer(question, question.fault)])
    return worked_out


def _roller(writer: Writer, step: facts.StepTaken) -> answers.Roller | None:
    """The dice before a battle are stored, so that calling it off gets no better ones."""
    if writer.options.dry_run:
        return None
    if step.moment.kind != BEFORE_BATTLE or step.moment.battle is None:
        return dice.die
    stored = dice.rolls(writer.campaign, step.force, BEFORE_BATTLE, step.moment.battle)
    used = sum(len(answer.numbers) for answer in step.answers if answer.by_app)
    unused = islice(stored, used, None)
    return lambda faces: dice.read_as(faces, next(unused))


def _asks_only_dice(step: facts.StepTaken) -> bool:
    return {question.kind for question in step.questions} == {"dice"}


def _open_in(rows: CrusadeProjection, force: Force, secrecy: Secrecy) -> list[OpenStep]:
    own = [row for row in rows.open_steps.values() if row.force_id == force.id]
    still_open = [row for row in own if not row.void and may_see(secrecy, row)]
    return sorted(still_open, key=lambda row: row.position)


def _new_lines(before: Force, after: Force) -> list[Json]:
    known = {(line.occasion.fact, line.card, line.text, line.amount) for line in before.lines}
    lines = []
    for line in after.lines:
        if (line.occasion.fact, line.card, line.text, line.amount) not in known:
            unit = after.cards[line.card].name if line.card else ""
            lines.append(histories.line_as_json(line) | {"unit": unit})
    return lines

"""The steps of a force's packs: working them out for every write, and answering an open one."""

from collections.abc import Mapping
from typing import Any

from crusade.engine import facts, rules
from crusade.engine.fold import Fold
from crusade.engine.state import Force
from crusade.models import OpenStep
from crusade.packs import rework
from crusade.projection.columns import open_step_id
from crusade.services.ledger import Writer, writing_for
from crusade.steps import answers
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger import dice
from warledger.ledger.reader import story_of
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

# The facts that can give a force its first step.
BRINGING_RULES = (facts.BookChosen, facts.FactionSet, facts.HouseRulesSet, facts.ForceFounded)


def work_out(writer: Writer) -> None:
    """Stage each step that the staged facts bring about or change."""
    takes_steps = any(force.rules.takes_steps for force in writer.state.forces.values())
    brings_rules = any(isinstance(v.fact, BRINGING_RULES) for v in writer.staged.values())
    if not (takes_steps or brings_rules):
        return
    story_before: list[Any] = story_of(writer.versions)
    story: list[Any] = writer.story_after()
    before = Fold(rules.from_copy(writer.campaign.rules), story_before, writer.state)
    for step in rework.steps_for(before, story):
        writer.write(step, writer.summaries.get(step.id, ""))


def answer(
    *, actor: Actor, step: OpenStep, given: Mapping[str, object], options: WriteOptions = COMMIT
) -> WriteResult[list[OpenStep]]:
    """Gives the force's steps that are open afterwards. `given` is by the questions' keys.

    Once the app has rolled for a step, it also rolls any dice that the step goes on to ask for.
    """
    with writing_for(actor, step.force, options) as (writer, force):
        fact = _require_open(force, step)
        dice_asked = [question for question in fact.questions if question.kind == "dice"]
        typed = [question for question in dice_asked if given.get(question.key) is not None]
        if typed:
            dice.accept_typed(writer.campaign, options.override)

        summary = f"{step.force}: {fact.title}"
        fact = _stage_answers(writer, fact, given, summary)
        app_rolls = bool(dice_asked) and not typed and not options.dry_run
        while app_rolls and _asks_only_dice(fact):
            fact = _stage_answers(writer, fact, {}, summary)
        result = writer.commit()
        return result.map(lambda rows: [row for row in rows.open_steps.values() if not row.void])


def _require_open(force: Force, row: OpenStep) -> facts.StepTaken:
    for step in force.open_steps:
        if open_step_id(step) == row.pk:
            return step
    raise Refused.outright("step-answered", "These questions have already been answered.")


def _stage_answers(
    writer: Writer, step: facts.StepTaken, given: Mapping[str, object], summary: str
) -> facts.StepTaken:
    """Gives the step as it is once its systems have run on the answers."""
    roll = None if writer.options.dry_run else dice.die
    writer.write(answers.answered(step, given, roll), summary)
    work_out(writer)
    worked_out = writer.staged[step.id].fact
    assert isinstance(worked_out, facts.StepTaken)

    just_asked = {question.key for question in step.questions}
    for question in worked_out.questions:
        if question.fault and question.key in just_asked:
            raise Refused([answers.bad_answer(question, question.fault)])
    return worked_out


def _asks_only_dice(step: facts.StepTaken) -> bool:
    return {question.kind for question in step.questions} == {"dice"}

"""Works out the steps that a write calls for.

A new fact gets the steps of its own moments. A change to the past also has every later step run
again on its stored answers. Earlier steps are left alone, whatever their systems would now say.
"""

from collections.abc import Sequence
from typing import NamedTuple, get_args
from uuid import UUID

from crusade.engine import facts, requisitions
from crusade.engine.fold import Fold, Story, fold
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Crusade, Force
from crusade.packs import catalogue
from crusade.steps import runner
from crusade.steps.system import Rule

NOT_IN_TURN = {facts.BattleFought, *get_args(facts.WarOnly)}


class Reworked(NamedTuple):
    # Those that are new or differ.
    steps: list[facts.StepTaken]
    # What the story folds to with them. None if it did not have to be folded.
    state: Crusade | None = None


def steps_for(before: Fold, story: Story) -> Reworked:
    """Once the story of `before` has become this one."""
    causes = _causes_to_rework(before.story, story)
    changed = []

    def worker(
        force: Force, cause: UUID, moment: facts.Moment, stored: facts.StepTaken | None
    ) -> facts.StepTaken | None:
        if cause not in causes:
            return stored
        step = runner.work_out(_rules_for(force.rules, moment), force, cause, moment, stored)
        if step and step != stored:
            changed.append(step)
        return step

    if not causes:
        return Reworked([])
    start = before if before.leads_to(before.book, story) else None
    return Reworked(changed, fold(before.book, story, start, worker))


def rules_at(rules: Rules, kind: facts.MomentKind) -> list[Rule]:
    return [rule for system in catalogue.systems_in(rules) for rule in system.rules.get(kind, ())]


def _rules_for(rules: Rules, moment: facts.Moment) -> list[Rule]:
    """Each pack has a founding of its own, since a force can take them up at different times."""
    if moment.kind != "founding":
        return rules_at(rules, moment.kind)
    if moment.entry not in catalogue.listed():
        return []
    return catalogue.system_of(moment.entry).rules.get("founding", [])


def has_a_step(rules: Rules, requisition_id: str) -> bool:
    """Whether a requisition is a pack's own, and does its work in a step."""
    is_core = any(requisition.id == requisition_id for requisition in rules.requisitions.values())
    has_a_rule = any(requisition_id in system.entries for system in catalogue.systems_in(rules))
    return has_a_rule and not is_core


def objection_to(force: Force, requisition_id: str, card: Card | None) -> str:
    """Why the step of a purchase would not allow it, if it were made now."""
    if not has_a_step(force.rules, requisition_id):
        return ""
    card_id = card.id if card else None
    purchase = facts.HousePurchase(requisition=requisition_id, card=card_id)
    price = requisitions.price(force, force.rules.requisition[requisition_id], card)
    bought = facts.RequisitionBought(id=force.id, force=force.id, purchase=purchase, price=price)
    run = runner.Run(force, facts.Moment(kind="purchase", card=card_id, entry=requisition_id))
    requisitions.buy(run.force, bought)
    run.through(rules_at(force.rules, "purchase"), runner.NewIds(force.id))
    return run.objection


def _causes_to_rework(old: Story, new: Story) -> set[UUID]:
    """Every fact from the first one that has changed, or that something has changed inside."""
    old_in_turn = _in_turn(old)
    in_turn = _in_turn(new)
    inside = _taking_effect_inside(old, new)
    for position, fact in enumerate(in_turn):
        is_the_same = old_in_turn[position : position + 1] == [fact]
        battle = fact.battle if isinstance(fact, facts.HalfReported) else None
        if not is_the_same or fact.id in inside or battle in inside:
            return {later.id for later in in_turn[position:]}
    return set()


def _in_turn(story: Story) -> list[facts.CrusadeFact]:
    """The facts that take effect where they stand."""
    return [fact for fact in story if not _is_inside_another(fact)]


def _is_inside_another(fact: facts.CrusadeFact) -> bool:
    """The war's own facts reach a force only as spoils."""
    return fact.reaches_back or type(fact) in NOT_IN_TURN


def _taking_effect_inside(old: Story, new: Story) -> set[UUID]:
    """The causes whose steps have changed, and the battles whose header or late choices have."""

    def by_id(story: Sequence[facts.CrusadeFact]) -> dict[UUID, facts.CrusadeFact]:
        return {fact.id: fact for fact in story if _is_inside_another(fact)}

    before = by_id(old)
    after = by_id(new)
    changed = set()
    for fact_id, fact in (before | after).items():
        if before.get(fact_id) is after.get(fact_id) or before.get(fact_id) == after.get(fact_id):
            continue
        match fact:
            case facts.StepTaken() | facts.SpoilsGiven():
                changed.add(fact.cause)
            case facts.ConsequenceChosen():
                changed.add(fact.battle)
            case _:
                changed.add(fact.id)
    return changed

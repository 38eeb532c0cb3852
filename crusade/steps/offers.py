"""A requisition that is offered inside a step, because its moment is over once the step is."""

from crusade.engine import requisitions
from crusade.engine.facts.effects import GainRP
from crusade.engine.state import Card, Force
from crusade.steps.ask import Ask
from crusade.steps.verbs import gain_rp


def price(force: Force, requisition_id: str, card: Card | None = None) -> int:
    """A step cannot use a discount up, so it is given none."""
    requisition = force.rules.requisition[requisition_id]
    return max(requisition.rp, requisitions.price(force, requisition, card))


def is_taken(force: Force, ask: Ask, requisition_id: str, card: Card | None = None) -> bool:
    """Whether its player buys it. One who cannot pay is not asked."""
    rp = price(force, requisition_id, card)
    name = force.rules.requisition[requisition_id].name
    label = f"Spend {rp} RP on {name} for {card.name}?" if card else f"Spend {rp} RP on {name}?"
    return rp <= force.requisition_points and ask.yes_no(requisition_id, label, card)


def pay(force: Force, requisition_id: str, card: Card | None = None) -> GainRP:
    name = force.rules.requisition[requisition_id].name
    return gain_rp(-price(force, requisition_id, card), name)

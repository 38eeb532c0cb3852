"""Requisitions that are bought inside a step, because their moment has passed when it ends."""

from crusade.engine.facts.effects import GainRP
from crusade.engine.state import Card, Force
from crusade.steps.ask import Ask
from crusade.steps.verbs import gain_rp


def can_afford(force: Force, requisition_id: str) -> bool:
    return force.requisition_points >= force.rules.requisition[requisition_id].rp


def priced(force: Force, requisition_id: str) -> str:
    """Its name and price, for a question."""
    requisition = force.rules.requisition[requisition_id]
    return f"{requisition.name} for {requisition.rp} RP"


def is_taken(force: Force, ask: Ask, requisition_id: str, card: Card | None = None) -> bool:
    """Whether its player buys it. One who cannot pay is not asked."""
    label = f"Buy {priced(force, requisition_id)}?"
    if card:
        label = f"{card.name}: {label}"
    return can_afford(force, requisition_id) and ask.yes_no(requisition_id, label, card)


def pay(force: Force, requisition_id: str) -> GainRP:
    requisition = force.rules.requisition[requisition_id]
    return gain_rp(-requisition.rp, requisition.name)

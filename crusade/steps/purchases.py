"""Requisitions that are bought inside a step, because their moment has passed when it ends."""

from crusade.engine.facts.effects import GainRP
from crusade.engine.state import Force
from crusade.steps.verbs import gain_rp


def can_afford(force: Force, requisition_id: str) -> bool:
    return force.requisition_points >= force.rules.requisition[requisition_id].rp


def priced(force: Force, requisition_id: str) -> str:
    """Its name and price, for a question."""
    requisition = force.rules.requisition[requisition_id]
    return f"{requisition.name} for {requisition.rp} RP"


def pay(force: Force, requisition_id: str) -> GainRP:
    requisition = force.rules.requisition[requisition_id]
    return gain_rp(-requisition.rp, requisition.name)

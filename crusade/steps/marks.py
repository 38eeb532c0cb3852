"""Marking another unit for Greatness, after the report has marked the first."""

from crusade.engine import experience
from crusade.engine.state import Card
from crusade.steps.ask import NotAllowed
from crusade.steps.battles import Battle
from crusade.steps.verbs import Effects, mark


def mark_as_well(battle: Battle, card: Card, why: str) -> Effects:
    """For a requisition, whose sale it stops if the unit is marked already or cannot be."""
    if battle.was_marked(card):
        raise NotAllowed(f"{card.name} is already Marked for Greatness.")
    if reason := experience.why_not_marked(card):
        raise NotAllowed(reason)
    yield mark(card, why)

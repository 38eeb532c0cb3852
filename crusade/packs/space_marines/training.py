"""What the chapters' Requisitions teach a squad."""

from collections.abc import Sequence

from crusade.engine.state import Honour
from crusade.steps import (
    Ask,
    Card,
    Effects,
    Force,
    NotAllowed,
    give_honour,
    honours,
    take_honour,
)


def retrain(
    force: Force, card: Card, ask: Ask, held: Sequence[Honour], chapter_id: str, why: str
) -> Effects:
    """One of `held` makes way for a trait from the chapter's tables, of its player's choice."""
    tables = honours.open_tables_of(force, card, chapter_id)
    if not (held and tables):
        raise NotAllowed(f"{card.name} has nothing to swap.")
    replaced = ask.one("replaced", f"What does {card.name} give up?", held, card)
    trait = honours.pick_trait(force, card, ask, tables, by_choice=True)
    yield take_honour(card, replaced, why)
    yield give_honour(card, trait, why)

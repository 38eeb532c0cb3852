"""A force's lines as pages and the API show them."""

from itertools import groupby
from typing import Any
from uuid import UUID

from crusade.engine.state import Force, Line


def of(force: Force, card: UUID | None) -> list[dict[str, Any]]:
    """A card's history, or with None the force's own."""
    # A card's lines all hold its own id, and comparing identities is far quicker.
    own = force.cards[card].id if card else None
    lines = (line for line in force.lines if line.card is own)
    occasions = groupby(lines, key=lambda line: (line.occasion.title, line.occasion.battle))
    return [
        {"title": title, "battle": str(battle) if battle else None, "lines": [*map(told, group)]}
        for (title, battle), group in occasions
    ]


def told(line: Line) -> dict[str, Any]:
    total, fact = line.total and str(line.total), str(line.occasion.fact)
    words = {"text": line.text, "total": total, "amount": line.amount, "fact": fact}
    return words | {"counter": line.counter} if line.counter else words

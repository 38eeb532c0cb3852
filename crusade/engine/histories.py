"""A force's lines as pages and the API show them."""

from itertools import groupby
from typing import Any
from uuid import UUID

from crusade.engine.state import Force, Line, Total

# What each total is counted in, singular and plural.
UNITS = {
    Total.XP: ("XP", "XP"),
    Total.KILLS: ("kill", "kills"),
    Total.BATTLES_FOUGHT: ("battle", "battles"),
    Total.BATTLES_SURVIVED: ("survived", "survived"),
    Total.TIMES_MARKED: ("mark", "marks"),
    Total.POINTS: ("pt", "pts"),
    Total.CRUSADE_POINTS: ("Crusade pt", "Crusade pts"),
    Total.REQUISITION_POINTS: ("RP", "RP"),
    Total.SUPPLY_LIMIT: ("supply", "supply"),
    Total.SCORE: ("campaign pt", "campaign pts"),
}


def of(force: Force, card: UUID | None) -> list[dict[str, Any]]:
    """A card's history, or with None the force's own."""
    lines = [line for line in force.lines if line.card == card] if card else force.own_lines
    occasions = groupby(lines, key=lambda line: (line.occasion.title, line.occasion.battle))
    return [
        {
            "title": title,
            "battle": str(battle) if battle else None,
            "lines": [line_as_json(line) for line in group],
        }
        for (title, battle), group in occasions
    ]


def line_as_json(line: Line) -> dict[str, Any]:
    as_json = {
        "text": line.text,
        "total": str(line.total) if line.total else None,
        "amount": line.amount,
        "fact": str(line.occasion.fact),
    }
    if line.counter:
        as_json |= {"counter": line.counter.name, "counter_id": line.counter.id}
    return as_json


def counted_in(line: dict[str, Any]) -> str:
    if "counter" in line:
        return str(line["counter"])
    singular, plural = UNITS[line["total"]]
    return singular if abs(line["amount"]) == 1 else plural

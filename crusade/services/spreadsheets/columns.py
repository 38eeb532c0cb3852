"""The columns of a Crusade spreadsheet, and the headings that stand for each."""

from collections.abc import Sequence

from warledger import spreadsheets
from warledger.core.names import slugify

# Each column, with the other headings that it goes by.
HEADINGS = {
    "Player": ("player name", "owner", "commander"),
    "Force": ("force name", "army", "army name", "order of battle", "crusade force"),
    "Faction": (),
    "Unit": ("unit name", "name", "card"),
    "Datasheet": ("unit type", "type"),
    "Points": ("pts", "cost", "points cost", "point", "price"),
    "Models": ("size", "model count", "model"),
    "XP": ("experience", "experience points", "exp"),
    "Kills": ("kill", "lifetime kills", "units destroyed", "enemy units destroyed"),
    "Battles": ("battles fought", "battles played"),
    "Survived": ("battles survived",),
    "Marked": ("times marked", "marked for greatness"),
    "Honours": ("battle honours", "honors", "battle honors"),
    "Scars": ("battle scars",),
    "Honours to choose": ("pending honours",),
    "Enhancement": (),
    "Enhancement points": (),
    "Legendary Veterans": (),
    "Crusade points": (),
    "RP": ("requisition points", "requisition"),
    "Supply Limit": ("supply",),
    "Wins": ("won", "victories"),
    "Draws": ("drawn",),
    "Losses": ("lost", "defeats"),
    "Keywords": (),
    "Faction keywords": (),
    "Largest size": ("max models",),
    "No progression": (),
    "Weapons": (),
    "Wargear": ("equipment",),
    "Counters": (),
    "Force counters": (),
    "Lore": ("notes",),
}
COLUMNS = {
    slugify(heading): column for column, others in HEADINGS.items() for heading in (column, *others)
}
# Words that a heading can have without meaning anything else: "Points value", "Total XP".
FILLERS = {"unit", "value", "total", "current", "number", "of", "count", "tally", "in"}


def read_table(data: bytes) -> spreadsheets.Table:
    return spreadsheets.read_table(data, columns_of, required_column="Unit")


def columns_of(headings: Sequence[str]) -> list[str | None]:
    """The column that each heading stands for. A listed heading wins over a guess."""
    listed = [COLUMNS.get(slugify(heading)) for heading in headings]
    columns = []
    for heading, column in zip(headings, listed, strict=True):
        if column is None:
            guess = _guess_column(heading)
            column = None if guess in listed else guess
        columns.append(column)
    return columns


def _guess_column(heading: str) -> str | None:
    words = [word for word in slugify(heading).split("-") if word not in FILLERS]
    # "Total supply" could be what is used, or the limit.
    if words == ["supply"]:
        return None
    if column := COLUMNS.get("-".join(words)):
        return column
    # As in "Cost (pts)", each word may name the column by itself.
    meanings = {COLUMNS.get(word) for word in words}
    return meanings.pop() if len(meanings) == 1 else None

"""The columns of a Crusade spreadsheet, and one row's cells as values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from crusade import limits
from crusade.engine.rules import Rules
from crusade.engine.tables import Counter
from warledger import spreadsheets
from warledger.core.bounds import MOST_ERRORS
from warledger.core.names import clean_name, slugify
from warledger.models import NAME_LENGTH, PROSE_LENGTH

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
YES = ("yes", "y", "true", "1", "x")
NO = ("no", "n", "false", "0")
NOTHING = ("-", "–", "—", "none", "n/a")


def read_table(data: bytes) -> spreadsheets.Table:
    return spreadsheets.read_table(data, columns_of, "Unit")


def columns_of(headings: Sequence[str]) -> list[str | None]:
    """A listed heading wins over one that is only like it."""
    listed = [COLUMNS.get(slugify(heading)) for heading in headings]
    alike = [None if column in listed else column for column in map(_column_like, headings)]
    return [column or guess for column, guess in zip(listed, alike, strict=True)]


def _column_like(heading: str) -> str | None:
    words = [word for word in slugify(heading).split("-") if word not in FILLERS]
    # "Total supply" could be what is used, or the limit.
    if words == ["supply"]:
        return None
    # As in "Cost (pts)", each word may name the column by itself.
    meanings = {COLUMNS.get(word) for word in words}
    return COLUMNS.get("-".join(words)) or (meanings.pop() if len(meanings) == 1 else None)


def joined(names: list[str]) -> str:
    """A lone name with a comma gets a semicolon after it, or it would be read back as two."""
    return "; ".join(names) + (";" if len(names) == 1 and "," in names[0] else "")


class Sentences(list[str]):
    """Holds each sentence once, and no more of them than anyone would read."""

    @property
    def is_full(self) -> bool:
        return len(self) >= MOST_ERRORS

    def add(self, sentence: str) -> None:
        if not (self.is_full or sentence in self):
            is_last = len(self) == MOST_ERRORS - 1
            self.append("There are more than these." if is_last else sentence)


@dataclass
class Findings:
    """What there is to say about a sheet. `differences` are where paper and the rules disagree."""

    errors: Sentences = field(default_factory=Sentences)
    differences: Sentences = field(default_factory=Sentences)
    notes: Sentences = field(default_factory=Sentences)


@dataclass
class Cells:
    """Reads a row. A cell that makes no sense is added to the errors, and counts as empty."""

    row: spreadsheets.Row
    findings: Findings

    def fault(self, message: str) -> None:
        self.findings.errors.add(f"{self.row.where}: {message}")

    def note(self, message: str) -> None:
        self.findings.notes.add(f"{self.row.where}: {message}")

    def whole(self, column: str) -> str:
        if holds := self.row.unreadable.get(column):
            self.fault(f"{column} is {holds}.")
        return self.row.cells.get(column, "")

    def raw(self, column: str) -> str:
        text = self.whole(column)
        return "" if text.casefold() in NOTHING else text

    def has(self, *columns: str) -> bool:
        """Whether any of them is filled in, be it with a formula that has no value."""
        return any(column in self.row.cells or column in self.row.unreadable for column in columns)

    def text(self, column: str) -> str:
        return self._within(column, clean_name(self.raw(column)), NAME_LENGTH)

    def prose(self, column: str) -> str:
        return self._within(column, self.whole(column), PROSE_LENGTH)

    def _within(self, column: str, text: str, most: int) -> str:
        if len(text) > most:
            self.fault(f"{column} is longer than {most:,} characters.")
        return text[:most]

    def number(self, column: str, most: int = limits.COUNT, least: int = 0) -> int | None:
        if not (text := self.raw(column)):
            return None
        digits = re.sub(
            r"(?i)\s*(pts?|points|xp|rp)\.?$", "", text[:30].replace("−", "-")
        ).removeprefix("+")
        if most >= 1000 and re.fullmatch(r"[1-9]\d{0,2}([,.\s'’]\d{3})([.,]0{1,2})?", digits):
            digits = re.sub(r"[,.\s'’](?=\d{3})", "", digits)
        if (
            not (whole := re.fullmatch(r"(-?\d+)([.,]0+)?", digits))
            or not least <= int(whole[1]) <= most
        ):
            self.fault(
                f"{column} is “{text:.40}”, and must be a whole number from {least:,} to {most:,}."
            )
            return None
        return int(whole[1])

    def switch(self, column: str) -> bool:
        if (text := self.raw(column).casefold()) and text not in YES + NO:
            self.fault(f"{column} is “{text:.40}”, and must be yes or no.")
        return text in YES

    def names(self, column: str, most: int = limits.LIST_LENGTH) -> list[str]:
        text = self.raw(column)
        pieces = re.split(r"[;\n|]" if re.search(r"[;\n|]", text) else ",", text)
        names = [name for piece in pieces if (name := clean_name(piece))]
        if len(names) > most or any(len(name) > 2 * NAME_LENGTH for name in names):
            self.fault(f"{column} has more than {most} names, or one that is too long.")
            return []
        return names

    def counters(self, column: str, rules: Rules) -> list[tuple[Counter, int]]:
        found = []
        for entry in self.names(column):
            counted = re.fullmatch(r"(.+?)[\s:=]++(\d{1,3})", entry)
            if not counted:
                self.fault(f"{column} has “{entry}”, and each must be a name and a number.")
            elif counter := rules.counter_for(counted[1]):
                found.append((counter, int(counted[2])))
            else:
                self.fault(
                    f"This campaign has no counter called “{counted[1]}”. "
                    "Add it under House rules first."
                )
        return found

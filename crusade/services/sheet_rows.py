"""The columns of a Crusade spreadsheet, and one row's cells as values."""

import re
from dataclasses import dataclass

from crusade import limits
from warledger import sheets
from warledger.campaigns.models import NAME_LENGTH, PROSE_LENGTH
from warledger.naming import slugify

# Each column, with the other headings that it goes by.
HEADINGS = {
    "Player": ("player name", "owner", "commander"),
    "Force": ("force name", "army", "army name", "order of battle", "crusade force"),
    "Faction": (),
    "Unit": ("unit name", "name", "card"),
    "Datasheet": ("unit type", "type"),
    "Points": ("pts", "cost", "points cost"),
    "Models": ("size", "model count"),
    "XP": ("experience", "experience points", "exp"),
    "Kills": ("lifetime kills", "units destroyed", "enemy units destroyed"),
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
YES, NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")
NOTHING = ("-", "–", "—", "none", "n/a")


def read(data: bytes) -> sheets.Table:
    return sheets.read(data, COLUMNS, "Unit")


def joined(names: list[str]) -> str:
    """A lone name with a comma gets a semicolon after it, or it would be read back as two."""
    return "; ".join(names) + (";" if len(names) == 1 and "," in names[0] else "")


@dataclass
class Cells:
    """Reads a row. A cell that makes no sense is added to `errors`, and counts as empty."""

    row: sheets.Row
    errors: list[str]

    def fault(self, message: str) -> None:
        self.errors.append(f"{self.row.where}: {message}")

    def raw(self, column: str) -> str:
        text = self.row.cells.get(column, "")
        return "" if text.casefold() in NOTHING else text

    def text(self, column: str) -> str:
        most = PROSE_LENGTH if column == "Lore" else NAME_LENGTH
        text = (
            self.row.cells.get(column, "")
            if column == "Lore"
            else " ".join(self.raw(column).split())
        )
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

    def names(self, column: str) -> list[str]:
        text = self.raw(column)
        pieces = re.split(r"[;\n|]" if re.search(r"[;\n|]", text) else ",", text)
        names = [name for piece in pieces if (name := " ".join(piece.split()))]
        if len(names) > limits.LIST_LENGTH or any(len(name) > 2 * NAME_LENGTH for name in names):
            self.fault(f"{column} has too many names, or one that is too long.")
            return []
        return names

    def counters(self, column: str) -> dict[str, int]:
        found = {}
        for entry in self.names(column):
            if counted := re.fullmatch(r"(.+?)[\s:=]+(\d{1,3})", entry):
                found[slugify(counted[1])] = int(counted[2])
            else:
                self.fault(f"{column} has “{entry}”, and each must be a name and a number.")
        return found

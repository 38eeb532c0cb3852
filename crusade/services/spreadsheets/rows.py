"""One row's cells as values: names, numbers, lists and counters."""

import re
from dataclasses import dataclass

from crusade import limits
from crusade.engine.rules import Rules
from crusade.engine.tables import Counter
from crusade.services.spreadsheets.reports import Report
from warledger import spreadsheets
from warledger.core.names import clean_name
from warledger.models import NAME_LENGTH, PROSE_LENGTH

YES = ("yes", "y", "true", "1", "x")
NO = ("no", "n", "false", "0")
NOTHING = ("-", "–", "—", "none", "n/a")

_LONGEST_NUMBER = 30
# The end of `85 pts` or `17XP`.
_UNIT_OF_MEASURE = re.compile(r"\s*(?:pts?|points|xp|rp)\.?$", re.IGNORECASE)
# `1,200`, `1.200,00` or `1 200`.
_WITH_THOUSANDS = re.compile(r"(?P<thousands>[1-9]\d{0,2})[,.\s'’](?P<rest>\d{3})(?:[.,]0{1,2})?")
# `-2`, `85` or `85.0`.
_WHOLE_NUMBER = re.compile(r"(?P<number>-?\d+)(?:[.,]0+)?")
# Where a cell has any of these, its commas are part of the names.
_NAME_SEPARATOR = re.compile(r"[;\n|]")
# `Blackstone 3` or `Blackstone: 3`.
_COUNTER = re.compile(r"(?P<name>.+?)[\s:=]++(?P<count>\d{1,3})")


@dataclass
class RowReader:
    """A cell that makes no sense is added to the report's errors, and is read as empty."""

    row: spreadsheets.Row
    report: Report

    @property
    def location(self) -> str:
        return self.row.location

    def add_error(self, message: str) -> None:
        self.report.errors.add(f"{self.location}: {message}")

    def add_note(self, message: str) -> None:
        self.report.notes.add(f"{self.location}: {message}")

    def has_any(self, *columns: str) -> bool:
        """Whether any of these cells is filled in, even with a formula that has no value."""
        return any(column in self.row.cells or column in self.row.unreadable for column in columns)

    def text(self, column: str) -> str:
        """The cell's text, in which a dash or `none` counts as nothing."""
        text = self._as_typed(column)
        return "" if text.casefold() in NOTHING else text

    def name(self, column: str) -> str:
        return self._limited(column, clean_name(self.text(column)), NAME_LENGTH)

    def prose(self, column: str) -> str:
        return self._limited(column, self._as_typed(column), PROSE_LENGTH)

    def number(self, column: str, most: int = limits.COUNT, least: int = 0) -> int | None:
        text = self.text(column)
        if not text:
            return None
        number = _parse_number(text, may_have_thousands=most >= 1000)
        if number is None or not least <= number <= most:
            self.add_error(
                f"{column} is “{text:.40}”, and must be a whole number from {least:,} to {most:,}."
            )
            return None
        return number

    def is_yes(self, column: str) -> bool:
        text = self.text(column).casefold()
        if text and text not in YES + NO:
            self.add_error(f"{column} is “{text:.40}”, and must be yes or no.")
        return text in YES

    def names(self, column: str, most: int = limits.LIST_LENGTH) -> list[str]:
        text = self.text(column)
        pieces = _NAME_SEPARATOR.split(text) if _NAME_SEPARATOR.search(text) else text.split(",")
        names = [name for name in map(clean_name, pieces) if name]
        if len(names) > most or any(len(name) > 2 * NAME_LENGTH for name in names):
            self.add_error(f"{column} has more than {most} names, or one that is too long.")
            return []
        return names

    def counters(self, column: str, rules: Rules) -> list[tuple[Counter, int]]:
        counts = []
        for written in self.names(column):
            match = _COUNTER.fullmatch(written)
            if not match:
                self.add_error(f"{column} has “{written}”, and each must be a name and a number.")
            elif counter := rules.counter_for(match["name"]):
                counts.append((counter, int(match["count"])))
            else:
                self.add_error(
                    f"This campaign has no counter called “{match['name']}”. "
                    "Add it under House rules first."
                )
        return counts

    def _as_typed(self, column: str) -> str:
        if instead_of_a_value := self.row.unreadable.get(column):
            self.add_error(f"{column} is {instead_of_a_value}.")
        return self.row.cells.get(column, "")

    def _limited(self, column: str, text: str, longest: int) -> str:
        if len(text) > longest:
            self.add_error(f"{column} is longer than {longest:,} characters.")
        return text[:longest]


def _parse_number(text: str, *, may_have_thousands: bool) -> int | None:
    text = text[:_LONGEST_NUMBER].replace("−", "-")
    digits = _UNIT_OF_MEASURE.sub("", text).removeprefix("+")
    if may_have_thousands and (match := _WITH_THOUSANDS.fullmatch(digits)):
        return int(match["thousands"] + match["rest"])
    match = _WHOLE_NUMBER.fullmatch(digits)
    return int(match["number"]) if match else None

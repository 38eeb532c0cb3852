"""A sheet at the table is a set of numbered cells, and a tap changes one of them."""

from dataclasses import dataclass
from typing import Literal

from warledger.facts import Refused

MOST_IN_A_CELL = 99
Marks = dict[str, int]


@dataclass(frozen=True)
class Tap:
    """Its phone makes up the `id`, by which a tap that is sent twice counts once."""

    id: str
    cell: str
    op: Literal["add", "set"]
    value: int


@dataclass(frozen=True, kw_only=True)
class Cell:
    name: str
    label: str
    note: str = ""
    least: int = 0
    most: int = 1
    # Of the cells in one group, only one is marked at a time.
    group: str = ""
    # What one mark is worth before any cap, which a phone shows while the tap is unsent.
    worth: int = 0

    @property
    def is_tick(self) -> bool:
        return (self.least, self.most) == (0, 1)

    def after(self, tap: Tap, marks: Marks) -> int:
        if tap.op == "add":
            return min(max(marks.get(self.name, 0) + tap.value, self.least), self.most)
        if not self.least <= tap.value <= self.most:
            message = f"“{self.label}” goes from {self.least} to {self.most}."
            raise Refused.outright("out-of-range", message)
        return tap.value


def not_offered() -> Refused:
    return Refused.outright("not-offered", "That is not on the sheet, or no longer is.")

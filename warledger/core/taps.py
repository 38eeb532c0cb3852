"""A score sheet or tally sheet is a set of cells that hold numbers. A tap changes one of them.

A game describes its sheet as `Rules`: the cells, and the formulas over them (see `formulas.py`).

    rules = Rules(by_name([Cell(name="kills", label="Kills", most=9)]), {"vp": times("kills", 5)})
    marks = rules.after(Tap(id="a", cell="kills", op="add", value=2), {})  # {"kills": 2}
    rules.over(marks)["vp"]                                                # 10
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from warledger.core.facts import Refused
from warledger.core.formulas import Action, Formula, Marks, Sums, Variables, put, when

MOST_IN_A_CELL = 99
NOT_OFFERED = "That is not on the sheet. Reload the page."


@dataclass(frozen=True)
class Tap:
    """The phone makes up the `id`, so that a tap that is sent twice counts once."""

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
    # Of the cells in one group, only one is marked at a time. Their actions enforce that.
    group: str = ""
    # What one mark is worth before any cap.
    worth: int = 0
    # The cell can be tapped only while this is not 0.
    offered: Formula = 1
    # What happens before and after the mark changes. The variable "value" is its new value.
    before: Sequence[Action] = ()
    after: Sequence[Action] = ()
    variables: Variables = field(default_factory=dict)

    @property
    def is_tick(self) -> bool:
        return (self.least, self.most) == (0, 1)

    def value_after(self, tap: Tap, marks: Marks) -> int:
        if tap.op == "add":
            added = marks.get(self.name, 0) + tap.value
            return min(max(added, self.least), self.most)
        if not self.least <= tap.value <= self.most:
            message = f"“{self.label}” goes from {self.least} to {self.most}."
            raise Refused.outright("out-of-range", message)
        return tap.value

    def for_a_phone(self) -> dict[str, Any]:
        """A page carries hundreds of cells, so parts that are 0 or empty are left out."""
        parts = {
            "least": self.least,
            "most": self.most,
            "offered": self.offered,
            "before": self.before,
            "after": self.after,
            "variables": self.variables,
        }
        return {name: part for name, part in parts.items() if part}


@dataclass(frozen=True)
class Rules:
    """All that a sheet does. The server follows them, and sends them to the phone to follow."""

    cells: Mapping[str, Cell] = field(default_factory=dict)
    formulas: Mapping[str, Formula] = field(default_factory=dict)
    procedures: Mapping[str, Sequence[Action]] = field(default_factory=dict)

    def __or__(self, other: "Rules") -> "Rules":
        return Rules(
            {**self.cells, **other.cells},
            {**self.formulas, **other.formulas},
            {**self.procedures, **other.procedures},
        )

    def over(self, marks: Marks) -> Sums:
        return Sums(self.formulas, self.procedures, marks)

    def offered(self, marks: Marks) -> list[Cell]:
        sums = self.over(marks)
        return [cell for cell in self.cells.values() if sums.value(cell.offered, cell.variables)]

    def after(self, tap: Tap, marks: Marks) -> Marks:
        """A copy of the marks, with a tap applied."""
        sums = self.over(dict(marks))
        cell = self.cells.get(tap.cell)
        if cell is None or not sums.value(cell.offered, cell.variables):
            raise Refused.outright("not-offered", NOT_OFFERED)
        value = cell.value_after(tap, marks)
        if value != sums[cell.name]:
            actions = [*cell.before, put(cell.name, value), *cell.after]
            sums.run(actions, {**cell.variables, "value": value})
        return sums.marks

    def for_a_phone(self) -> dict[str, Any]:
        return {
            "cells": {name: cell.for_a_phone() for name, cell in self.cells.items()},
            "formulas": self.formulas,
            "procedures": self.procedures,
            "notOffered": NOT_OFFERED,
        }


def by_name(cells: Iterable[Cell]) -> dict[str, Cell]:
    return {cell.name: cell for cell in cells}


def by_hand(name: str, label: str, note: str, worth: int = 1) -> Cell:
    """A cell for adjusting a figure up or down."""
    return Cell(
        name=name, label=label, note=note, least=-MOST_IN_A_CELL, most=MOST_IN_A_CELL, worth=worth
    )


def one_of(group: str, cells: Sequence[Cell]) -> list[Cell]:
    """The same cells as a group, in which marking one clears the rest."""
    grouped = []
    for cell in cells:
        clearing = [put(other.name, 0) for other in cells if other is not cell]
        grouped.append(replace(cell, group=group, after=[when(cell.name, *clearing)]))
    return grouped

"""A sheet at the table is a set of numbered cells, and a tap changes one of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from warledger.core.facts import Refused
from warledger.core.formulas import Action, Formula, Marks, Spreadsheet, Variables, put

MOST_IN_A_CELL = 99
NOT_OFFERED = "That is not on the sheet, or no longer is."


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
    # Of the cells in one group, only one is marked at a time. Their actions see to it.
    group: str = ""
    # What one mark is worth before any cap.
    worth: int = 0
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
            return min(max(marks.get(self.name, 0) + tap.value, self.least), self.most)
        if not self.least <= tap.value <= self.most:
            message = f"“{self.label}” goes from {self.least} to {self.most}."
            raise Refused.outright("out-of-range", message)
        return tap.value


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

    def over(self, marks: Marks) -> Spreadsheet:
        return Spreadsheet(self.formulas, self.procedures, marks)

    def offered(self, marks: Marks) -> list[Cell]:
        sheet = self.over(marks)
        return [cell for cell in self.cells.values() if sheet.value(cell.offered, cell.variables)]

    def after(self, tap: Tap, marks: Marks) -> Marks:
        """The marks that a tap leaves. Those given are not changed."""
        sheet = self.over(dict(marks))
        cell = self.cells.get(tap.cell)
        if cell is None or not sheet.value(cell.offered, cell.variables):
            raise Refused.outright("not-offered", NOT_OFFERED)
        value = cell.value_after(tap, marks)
        if value != sheet[cell.name]:
            actions = [*cell.before, put(cell.name, value), *cell.after]
            sheet.run(actions, {**cell.variables, "value": value})
        return sheet.marks

    def for_a_phone(self) -> dict[str, Any]:
        parts = ("least", "most", "offered", "before", "after", "variables")
        cells = {
            name: {part: value for part in parts if (value := getattr(cell, part))}
            for name, cell in self.cells.items()
        }
        return {
            "cells": cells,
            "formulas": self.formulas,
            "procedures": self.procedures,
            "notOffered": NOT_OFFERED,
        }


def by_name(cells: Iterable[Cell]) -> dict[str, Cell]:
    return {cell.name: cell for cell in cells}

"""Brings rows in line with a fold. Totals are always set whole, never patched by a difference."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Change:
    row: Model
    field: str
    before: Any
    after: Any

    @property
    def label(self) -> str:
        """What a before-and-after table calls the column: empty for one that it leaves out."""
        return str(getattr(self.row, "COMPARED", {}).get(self.field, ""))


class Projection:
    """Row updates held in memory: a write saves them, and a preview or `verify` only reads them."""

    def __init__(self) -> None:
        self.added: list[Model] = []
        self.changes: list[Change] = []
        self.folded: set[UUID] = set()
        # The seat whose record each subject is.
        self.owners: dict[UUID | None, UUID] = {}

    def compared(self) -> list[Change]:
        """The changes that a before-and-after table shows."""
        return [change for change in self.changes if change.label]

    def put(self, rows: dict[UUID, M], model: type[M], pk: UUID, **columns: Any) -> M:
        """Set a row that the fold has made, adding it to `rows` if it is new."""
        if pk not in rows:
            rows[pk] = model(pk=pk)
            self.added.append(rows[pk])
        self.set(rows[pk], void=False, **columns)
        self.folded.add(pk)
        return rows[pk]

    def void_the_rest(self, rows: Iterable[Model]) -> None:
        """Rows are never deleted: one that the fold no longer makes is marked void."""
        for row in rows:
            if row.pk not in self.folded:
                self.set(row, void=True)

    def set(self, row: Model, **columns: Any) -> None:
        for column, value in columns.items():
            if (before := getattr(row, column)) != value:
                setattr(row, column, value)
                if not row._state.adding:
                    self.changes.append(Change(row, column, before, value))

    def save(self) -> None:
        added: dict[type[Model], list[Model]] = defaultdict(list)
        for row in self.added:
            added[type(row)].append(row)
        for model, rows in added.items():
            model._default_manager.bulk_create(rows)

        changed: dict[Model, list[str]] = defaultdict(list)
        for change in self.changes:
            changed[change.row].append(change.field)
        for row, columns in changed.items():
            row.save(update_fields=columns)

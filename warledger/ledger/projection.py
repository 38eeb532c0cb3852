"""Brings rows in line with a fold. Totals are always set whole, never patched by a difference."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import DEFERRED, Model, QuerySet

from warledger.core.facts import Refused

M = TypeVar("M", bound=Model)
LARGEST_INTEGER = 2**31 - 1


class Shown(NamedTuple):
    """One row of a before-and-after table."""

    label: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Change:
    row: Model
    field: str
    before: Any
    after: Any

    @property
    def whose(self) -> str:
        """What tells the row from another of the same name, such as a unit's force."""
        return str(getattr(self.row, "whose", ""))

    @property
    def label(self) -> str:
        """What a before-and-after table calls the column: empty for one that it leaves out."""
        return str(getattr(self.row, "COMPARED", {}).get(self.field, ""))

    @property
    def shown(self) -> tuple[Shown, ...]:
        return (Shown(self.label, self.before, self.after),)


class Rows(dict[UUID, M]):
    """Rows by id. If `only` some are read at first, any other is read when it is asked for."""

    def __init__(self, rows: QuerySet[M], only: Collection[UUID] | None) -> None:
        super().__init__(rows.order_by().in_bulk(None if only is None else list(only)))
        self.rows = rows

    def __missing__(self, pk: UUID) -> M:
        return self.rows.get(pk=pk)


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
        """A column that was deferred is written without being read."""
        for column, value in columns.items():
            before = vars(row).get(column, DEFERRED)
            if before != value:
                _require_room(row, column, value)
                setattr(row, column, value)
                if not row._state.adding:
                    self.changes.append(Change(row, column, before, value))

    def save(self) -> None:
        added: dict[type[Model], list[Model]] = defaultdict(list)
        for row in self.added:
            added[type(row)].append(row)
        for model, rows in added.items():
            model._default_manager.bulk_create(rows)

        # Not `bulk_update`, which takes longer to build its one statement than these take to run.
        changed: dict[Model, set[str]] = defaultdict(set)
        for change in self.changes:
            changed[change.row].add(change.field)
        for row, columns in changed.items():
            row.save(update_fields=columns)


def _require_room(row: Model, column: str, value: object) -> None:
    """SQLite stores a value that is too large, which would then stop a move to PostgreSQL."""
    max_length = getattr(row._meta.get_field(column), "max_length", None)
    too_long = isinstance(value, str) and max_length and len(value) > max_length
    too_large = isinstance(value, int) and abs(value) > LARGEST_INTEGER
    if too_long or too_large:
        message = f"A {row._meta.verbose_name}’s {column} is too large to store."
        raise Refused.outright("too-large", message)

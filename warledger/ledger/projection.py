"""Brings rows in line with a fold. Totals are always set whole, never patched by a difference."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db import connection
from django.db.models import Field, Model, QuerySet

from warledger.core.facts import Refused

M = TypeVar("M", bound=Model)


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


class Rows(dict[UUID, M]):
    """Rows by id: all of them, or `only` some and then any other that is asked for."""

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
        for column, value in columns.items():
            if (before := getattr(row, column)) != value:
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

        changed: dict[type[Model], list[Change]] = defaultdict(list)
        for change in self.changes:
            changed[type(change.row)].append(change)
        for model, changes in changed.items():
            rows = list({change.row.pk: change.row for change in changes}.values())
            columns = list({change.field for change in changes})
            if len(rows) == 1:
                rows[0].save(update_fields=columns)
            else:
                _update_each(model, rows, columns)


def _require_room(row: Model, column: str, value: object) -> None:
    """SQLite would store it, and the installation could then never move to PostgreSQL."""
    most = getattr(row._meta.get_field(column), "max_length", None)
    if (isinstance(value, str) and most and len(value) > most) or (
        isinstance(value, int) and abs(value) >= 2**31
    ):
        raise Refused.outright(
            "too-large", f"A {row._meta.verbose_name}’s {column} is too large to store."
        )


def _update_each(model: type[Model], rows: list[Model], columns: list[str]) -> None:
    """One statement, sent with each row's values. `bulk_update` takes longer to build its own."""
    fields = [
        *(cast(Field[Any, Any], model._meta.get_field(column)) for column in columns),
        model._meta.pk,
    ]
    table, *names, key = map(
        connection.ops.quote_name, [model._meta.db_table, *(str(field.column) for field in fields)]
    )
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {table} SET {', '.join(f'{name} = %s' for name in names)} WHERE {key} = %s",
            [
                [
                    field.get_db_prep_save(getattr(row, field.attname), connection)
                    for field in fields
                ]
                for row in rows
            ],
        )

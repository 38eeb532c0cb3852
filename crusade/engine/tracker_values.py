"""What a tracker holds: as a row stores it, in the API's plain shape, and in words."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from pydantic import ValidationError

from crusade.engine.rules import Rules
from crusade.engine.tables import Column, Record, Tracked, Tracker
from warledger.core.facts import Refused
from warledger.core.names import by_id, clean_name

# The names of a force's units, by their ids.
UnitNames = Mapping[UUID, str]
LARGEST_NUMBER = 99_999
SHAPES = {
    "flag": "true or false",
    "choice": "the id of one of its options, or null",
    "set": "a list of the ids of its options",
    "unit": "the id of one of the force’s cards, or null",
    "records": "a list of records, each with a name and with values that fit its columns",
}


def from_row(stored: Mapping[str, Any]) -> dict[str, Tracked]:
    return {tracker_id: Tracked.model_validate(value) for tracker_id, value in stored.items()}


def all_plain(stored: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    return {
        tracker_id: plain(rules.tracker[tracker_id], value)
        for tracker_id, value in from_row(stored).items()
        if tracker_id in rules.tracker
    }


def plain(tracker: Tracker, value: Tracked) -> Any:
    match tracker.kind:
        case "flag":
            return value.flag
        case "choice":
            return next(iter(value.options), None)
        case "set":
            return list(value.options)
        case "unit":
            return str(value.unit) if value.unit else None
    return [record.model_dump(mode="json") for record in value.records]


def from_plain(tracker: Tracker, sent: object) -> Tracked:
    """Null clears a tracker of any kind."""
    if sent is None:
        return Tracked()
    fields = {
        "flag": {"flag": sent if isinstance(sent, bool) else None},
        "choice": {"options": [sent]},
        "set": {"options": sent},
        "unit": {"unit": sent},
        "records": {"records": sent},
    }
    try:
        value = Tracked.model_validate(fields[tracker.kind])
    except ValidationError:
        raise does_not_fit(tracker) from None
    records = [row.model_copy(update={"name": clean_name(row.name)}) for row in value.records]
    return value.model_copy(update={"records": tuple(records)})


def does_not_fit(tracker: Tracker) -> Refused:
    return Refused.outright("bad-tracker", f"{tracker.name} takes {SHAPES[tracker.kind]}.")


def fits(tracker: Tracker, value: Tracked, before: Tracked, units: UnitNames) -> bool:
    """A record that is held already fits, whatever its system has put in it."""
    options = set(value.options)
    if len(options) < len(value.options) or not options <= by_id(tracker.options).keys():
        return False
    if value.unit and value.unit not in units:
        return False
    new_records = [record for record in value.records if record not in before.records]
    return all(_record_fits(tracker, record, units) for record in new_records)


def _record_fits(tracker: Tracker, record: Record, units: UnitNames) -> bool:
    if not record.name or (record.unit and record.unit not in units):
        return False
    columns = by_id(tracker.columns)
    return all(
        column_id in columns and _cell_fits(columns[column_id], cell)
        for column_id, cell in record.values.items()
    )


def _cell_fits(column: Column, cell: bool | int | str) -> bool:
    if column.kind == "choice":
        return cell in by_id(column.options)
    if column.kind == "flag":
        return isinstance(cell, bool)
    return type(cell) is int and abs(cell) <= LARGEST_NUMBER


def in_words(tracker: Tracker, value: Tracked, units: UnitNames) -> str:
    if tracker.kind == "flag":
        return "yes" if value.flag else "no"
    if value.unit:
        return units.get(value.unit, "a unit")
    options = by_id(tracker.options)
    names = [options[option].name for option in value.options if option in options]
    names += [_record_in_words(tracker, record) for record in value.records]
    return ", ".join(names) or "none"


def _record_in_words(tracker: Tracker, record: Record) -> str:
    cells = [f"{column.name} {cell_in_words(column, record)}" for column in tracker.columns]
    return f"{record.name} ({', '.join(cells)})" if cells else record.name


def cell_in_words(column: Column, record: Record) -> str:
    if column.kind == "flag":
        return "yes" if record.flag(column.id) else "no"
    if column.kind == "number":
        return str(record.number(column.id))
    option = by_id(column.options).get(record.option(column.id))
    return option.name if option else "none"

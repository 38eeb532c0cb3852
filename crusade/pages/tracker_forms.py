"""The form that sets the counters and trackers of a force or a unit by hand."""

from collections.abc import Iterator
from typing import Any

from django import forms

from crusade.engine import tracker_values
from crusade.engine.tables import NOT_SET, Column, Counter, Option, Record, Tracked, Tracker
from crusade.engine.tracker_values import LARGEST_NUMBER
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services.hand_changes import bounds_of
from warledger.web.fields import described, number, reason_field
from warledger.web.forms import ChangesForm
from warledger.web.value_forms import Group

# Stands for the position of the record that can be added.
NEW = "new"


class TrackersForm(ChangesForm):
    reason = reason_field(help_text="Shown in the log.")

    def __init__(self, data: Any, force: OrderOfBattle, card: CrusadeCard | None) -> None:
        super().__init__(data)
        row = card or force
        kept_on = "unit" if card else "force"
        self.units = [(str(unit.pk), unit.name) for unit in force.serving]
        self.held = tracker_values.from_row(row.trackers)
        self.counters = [counter for counter in force.rules.counters if counter.on == kept_on]
        self.trackers = [tracker for tracker in force.rules.trackers if tracker.on == kept_on]

        main = Group("", [])
        minor = Group("Bookkeeping", [])
        for counter in self.counters:
            group = minor if counter.minor else main
            group.parts.append(self._add_counter(counter, row.counters.get(counter.id, 0)))
        for tracker in self.trackers:
            group = minor if tracker.minor else main
            group.parts.append(self._add_tracker(tracker, self.held.get(tracker.id, NOT_SET)))
        if minor.parts:
            main.parts.append(minor)
        self.layout = [*main.parts, self["reason"]]

    def _add(self, name: str, new_field: forms.Field, initial: object) -> forms.BoundField:
        self.fields[name] = new_field
        self.initial[name] = initial
        return self[name]

    def _add_counter(self, counter: Counter, value: int) -> forms.BoundField:
        least, most = bounds_of(counter)
        new_field = number(least, max(most, value), label=counter.name, required=False)
        return self._add(f"counter.{counter.id}", new_field, value)

    def _add_tracker(self, tracker: Tracker, held: Tracked) -> forms.BoundField | Group:
        new_field: forms.Field
        match tracker.kind:
            case "flag":
                new_field = forms.BooleanField(label=tracker.name, required=False)
            case "choice":
                new_field = _select(tracker.name, _choices(tracker.options))
            case "unit":
                new_field = self._unit_select(tracker.name, held)
            case "set":
                bound = self._add(f"tracker.{tracker.id}", _ticks(tracker), list(held.options))
                return Group(tracker.name, [bound])
            case "records":
                rows = self._records_of(tracker)
                return Group(tracker.name, [self._add_record(tracker, *row) for row in rows])
        return self._add(f"tracker.{tracker.id}", new_field, tracker_values.plain(tracker, held))

    def _unit_select(self, label: str, held: Tracked | Record) -> forms.Field:
        """A unit that has left stays on offer while it is held, so that it is no error."""
        choices = list(self.units)
        if held.unit and str(held.unit) not in dict(choices):
            choices.append((str(held.unit), "A unit that has left"))
        return _select(label, choices)

    def _records_of(self, tracker: Tracker) -> Iterator[tuple[str, Record]]:
        """Each record with the prefix of its fields, and then a blank one."""
        for position, record in enumerate(self.held.get(tracker.id, NOT_SET).records):
            yield f"record.{tracker.id}.{position}.", record
        yield f"record.{tracker.id}.{NEW}.", Record(name="")

    def _add_record(self, tracker: Tracker, prefix: str, record: Record) -> Group:
        name = reason_field(label="Name", required=False, help_text="One with no name is removed.")
        group = Group(record.name or "Add one", [self._add(f"{prefix}name", name, record.name)])
        for column in tracker.columns:
            value = record.values.get(column.id)
            group.parts.append(self._add(f"{prefix}value.{column.id}", _cell(column), value))
        unit = self._unit_select("Unit", record)
        group.parts.append(self._add(f"{prefix}unit", unit, record.unit and str(record.unit)))
        return group

    @property
    def new_counters(self) -> dict[str, int]:
        changes = self.changes
        return {
            counter.id: changes[f"counter.{counter.id}"] or 0
            for counter in self.counters
            if f"counter.{counter.id}" in changes
        }

    @property
    def new_trackers(self) -> dict[str, object]:
        """In their plain shape."""
        changes = self.changes
        new: dict[str, object] = {}
        for tracker in self.trackers:
            name = f"tracker.{tracker.id}"
            if name in changes and tracker.kind == "set":
                new[tracker.id] = self._in_order_of_adding(tracker, changes[name])
            elif name in changes:
                new[tracker.id] = changes[name] or None
            elif any(changed.startswith(f"record.{tracker.id}.") for changed in changes):
                records = [self._typed(tracker, *row) for row in self._records_of(tracker)]
                new[tracker.id] = [record for record in records if record["name"]]
        return new

    def _in_order_of_adding(self, tracker: Tracker, ticked: list[str]) -> list[str]:
        held = self.held.get(tracker.id, NOT_SET).options
        return [option for option in dict.fromkeys([*held, *ticked]) if option in ticked]

    def _typed(self, tracker: Tracker, prefix: str, record: Record) -> dict[str, Any]:
        changes = self.changes
        values = dict(record.values)
        for column in tracker.columns:
            values[column.id] = changes.get(f"{prefix}value.{column.id}", values.get(column.id, ""))
        return {
            "name": changes.get(f"{prefix}name", record.name),
            "unit": changes.get(f"{prefix}unit", record.unit) or None,
            "values": {key: value for key, value in values.items() if value not in ("", None)},
        }


def _choices(options: tuple[Option, ...]) -> list[tuple[str, str]]:
    return [(option.id, option.name) for option in options]


def _select(label: str, choices: list[tuple[str, str]]) -> forms.Field:
    return forms.ChoiceField(choices=[("", "None"), *choices], label=label, required=False)


def _ticks(tracker: Tracker) -> forms.Field:
    return forms.MultipleChoiceField(
        choices=[(option.id, described(option.name, option.effect)) for option in tracker.options],
        widget=forms.CheckboxSelectMultiple,
        label=tracker.name,
        required=False,
    )


def _cell(column: Column) -> forms.Field:
    if column.kind == "choice":
        return _select(column.name, _choices(column.options))
    if column.kind == "flag":
        return forms.BooleanField(label=column.name, required=False)
    return number(-LARGEST_NUMBER, LARGEST_NUMBER, label=column.name, required=False)

"""What can be wrong with a pack. Every fault is looked for, so that one does not hide another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError

from crusade.engine import tables
from crusade.engine.house_rules.pack import KINDS, MOST, Pack, apply, entries_in
from crusade.engine.rules import Rules
from crusade.engine.settings import settings
from warledger.core.facts import Problem, Refused, Severity
from warledger.core.faults import plain_words
from warledger.core.names import RuleEntry, by_id, clean_name, slugify

MOST_FAULTS = 20
LONGEST_QUOTED = 100
NOT_A_PACK = "This is not a pack of house rules. Choose a file saved with “Download pack”."
# The keys and indexes that lead to a value in a pack's JSON.
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Fault:
    words: str
    path: Path = ()
    # The path for a reader, with entries called by their names.
    where: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.words}" if self.where else self.words


class BadPack(Refused):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(islice(faults, MOST_FAULTS + 1))
        if len(self.faults) > MOST_FAULTS:
            self.faults[-1] = Fault("There are more errors. Correct these first.")
        super().__init__(
            Problem("bad-house-rules", str(fault), Severity.IMPOSSIBLE) for fault in self.faults
        )


def faults_of(data: Mapping[str, Any], book: Rules, current: Pack, adding: bool) -> Iterator[Fault]:
    """The faults of a pack's JSON, which replaces the `current` pack unless `adding` to it."""
    valid = {kind: _valid_entries(data, kind) for kind in KINDS}
    other_counters = current.counters if adding else ()
    counters = by_id([*other_counters, *valid["counters"].values()])
    # A faulty counter may be the one that a reward names.
    counters_are_valid = len(valid["counters"]) == len(_entries(data, "counters"))

    def every_fault() -> Iterator[Fault]:
        yield from _shape_faults(data)
        yield from _setting_faults(data.get("settings"))
        for kind, entries in valid.items():
            yield from _duplicates(kind, entries, book, current)
            if counters_are_valid:
                yield from _unknown_counters(kind, entries, counters)

    for fault in every_fault():
        yield replace(fault, where=_where(data, fault.path))


def clashing_settings(book: Rules, pack: Pack) -> Iterator[Fault]:
    """Settings that are each valid, and cannot stand together, such as ranks out of order."""
    try:
        apply(book, pack)
    except ValidationError as error:
        for fault in _validation_faults(error):
            key = ".".join(map(str, fault.path))
            yield Fault(fault.words, ("settings", key), f"settings › {key}")


def _validation_faults(error: ValidationError, *start: str) -> Iterator[Fault]:
    for detail in error.errors(include_url=False, include_input=False):
        yield Fault(f"{plain_words(detail)}.", (*start, *detail["loc"]))


def _shape_faults(data: Mapping[str, Any]) -> Iterator[Fault]:
    try:
        Pack.model_validate(data)
    except ValidationError as error:
        yield from _validation_faults(error)


def _setting_faults(given: object) -> Iterator[Fault]:
    if not isinstance(given, Mapping):
        return
    for key, value in given.items():
        if key not in settings():
            yield Fault("There is no such setting.", ("settings", key))
            continue
        try:
            settings()[key].clean(value)
        except ValidationError as error:
            yield from _validation_faults(error, "settings", key)


def _duplicates(
    kind: str, entries: Mapping[int, RuleEntry], book: Rules, current: Pack
) -> Iterator[Fault]:
    """Names are unique as well as ids, because people type and import names."""
    replaced = {entry.id for entry in entries.values()}
    if kind == "requisitions":
        # The book's may run code of their own. Only one that the campaign had first can replace it.
        replaced &= {entry.id for entry in current.requisitions}
    in_book = [entry for entry in entries_in(book, kind) if entry.id not in replaced]
    together = [*in_book, *entries.values()]
    names = Counter(slugify(entry.name) for entry in together)
    ids = Counter(entry.id for entry in together)
    for index, entry in entries.items():
        if names[slugify(entry.name)] > 1:
            yield Fault("That name is already used.", (kind, index, "name"))
        elif ids[entry.id] > 1:
            yield Fault("That id is already used.", (kind, index, "id"))


def _unknown_counters(
    kind: str, entries: Mapping[int, RuleEntry], counters: Mapping[str, RuleEntry]
) -> Iterator[Fault]:
    for index, entry in entries.items():
        for path, reward in _rewards(entry, (kind, index)):
            if reward.counter and reward.counter not in counters:
                yield Fault(f"There is no counter called “{reward.counter}”.", (*path, "counter"))


def _rewards(value: object, path: Path) -> Iterator[tuple[Path, tables.Reward]]:
    if isinstance(value, tables.Reward):
        yield path, value
    elif isinstance(value, BaseModel):
        for name, part in value:
            yield from _rewards(part, (*path, name))
    elif isinstance(value, tuple):
        for index, part in enumerate(value):
            yield from _rewards(part, (*path, index))


def _entries(data: Mapping[str, Any], kind: str) -> list[Any]:
    entries = data.get(kind)
    return entries[:MOST] if isinstance(entries, list) else []


def _valid_entries(data: Mapping[str, Any], kind: str) -> dict[int, RuleEntry]:
    """By their index in the list."""
    valid = {}
    for index, entry in enumerate(_entries(data, kind)):
        with suppress(ValidationError):
            valid[index] = KINDS[kind].model_validate(entry)
    return valid


def _where(data: Any, path: Path) -> str:
    labels = []
    for key in path:
        if isinstance(key, int) and isinstance(data, list):
            data = data[key]
            name = data.get("name") if isinstance(data, Mapping) else None
            labels.append(name if name and isinstance(name, str) else f"number {key + 1}")
        else:
            data = data.get(key) if isinstance(data, Mapping) else None
            labels.append(str(key))
    return " › ".join(clean_name(label[:LONGEST_QUOTED]) for label in labels)

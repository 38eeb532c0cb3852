"""What can be wrong with a pack. Every fault is looked for, so that one does not hide another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from pydantic import ValidationError

from crusade.engine import tables
from crusade.engine.house_rules import references
from crusade.engine.house_rules.pack import KINDS, MOST, Pack, apply, entries_in, with_lists
from crusade.engine.house_rules.references import Path
from crusade.engine.rules import Rules
from crusade.engine.settings import settings
from warledger.core.facts import Problem, Refused, Severity
from warledger.core.faults import plain_words
from warledger.core.names import RuleEntry, clean_name, slugify

MOST_FAULTS = 20
LONGEST_QUOTED = 100
REFERRED_TO = ("counters", "trackers", "families")
NOT_A_PACK = "This is not a pack of house rules. Choose a file saved with “Download pack”."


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
    valid_only = Pack.model_validate({kind: list(valid[kind].values()) for kind in KINDS})
    together = with_lists(book, current.plus(valid_only) if adding else valid_only)
    # A faulty entry may be the one that another refers to.
    targets_are_valid = all(len(valid[kind]) == len(_entries(data, kind)) for kind in REFERRED_TO)

    def every_fault() -> Iterator[Fault]:
        yield from _shape_faults(data)
        yield from _setting_faults(data.get("settings"))
        for kind, entries in valid.items():
            yield from _duplicates(kind, entries, book, current)
            yield from _without_questions(kind, entries)
            if targets_are_valid:
                yield from _dangling(kind, entries, together)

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


def _without_questions(kind: str, entries: Mapping[int, RuleEntry]) -> Iterator[Fault]:
    """Only a published pack has a system that can work out such an Agenda."""
    for index, entry in entries.items():
        if isinstance(entry, tables.Agenda) and not (entry.tallies or entry.army_questions):
            yield Fault("An Agenda needs at least one question.", (kind, index, "tallies"))


def _dangling(kind: str, entries: Mapping[int, RuleEntry], rules: Rules) -> Iterator[Fault]:
    for index, entry in entries.items():
        for reference in references.dangling(entry, rules, (kind, index)):
            yield Fault(f"There is no {reference.noun} called “{reference.id}”.", reference.path)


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

"""A pack of house rules: settings changed from the book, and things added to its lists."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, Field, ValidationError

from crusade.engine import tables
from crusade.engine.rules import Rules, book
from crusade.engine.settings import settings
from warledger.core.facts import Problem, Refused, Severity, Value
from warledger.core.faults import plain_words
from warledger.core.names import Named, by_id, clean_name, slugify

MOST = 200
MOST_FAULTS = 20
NOT_A_PACK = "This is not a pack of house rules. Choose a file that “Download pack” gave."
# The keys and indexes that lead to a value in a pack's JSON.
Path = tuple[str | int, ...]


class HouseRelic(tables.Relic):
    tier: Literal["artificer", "antiquity", "legendary"] = Field("artificer", title="Tier")


class Pack(Value):
    format: Literal[1] = 1
    settings: dict[str, Any] = {}
    counters: tuple[tables.Counter, ...] = Field((), title="Counter", max_length=MOST)
    missions: tuple[tables.Mission, ...] = Field((), title="Mission", max_length=MOST)
    trait_tables: tuple[tables.TraitTable, ...] = Field((), title="Trait table", max_length=MOST)
    relics: tuple[HouseRelic, ...] = Field((), title="Relic", max_length=MOST)
    scars: tuple[tables.Scar, ...] = Field((), title="Scar", max_length=MOST)
    agendas: tuple[tables.Agenda, ...] = Field((), title="Agenda", max_length=MOST)
    blessings: tuple[tables.Blessing, ...] = Field((), title="Blessing", max_length=MOST)
    requisitions: tuple[tables.Requisition, ...] = Field((), title="Requisition", max_length=MOST)

    def as_json(self) -> dict[str, Any]:
        return {"format": self.format} | self.model_dump(mode="json", exclude_defaults=True)

    def plus(self, other: "Pack") -> Self:
        """Both packs. Where they name the same thing, the other wins."""
        lists = {
            kind: tuple(by_id([*getattr(self, kind), *getattr(other, kind)]).values())
            for kind in KINDS
        }
        return self.model_copy(update={"settings": self.settings | other.settings, **lists})


KINDS: dict[str, type[Named]] = {
    name: get_args(field.annotation)[0] for name, field in Pack.model_fields.items() if field.title
}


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
            self.faults[-1] = Fault("There are more faults. Mend these first.")
        super().__init__(
            Problem("bad-house-rules", str(fault), Severity.IMPOSSIBLE) for fault in self.faults
        )


def read(data: object, counters: tuple[tables.Counter, ...] = ()) -> Pack:
    """A pack from JSON data, which may use `counters` too. A bad one is refused, fault by fault."""
    if not isinstance(data, Mapping) or _is_something_else(data):
        raise BadPack([Fault(NOT_A_PACK)])
    found = list(islice(_faults(data, counters), MOST_FAULTS + 1))
    if found:
        raise BadPack(Fault(words, path, _where(data, path)) for path, words in found)
    pack = Pack.model_validate(data)
    cleaned = {key: settings()[key].clean(value) for key, value in pack.settings.items()}
    pack = pack.model_copy(update={"settings": cleaned})
    try:
        apply(book(), pack)
    except ValidationError as error:
        clashes = ((".".join(map(str, path)), words) for path, words in _in_words(error))
        raise BadPack(
            Fault(words, ("settings", key), f"settings › {key}") for key, words in clashes
        ) from error
    return pack


def _is_something_else(data: Mapping[str, Any]) -> bool:
    """Such as an army list, or an archive or a force, whose `format` is its name."""
    foreign = data.keys() - Pack.model_fields.keys()
    return bool(foreign) and (len(foreign) == len(data) or isinstance(data.get("format"), str))


def _in_words(error: ValidationError, *start: str) -> Iterator[tuple[Path, str]]:
    for fault in error.errors(include_url=False, include_input=False):
        yield (*start, *fault["loc"]), f"{plain_words(fault)}."


def _where(data: Any, path: Path) -> str:
    steps = []
    for step in path:
        if isinstance(step, int) and isinstance(data, list | tuple):
            data = data[step]
            name = data.get("name") if isinstance(data, Mapping) else None
            steps.append(name if name and isinstance(name, str) else f"number {step + 1}")
        else:
            data = data.get(step) if isinstance(data, Mapping) else None
            steps.append(str(step))
    return " › ".join(clean_name(step[:100]) for step in steps)


def _faults(
    data: Mapping[str, Any], counters: tuple[tables.Counter, ...]
) -> Iterator[tuple[Path, str]]:
    try:
        Pack.model_validate(data)
    except ValidationError as error:
        yield from _in_words(error)
    if isinstance(given := data.get("settings"), Mapping):
        yield from _setting_faults(given)
    yield from _reference_faults(data, counters)


def _setting_faults(given: Mapping[str, Any]) -> Iterator[tuple[Path, str]]:
    for key, value in given.items():
        if key not in settings():
            yield ("settings", key), "There is no such setting."
            continue
        try:
            settings()[key].clean(value)
        except ValidationError as error:
            yield from _in_words(error, "settings", key)


def _reference_faults(
    data: Mapping[str, Any], counters: tuple[tables.Counter, ...]
) -> Iterator[tuple[Path, str]]:
    """Checks each sound entry, so that one bad entry does not hide another's faults."""
    sound = {kind: _sound_entries(data, kind) for kind in KINDS}
    known = by_id([*counters, *sound["counters"].values()])
    # A faulty counter may be the one that a reward names.
    knows_all = len(sound["counters"]) == len(_entries(data, "counters"))
    for kind, entries in sound.items():
        slugs = [entry.id for entry in entries.values()]
        if kind == "requisitions":
            slugs += book().requisition
        for index, entry in entries.items():
            if slugs.count(entry.id) > 1:
                yield (kind, index, "name"), "That name is already used."
            for path, reward in _rewards(entry, (kind, index)):
                if knows_all and reward.counter and slugify(reward.counter) not in known:
                    yield (*path, "counter"), f"There is no counter called “{reward.counter}”."


def _entries(data: Mapping[str, Any], kind: str) -> list[Any]:
    entries = data.get(kind)
    return entries[:MOST] if isinstance(entries, list) else []


def _sound_entries(data: Mapping[str, Any], kind: str) -> dict[int, Named]:
    sound = {}
    for index, entry in enumerate(_entries(data, kind)):
        with suppress(ValidationError):
            sound[index] = KINDS[kind].model_validate(entry)
    return sound


def _rewards(value: object, path: Path) -> Iterator[tuple[Path, tables.Reward]]:
    if isinstance(value, tables.Reward):
        yield path, value
    elif isinstance(value, BaseModel | tuple):
        parts = value if isinstance(value, BaseModel) else enumerate(value)
        for step, inner in parts:
            yield from _rewards(inner, (*path, step))


def apply(rules: Rules, pack: Pack) -> Rules:
    """The rules under a pack. An entry named as one of the book's takes its place."""
    if pack == _EMPTY:
        return rules
    return _of_the_book(pack.model_dump_json()) if rules is book() else _apply(rules, pack)


_EMPTY = Pack()


@lru_cache(maxsize=64)
def _of_the_book(pack: str) -> Rules:
    return _apply(book(), Pack.model_validate_json(pack))


def _apply(rules: Rules, pack: Pack) -> Rules:
    as_json = rules.model_dump()
    for key, value in pack.settings.items():
        if key in settings():
            settings()[key].write(rules, as_json, value)
    rules = Rules.model_validate(as_json)

    replaced = by_id(pack.relics)
    tiers = tuple(
        tier.model_copy(
            update={
                "relics": (
                    *(relic for relic in tier.relics if relic.id not in replaced),
                    *(relic for relic in pack.relics if relic.tier == tier.id),
                )
            }
        )
        for tier in rules.relic_tiers
    )
    lists = {
        kind: tuple(by_id([*getattr(rules, kind), *getattr(pack, kind)]).values())
        for kind in KINDS.keys() - {"relics", "requisitions"}
    }
    return rules.model_copy(
        update={"relic_tiers": tiers, "house_requisitions": pack.requisitions, **lists}
    )

"""A pack of house rules: settings changed from the book, and things added to its lists."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, Field, ValidationError

from crusade.engine import tables
from crusade.engine.rules import Rules, book
from crusade.engine.settings import settings
from warledger.facts import Problem, Refused, Severity, Value, faults
from warledger.naming import Named, by_slug, slugify

MOST = 200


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
            kind: tuple(by_slug([*getattr(self, kind), *getattr(other, kind)]).values())
            for kind in KINDS
        }
        return self.model_copy(update={"settings": self.settings | other.settings, **lists})

    def without(self, kind: str, slug: str) -> Self:
        kept = tuple(thing for thing in getattr(self, kind) if thing.slug != slug)
        return self.model_copy(update={kind: kept})


KINDS: dict[str, type[Named]] = {
    name: get_args(field.annotation)[0] for name, field in Pack.model_fields.items() if field.title
}


def read(data: object, counters: tuple[tables.Counter, ...] = ()) -> Pack:
    """A pack from JSON data, which may use `counters` too. A bad one is refused, fault by fault."""
    found, pack = [], None
    try:
        pack = Pack.model_validate(data)
    except ValidationError as error:
        found += faults(error, data)
    cleaned: dict[str, Any] = {}
    if isinstance(data, Mapping):
        found += _setting_faults(data.get("settings"), cleaned)
        found += _reference_faults(data, counters)
    if pack and not found:
        pack = pack.model_copy(update={"settings": cleaned})
        try:
            apply(book(), pack)
        except ValidationError as error:
            found += faults(error)
    if found or pack is None:
        raise Refused(Problem("bad-house-rules", fault, Severity.IMPOSSIBLE) for fault in found)
    return pack


def _setting_faults(given: object, cleaned: dict[str, Any]) -> Iterator[str]:
    for key, value in given.items() if isinstance(given, Mapping) else ():
        if key not in settings():
            yield f"settings: there is no setting called {key!r:.100}."
            continue
        try:
            cleaned[key] = settings()[key].clean(value)
        except ValidationError as error:
            yield from (f"settings › {key}: {fault}" for fault in faults(error))


def _reference_faults(
    data: Mapping[str, Any], counters: tuple[tables.Counter, ...]
) -> Iterator[str]:
    """Checks each sound entry, so that one bad entry does not hide another's faults."""
    sound: dict[str, list[Named]] = {kind: [] for kind in KINDS}
    for kind, shape in KINDS.items():
        for entry in entries[:MOST] if isinstance(entries := data.get(kind), list) else ():
            with suppress(ValidationError):
                sound[kind].append(shape.model_validate(entry))
    known = by_slug([*counters, *sound["counters"]])
    for kind, things in sound.items():
        seen = set(book().requisition) if kind == "requisitions" else set()
        for thing in things:
            if thing.slug in seen:
                yield f"{kind} › {thing.name}: that name is already used."
            seen.add(thing.slug)
            for reward in _rewards(thing):
                if reward.counter and slugify(reward.counter) not in known:
                    yield f"{kind} › {thing.name}: there is no counter called “{reward.counter}”."


def _rewards(value: object) -> Iterator[tables.Reward]:
    if isinstance(value, tables.Reward):
        yield value
    elif isinstance(value, BaseModel | tuple):
        for inner in dict(value).values() if isinstance(value, BaseModel) else value:
            yield from _rewards(inner)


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

    replaced = by_slug(pack.relics)
    tiers = tuple(
        tier.model_copy(
            update={
                "relics": (
                    *(relic for relic in tier.relics if relic.slug not in replaced),
                    *(relic for relic in pack.relics if relic.tier == tier.slug),
                )
            }
        )
        for tier in rules.relic_tiers
    )
    lists = {
        kind: tuple(by_slug([*getattr(rules, kind), *getattr(pack, kind)]).values())
        for kind in KINDS.keys() - {"relics", "requisitions"}
    }
    return rules.model_copy(
        update={"relic_tiers": tiers, "house_requisitions": pack.requisitions, **lists}
    )

"""Finds each id in a pack's entries that refers to nothing."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from pydantic import BaseModel

from crusade.engine import tables
from crusade.engine.rules import Rules
from warledger.core.names import by_id

# The keys and indexes that lead to a value in a pack's JSON.
Path = tuple[str | int, ...]


class Reference(NamedTuple):
    path: Path
    noun: str
    id: str | None
    known: Collection[str]


def dangling(value: object, rules: Rules, path: Path = ()) -> Iterator[Reference]:
    """Those inside a value. The `rules` have the pack's own entries too."""
    if isinstance(value, BaseModel):
        for reference in _references_of(value, rules):
            if reference.id and reference.id not in reference.known:
                yield reference._replace(path=(*path, *reference.path))
        for name in type(value).model_fields:
            yield from dangling(getattr(value, name), rules, (*path, name))
    elif isinstance(value, tuple):
        for index, part in enumerate(value):
            yield from dangling(part, rules, (*path, index))


def _references_of(value: BaseModel, rules: Rules) -> Iterator[Reference]:
    def counters(field: str, ids: Iterable[str | None]) -> Iterator[Reference]:
        return (Reference((field,), "counter", counter_id, rules.counter) for counter_id in ids)

    match value:
        case tables.Reward():
            yield from counters("counter", [value.counter])
            yield Reference(("tracker",), "tracker", value.tracker, rules.tracker)
            if value.tracker in rules.tracker:
                yield Reference(("option",), "option", value.option, _options(rules, value.tracker))
        case tables.Needs():
            yield from counters("at_least", value.at_least)
            yield from counters("below", value.below)
            yield Reference(("rank",), "rank", value.rank, rules.rank)
            yield from _trackers_needed(value, rules)
        case tables.Perk():
            known = {*rules.requisition, *by_id(rules.relic_tiers)}
            yield Reference(("only",), "requisition or tier of relics", value.only, known)
        case tables.Award():
            yield Reference(("family",), "family of honours", value.family, rules.family)
            yield from counters("price", value.price)
        case tables.Requisition():
            yield from counters("price", value.price)
        case tables.Counter():
            yield from counters("target", [value.target])
        case tables.ScarTable():
            for scar_id in value.faces:
                yield Reference(("faces",), "scar", scar_id, rules.scar)
        case tables.Agenda():
            asked = {tally.id for tally in value.tallies}
            for index, bonus in enumerate(value.bonuses):
                yield Reference(("bonuses", index, "tally"), "question", bonus.tally, asked)


def _trackers_needed(needs: tables.Needs, rules: Rules) -> Iterator[Reference]:
    for tracker_id in needs.unset:
        yield Reference(("unset",), "tracker", tracker_id, rules.tracker)
    for tracker_id, options in needs.trackers.items():
        yield Reference(("trackers",), "tracker", tracker_id, rules.tracker)
        if tracker_id in rules.tracker:
            known = _options(rules, tracker_id)
            yield from (Reference(("trackers",), "option", option, known) for option in options)


def _options(rules: Rules, tracker_id: str) -> Collection[str]:
    return by_id(rules.tracker[tracker_id].options)

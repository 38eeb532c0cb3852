"""Brings stored JSON of an older format to today's shape. Nothing else knows the older shapes.

    Format 1   A name is its entry's key, and a question's wording is its key.
    Format 2   Entries and questions have ids, and whatever refers to one gives its id.

Each function is pure, and never changes once it is released. An archive can hold anything, so what
is malformed is passed on as it is, for validation to refuse.
"""

from collections.abc import Callable
from typing import Any

from warledger.core.facts import Payload
from warledger.core.names import slugify


def to_format_2(fact: Payload) -> Payload:
    match fact:
        case {"kind": "house-rules-set", "pack": dict(pack)}:
            return fact | {"pack": rules_with_ids(pack) | {"format": 2}}
        case {"kind": "battle-fought", "mission": str(mission)}:
            return fact | {"mission_id": slugify(mission)}
        case {"kind": "card-opened"}:
            fact = _with_each(fact, "scars", rules_with_ids)
            fact = _with_each(fact, "honours", _with_crusade_points)
            return _with_each(fact, "abilities", _with_crusade_points)
        case {"kind": "proposal"}:
            return _with_each(fact, "facts", to_format_2)
    return fact


# `Game.upgrades`. Adding one raises the format in which facts are written.
UPGRADES = (to_format_2,)


def rules_with_ids(rules: Any) -> Any:
    """Rules of format 1, with each key as an id: a copy of the book, a pack, or one entry."""
    if isinstance(rules, list):
        return [rules_with_ids(part) for part in rules]
    if not isinstance(rules, dict) or "id" in rules:
        return rules
    upgraded = {key: rules_with_ids(part) for key, part in rules.items()}
    match upgraded:
        case {"name": str(name)}:
            upgraded["id"] = slugify(name)
        case {"ask": str(ask)}:
            upgraded["id"] = slugify(str(upgraded.pop("slug", ""))) or slugify(ask)
        case {"counter": str(counter)}:
            upgraded["counter"] = slugify(counter)
    return upgraded


def line_with_counter_id(line: Payload) -> Payload:
    """A line of a stored history, which names its counter."""
    if "counter" not in line:
        return line
    return line | {"counter_id": slugify(line["counter"])}


def _with_crusade_points(honour: Payload) -> Payload:
    if "relic_points" not in honour:
        return honour
    upgraded = dict(honour)
    upgraded["crusade_points"] = upgraded.pop("relic_points")
    return upgraded


def _with_each(fact: Payload, key: str, upgrade: Callable[[Payload], Payload]) -> Payload:
    parts = fact.get(key)
    if not isinstance(parts, list):
        return fact
    return fact | {key: [upgrade(part) if isinstance(part, dict) else part for part in parts]}

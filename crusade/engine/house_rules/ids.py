"""Gives an id to each entry and question of a pack that comes without one.

1. One with the name of an entry in the house rules or the book is that entry, and takes its id.
2. Any other is new. Its id is the slug of its name, with a number if another entry holds that.

In a pack of format 1 a name is a key, so there the slug also finds an entry that was renamed.

The pack is JSON that has yet to be validated. What is malformed is left for `faults` to report.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from crusade.engine.house_rules.pack import KINDS, NO_HOUSE_RULES, Pack, entries_in
from crusade.engine.rules import Rules
from crusade.engine.tables import DIE_FACES
from warledger.core.names import RuleEntry, by_id, slugify

Json = dict[str, Any]
# Validation refuses a longer name.
LONGEST_NAME = 100
# From the pack down to the options that a perk in the reward of an Agenda's question needs.
DEEPEST = 11


def with_ids(data: Mapping[str, Any], book: Rules, current: Pack, adding: bool) -> Json:
    """The pack in format 2. It is to replace the `current` house rules, unless `adding` to them."""
    pack: Json = _copy(dict(data), DEEPEST)
    is_format_1 = pack.get("format") == 1
    if is_format_1:
        pack["format"] = 2

    def give_ids(entries: list[Json], in_book: list[RuleEntry], own: list[RuleEntry]) -> None:
        staying = in_book + own if adding else in_book
        reserved = set() if is_format_1 else {entry.id for entry in staying}
        _give_ids(entries, "name", _ids_by_name(in_book + own), reserved)

    for kind in KINDS:
        give_ids(_objects(pack, kind), list(entries_in(book, kind)), list(current.entries(kind)))

    traits = [trait for table in _objects(pack, "trait_tables") for trait in _traits_of(table)]
    give_ids(
        traits,
        [trait for table in book.trait_tables for trait in table.traits],
        [trait for table in current.trait_tables for trait in table.traits],
    )

    for agenda in _objects(pack, "agendas"):
        _give_ids_to_questions(agenda, current)
    for counter in _objects(pack, "counters"):
        _give_ids(_objects(counter, "stages"), "name", {}, reserved=set())
    for tracker in _objects(pack, "trackers"):
        columns = _objects(tracker, "columns")
        _give_ids(columns, "name", {}, reserved=set())
        for with_options in (tracker, *columns):
            _give_ids(_objects(with_options, "options"), "name", {}, reserved=set())

    _resolve_names(pack, book, current if adding else NO_HOUSE_RULES)
    return pack


def _resolve_names(pack: Json, book: Rules, staying: Pack) -> None:
    """Wherever an entry refers to another by its name, give the id instead."""

    def references_to(kind: str) -> _References:
        others = (*entries_in(book, kind), *staying.entries(kind))
        return _References.to(_objects(pack, kind), "name").or_else(others)

    counters = references_to("counters")
    options = [
        option for tracker in _objects(pack, "trackers") for option in _objects(tracker, "options")
    ]
    staying_options = [option for tracker in staying.trackers for option in tracker.options]
    by_key = {
        "counter": counters,
        "target": counters,
        "tracker": references_to("trackers"),
        "option": _References.to(options, "name").or_else(staying_options),
        "family": references_to("families"),
        "only": references_to("requisitions").or_else(book.relic_tiers),
        "rank": _References(set(), {}).or_else(book.experience.ranks),
    }
    for part in _every_object([pack.get(kind) for kind in KINDS], DEEPEST):
        for key in by_key.keys() & part.keys():
            by_key[key].resolve(part, key)

    scars = references_to("scars")
    for table in _objects(pack, "scar_tables"):
        if isinstance(table.get("faces"), list):
            table["faces"] = [scars.id_for(face) for face in table["faces"][: DIE_FACES + 1]]


def _every_object(data: object, depth: int) -> Iterator[Json]:
    if depth and isinstance(data, dict):
        yield data
        data = list(data.values())
    if depth and isinstance(data, list):
        for part in data:
            yield from _every_object(part, depth - 1)


def _give_ids(
    entries: list[Json], heading: str, earlier_ids: Mapping[str, str], reserved: set[str]
) -> None:
    """`heading` is the key of an entry's words, and `earlier_ids` is by the slug of such words."""
    stated = _References.to(entries, heading)
    # An earlier entry whose id is stated here has the name that is stated with it.
    ids = {slug: entry_id for slug, entry_id in earlier_ids.items() if entry_id not in stated.ids}
    ids |= stated.by_name

    without_ids = [entry for entry in entries if "id" not in entry]
    slugs = [_slug(entry.get(heading)) for entry in without_ids]
    taken = reserved | stated.ids | {ids[slug] for slug in slugs if slug in ids}
    for entry, slug in zip(without_ids, slugs, strict=True):
        if slug not in ids:
            ids[slug] = _unused(slug or "unnamed", taken)
            taken.add(ids[slug])
        entry["id"] = ids[slug]


def _unused(slug: str, taken: set[str]) -> str:
    if slug not in taken:
        return slug
    numbered = (f"{slug}-{number}" for number in count(2))
    return next(entry_id for entry_id in numbered if entry_id not in taken)


def _traits_of(table: Json) -> list[Json]:
    """A table may list a trait twice. One of the two that is renamed becomes a new trait."""
    traits = _objects(table, "traits")
    first_names: dict[str, str] = {}
    for trait in traits:
        if isinstance(trait.get("id"), str):
            name = _slug(trait.get("name"))
            if first_names.setdefault(trait["id"], name) != name:
                del trait["id"]
    return traits


def _give_ids_to_questions(agenda: Json, current: Pack) -> None:
    questions = _objects(agenda, "tallies")
    for question in questions:
        # Format 1 lets a question state its key as a `slug`.
        if slug := _slug(question.pop("slug", None)):
            question.setdefault("id", slug)

    earlier = by_id(current.agendas).get(str(agenda["id"]))
    earlier_ids = {slugify(tally.ask): tally.id for tally in earlier.tallies} if earlier else {}
    _give_ids(questions, "ask", earlier_ids, reserved=set())

    references = _References.to(questions, "ask")
    for question in questions:
        references.resolve(question, "part_of")
    for bonus in _objects(agenda, "bonuses"):
        references.resolve(bonus, "tally")

    asked_before = earlier.army_questions if earlier else ()
    army_ids = {slugify(question.ask): question.id for question in asked_before}
    _give_ids(_objects(agenda, "army_questions"), "ask", army_ids, reserved=set())


@dataclass(frozen=True)
class _References:
    """What a pack may call the entries of a list: an id, or a name."""

    ids: set[str]
    by_name: dict[str, str]

    @classmethod
    def to(cls, entries: list[Json], heading: str) -> "_References":
        identified = [entry for entry in entries if isinstance(entry.get("id"), str)]
        return cls(
            ids={entry["id"] for entry in identified},
            by_name={_slug(entry.get(heading)): entry["id"] for entry in identified},
        )

    def or_else(self, others: Sequence[RuleEntry]) -> "_References":
        return _References(self.ids | set(by_id(others)), _ids_by_name(others) | self.by_name)

    def resolve(self, holder: Json, key: str) -> None:
        if key in holder:
            holder[key] = self.id_for(holder[key])

    def id_for(self, words: object) -> object:
        """Words that mean none of the entries are given back as they are."""
        slug = _slug(words)
        if not slug or words in self.ids:
            return words
        return self.by_name.get(slug, slug if slug in self.ids else words)


def _ids_by_name(entries: Iterable[RuleEntry]) -> dict[str, str]:
    return {slugify(entry.name): entry.id for entry in entries}


def _slug(words: object) -> str:
    return slugify(words.strip()[:LONGEST_NAME]) if isinstance(words, str) else ""


def _objects(holder: Json, key: str) -> list[Json]:
    parts = holder.get(key)
    if not isinstance(parts, list):
        return []
    return [part for part in parts if isinstance(part, dict)]


def _copy(data: Any, depth: int) -> Any:
    """Not `deepcopy`, since a bad file can be nested deeply enough to exhaust the stack."""
    if depth and isinstance(data, dict):
        return {key: _copy(part, depth - 1) for key, part in data.items()}
    if depth and isinstance(data, list | tuple):
        return [_copy(part, depth - 1) for part in data]
    return data

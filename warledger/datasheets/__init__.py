"""Finding datasheets and Enhancements by name. A wrong match is worse than none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from warledger.datasheets.catalogue import Datasheet, Enhancement, Faction, catalogue
from warledger.datasheets.names import fold, stem, words

__all__ = [
    "Datasheet",
    "Enhancement",
    "enhancements",
    "factions",
    "find",
    "find_enhancement",
    "is_known",
    "load",
    "named",
    "search",
]

T = TypeVar("T")

# In a short name, one letter may be all that tells two units apart.
SHORTEST_WITH_A_TYPO = 9
_LONGEST_NAME = 200


def load() -> None:
    """Build the index now, so that no request waits for it."""
    for faction in (None, *catalogue().factions):
        _by_stem(faction)


def factions() -> list[str]:
    return sorted(faction.name for faction in catalogue().factions)


def find(name: str, faction: str = "") -> Datasheet | None:
    """The one datasheet of the faction or its allies that the name means."""
    name = name[:_LONGEST_NAME]
    army = _faction(faction)
    codexes = [_by_stem(army), *(_by_stem(ally) for ally in (army.allies if army else ()))]
    for spelling in _spellings(name, army):
        for codex in codexes:
            if found := codex.get(stem(spelling)):
                exact = [sheet for sheet in found if fold(sheet.name) == fold(spelling)]
                return _only(exact or found)
    return _only([sheet for codex in codexes for sheet in _one_typo_away(name, codex)])


def is_known(name: str) -> bool:
    """Whether any faction has a datasheet of this name."""
    return stem(name[:_LONGEST_NAME]) in _by_stem(None)


def named(name: str) -> list[Datasheet]:
    """Every faction's datasheet of this name."""
    return list(_by_stem(None).get(stem(name[:_LONGEST_NAME]), ()))


def search(query: str, faction: str = "", limit: int = 10) -> list[Datasheet]:
    """Datasheets for type-ahead: the faction's own, then its allies', then the rest."""
    typed = words(query[:_LONGEST_NAME])
    army = _faction(faction)
    own = {army.name, army.codex.name} if army else set()
    allied = {ally.name for ally in army.allies} if army else set()

    def rank(sheet: Datasheet) -> tuple[bool, bool, bool, str]:
        name = fold(sheet.name)
        starts_so = name.startswith("".join(typed))
        return sheet.faction not in own, sheet.faction not in allied, not starts_so, name

    found = [sheet for sheet, name in _searchable() if all(word in name for word in typed)]
    if not found and (meant := find(query, faction)):
        found = [meant]
    return sorted(found, key=rank)[: max(limit, 0)]


def enhancements(faction: str) -> list[Enhancement]:
    """The Enhancements of all the faction's detachments, by name."""
    army = _faction(faction)
    return sorted(_enhancements(army).values(), key=lambda e: fold(e.name)) if army else []


def find_enhancement(name: str, faction: str = "") -> Enhancement | None:
    army = _faction(faction)
    key = fold(name[:_LONGEST_NAME])
    sources = (army, army.codex, *army.allies) if army else (None,)
    return next(filter(None, (_enhancements(source).get(key) for source in sources)), None)


def _faction(typed: str) -> Faction | None:
    """The faction in free text: `Tau`, `Xenos - T'au Empire`, `Space Marines (Salamanders)`."""
    known = catalogue().faction_by_stem
    parts = words(typed[:_LONGEST_NAME].replace("(", " ").replace("[", " "))
    if whole := known.get(stem(" ".join(parts))):
        return whole
    # Some nicknames prove nothing among other words: the Phoenix Guard are not the Guard.
    phrases = [
        " ".join(parts[start : start + length])
        for length in (4, 3, 2, 1)
        for start in range(len(parts) - length + 1)
    ]
    named = [
        known[key]
        for phrase in phrases
        if (key := stem(phrase)) in known and phrase not in ("guard", "marines", "sisters")
    ]
    if named:
        return next((chapter for chapter in named if chapter.parent is named[0]), named[0])
    return next(iter(_near(stem(typed[:_LONGEST_NAME]), known)), None)


def _spellings(name: str, army: Faction | None) -> Iterator[str]:
    """The name, then its forms without an old faction prefix, as in `World Eaters Rhino`."""
    yield name
    if army is None:
        return
    parts = words(name)
    prefix = words(army.name)
    bare = " ".join(parts[len(prefix) :] if parts[: len(prefix)] == prefix else parts)
    yield bare
    yield f"Chaos {bare}"


def _one_typo_away(name: str, codex: Mapping[str, list[Datasheet]]) -> list[Datasheet]:
    return [sheet for sheets in _near(stem(name), codex) for sheet in sheets]


def _near(key: str, choices: Mapping[str, T]) -> list[T]:
    if len(key) < SHORTEST_WITH_A_TYPO:
        return []
    matches = process.extract(key, list(choices), scorer=OSA.distance, score_cutoff=1, limit=None)
    return [choices[match] for match, _, _ in matches]


def _only(sheets: Iterable[Datasheet]) -> Datasheet | None:
    distinct = set(sheets)
    return distinct.pop() if len(distinct) == 1 else None


def _sources(faction: Faction | None) -> tuple[Faction, ...]:
    return (faction,) if faction else catalogue().factions


@cache
def _by_stem(faction: Faction | None) -> Mapping[str, list[Datasheet]]:
    """The datasheets of a faction's codex, or of every codex, by stem."""
    if faction and faction.parent:
        return _by_stem(faction.parent)
    codex = defaultdict(list)
    for source in _sources(faction):
        for sheet in source.datasheets:
            codex[stem(sheet.name)].append(sheet)
    return dict(codex)


@cache
def _searchable() -> list[tuple[Datasheet, str]]:
    return [(sheet, fold(sheet.name)) for sheets in _by_stem(None).values() for sheet in sheets]


@cache
def _enhancements(faction: Faction | None) -> Mapping[str, Enhancement]:
    """By folded name. One that detachments price differently has no price."""
    found: dict[str, Enhancement] = {}
    for source in _sources(faction):
        for offered in source.detachments.values():
            for enhancement in offered:
                first = found.setdefault(fold(enhancement.name), enhancement)
                if first.points != enhancement.points:
                    found[fold(enhancement.name)] = replace(first, points=None)
    return found

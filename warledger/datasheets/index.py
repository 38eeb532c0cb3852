"""Finding datasheets and Enhancements by name. A wrong match is worse than none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from warledger.core.stats import StatBlock
from warledger.datasheets.catalogue import Datasheet, Enhancement, Faction, catalogue
from warledger.datasheets.names import SHORTEST_WITH_A_TYPO, normalise, stem, words

T = TypeVar("T")

_LONGEST_NAME = 200
_MOST_WORDS_IN_A_FACTION = 4
# These prove nothing among other words: the Phoenix Guard are not the Guard.
_VAGUE_NICKNAMES = ("guard", "marines", "sisters")


def load() -> None:
    """Build the index now, so that no request waits for it."""
    for faction in (None, *catalogue().factions):
        _datasheets_by_stem(faction)


def factions() -> list[str]:
    return sorted(faction.name for faction in catalogue().factions)


def find(name: str, faction: str = "") -> Datasheet | None:
    """The one datasheet of the faction or its allies that the name means."""
    name = name[:_LONGEST_NAME]
    army = find_faction(faction)
    allies = army.allies if army else []
    codexes = [_datasheets_by_stem(source) for source in (army, *allies)]

    for spelling in _spellings(name, army):
        for codex in codexes:
            if alike := codex.get(stem(spelling)):
                key = normalise(spelling)
                exact = [datasheet for datasheet in alike if normalise(datasheet.name) == key]
                return _only(exact or alike)

    misspelt = []
    for codex in codexes:
        for namesakes in _one_typo_away(stem(name), codex):
            misspelt += namesakes
    return _only(misspelt)


def find_for_unit(name: str, faction: str, faction_keywords: Iterable[str]) -> Datasheet | None:
    """Factions share some names, so a unit's own faction keywords count before its army's."""
    keywords = set(faction_keywords)
    namesakes = [sheet for sheet in named(name) if set(sheet.faction_keywords) == keywords]
    return _only(namesakes) or find(name, faction) or find(name)


def stat_block(name: str, faction: str, faction_keywords: Iterable[str] = ()) -> StatBlock:
    """A unit's stat block, which is empty if no one datasheet has its name."""
    datasheet = find_for_unit(name, faction, faction_keywords)
    if datasheet is None:
        return StatBlock(datasheet=name)
    return StatBlock.model_validate_json(datasheet.stat_block_json).named(name)


def is_known(name: str) -> bool:
    """Whether any faction has a datasheet of this name."""
    return stem(name[:_LONGEST_NAME]) in _datasheets_by_stem(None)


def named(name: str) -> list[Datasheet]:
    """Every faction's datasheet of this name."""
    return list(_datasheets_by_stem(None).get(stem(name[:_LONGEST_NAME]), ()))


def search(query: str, faction: str = "", limit: int = 10) -> list[Datasheet]:
    """Datasheets for type-ahead: the faction's own, then its allies', then the rest."""
    typed = words(query[:_LONGEST_NAME])
    army = find_faction(faction)
    own = {army.name, army.codex.name} if army else set()
    allied = {ally.name for ally in army.allies} if army else set()

    def rank(datasheet: Datasheet) -> tuple[bool, bool, bool, str]:
        name = normalise(datasheet.name)
        is_a_prefix = name.startswith("".join(typed))
        return datasheet.faction not in own, datasheet.faction not in allied, not is_a_prefix, name

    found = [datasheet for datasheet, name in _searchable() if all(word in name for word in typed)]
    if not found and (respelt := find(query, faction)):
        found = [respelt]
    return sorted(found, key=rank)[: max(limit, 0)]


def find_enhancement(name: str, faction: str = "") -> Enhancement | None:
    army = find_faction(faction)
    key = normalise(name[:_LONGEST_NAME])
    sources = (army, army.codex, *army.allies) if army else (None,)
    for source in sources:
        if enhancement := _enhancements_by_name(source).get(key):
            return enhancement
    return None


def find_faction(typed: str) -> Faction | None:
    """The faction in free text: `Tau`, `Xenos - T'au Empire`, `Space Marines (Salamanders)`."""
    typed = typed[:_LONGEST_NAME]
    by_stem = catalogue().faction_by_stem
    # `words` would drop what is in brackets, which here may be a chapter.
    parts = words(typed.replace("(", " ").replace("[", " "))
    if faction := by_stem.get(stem(" ".join(parts))):
        return faction

    phrases = [phrase for phrase in _phrases(parts) if phrase not in _VAGUE_NICKNAMES]
    mentioned = [by_stem[key] for key in map(stem, phrases) if key in by_stem]
    if mentioned:
        return mentioned[0].or_its_chapter_among(mentioned)
    return next(iter(_one_typo_away(stem(typed), by_stem)), None)


def _phrases(parts: list[str]) -> Iterator[str]:
    """Every run of words that is short enough to be a faction's name, the longest first."""
    for length in range(_MOST_WORDS_IN_A_FACTION, 0, -1):
        for start in range(len(parts) - length + 1):
            yield " ".join(parts[start : start + length])


def _spellings(name: str, army: Faction | None) -> Iterator[str]:
    """The name, then its forms without an old faction prefix, as in `World Eaters Rhino`."""
    yield name
    if army is None:
        return
    parts = words(name)
    prefix = words(army.name)
    if parts[: len(prefix)] == prefix:
        parts = parts[len(prefix) :]
    bare = " ".join(parts)
    yield bare
    yield f"Chaos {bare}"


def _one_typo_away(key: str, choices: Mapping[str, T]) -> list[T]:
    if len(key) < SHORTEST_WITH_A_TYPO:
        return []
    matches = process.extract(key, list(choices), scorer=OSA.distance, score_cutoff=1, limit=None)
    return [choices[match] for match, _, _ in matches]


def _only(datasheets: Iterable[Datasheet]) -> Datasheet | None:
    distinct = set(datasheets)
    return distinct.pop() if len(distinct) == 1 else None


def _one_or_all(faction: Faction | None) -> tuple[Faction, ...]:
    return (faction,) if faction else catalogue().factions


@cache
def _datasheets_by_stem(faction: Faction | None) -> Mapping[str, list[Datasheet]]:
    """The datasheets of a faction's codex, or for None, of every codex."""
    if faction and faction.parent:
        return _datasheets_by_stem(faction.parent)
    by_stem = defaultdict(list)
    for source in _one_or_all(faction):
        for datasheet in source.datasheets:
            by_stem[stem(datasheet.name)].append(datasheet)
    return dict(by_stem)


@cache
def _searchable() -> list[tuple[Datasheet, str]]:
    return [
        (datasheet, normalise(datasheet.name))
        for namesakes in _datasheets_by_stem(None).values()
        for datasheet in namesakes
    ]


@cache
def _enhancements_by_name(faction: Faction | None) -> Mapping[str, Enhancement]:
    """By normalised name. An Enhancement that detachments price differently has no price."""
    by_name: dict[str, Enhancement] = {}
    for source in _one_or_all(faction):
        for offered in source.detachments.values():
            for enhancement in offered:
                key = normalise(enhancement.name)
                first = by_name.setdefault(key, enhancement)
                if first.points != enhancement.points:
                    by_name[key] = replace(first, points=None)
    return by_name

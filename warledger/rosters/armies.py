"""Which faction and detachments a list's own words mean."""

from collections import Counter
from collections.abc import Iterable, Sequence

from warledger import datasheets
from warledger.datasheets.catalogue import Faction, catalogue
from warledger.datasheets.names import normalise, stem


def named_faction(text: str) -> Faction | None:
    """The faction whose name, or one of whose other names, is the whole text."""
    return catalogue().faction_by_stem.get(stem(text))


def named_factions(texts: Iterable[str]) -> list[Faction]:
    return [faction for faction in map(named_faction, texts) if faction]


def is_known_detachment(text: str) -> bool:
    return "(" not in text and normalise(text) in catalogue().detachment_names


def evident_faction(unit_names: Sequence[str], detachments: Sequence[str]) -> str:
    """The faction of most of the units, or else of the detachment, for a list that names none."""
    faction = _faction_of_most(unit_names) or _only_codex_with(detachments)
    return faction.name if faction else ""


def _faction_of_most(unit_names: Sequence[str]) -> Faction | None:
    by_name = {faction.name: faction for faction in catalogue().factions}
    found = [datasheets.find(name) for name in unit_names]
    owners = [by_name[datasheet.faction] for datasheet in found if datasheet]
    units_by_codex = Counter(owner.codex for owner in owners)
    for codex, units in units_by_codex.items():
        if units > len(unit_names) / 2:
            chapters = {owner for owner in owners if owner.parent is codex}
            return chapters.pop() if len(chapters) == 1 else codex
    return None


def _only_codex_with(detachments: Sequence[str]) -> Faction | None:
    wanted = set(map(normalise, detachments))
    codexes = {
        faction.codex
        for faction in catalogue().factions
        if not wanted.isdisjoint(map(normalise, faction.detachments))
    }
    return codexes.pop() if len(codexes) == 1 else None

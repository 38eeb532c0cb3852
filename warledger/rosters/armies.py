"""Which faction and detachments a list's own words mean."""

from collections import Counter
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.catalogue import Faction, catalogue
from warledger.datasheets.names import normalise, stem


def named_faction(text: str) -> Faction | None:
    return catalogue().faction_by_stem.get(stem(text))


def is_known_detachment(text: str) -> bool:
    return "(" not in text and normalise(text) in catalogue().detachment_names


def evident_faction(units: Sequence[str], detachments: Sequence[str]) -> str:
    """The faction of most of the units, or else of the detachment, when the list names none."""
    by_name = {faction.name: faction for faction in catalogue().factions}
    owners = [by_name[sheet.faction] for sheet in filter(None, map(datasheets.find, units))]
    for codex, votes in Counter(owner.codex for owner in owners).most_common(1):
        if votes * 2 > len(units):
            chapters = {owner for owner in owners if owner.parent is codex}
            return (chapters.pop() if len(chapters) == 1 else codex).name

    wanted = {normalise(name) for name in detachments}
    offering = {f.codex for f in by_name.values() if wanted & set(map(normalise, f.detachments))}
    return offering.pop().name if len(offering) == 1 else ""

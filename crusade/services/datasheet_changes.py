"""When a card's datasheet is corrected, what came with the old one gives way to the new one's."""

from copy import copy
from typing import Any

from crusade.engine import facts, wargear
from crusade.engine.state import Card, Crusade
from crusade.projection import CrusadeProjection
from crusade.services.loadouts import Picker
from warledger import datasheets
from warledger.datasheets import Datasheet
from warledger.ledger.reader import Ledger


def moved(faction: str, card: Card, datasheet: str, models: int) -> Card:
    """A copy of the card under another datasheet. Any new loadout is for that many models."""
    old = _find(card.profile.datasheet, faction)
    new = _find(datasheet, faction)
    changes: dict[str, Any] = {"datasheet": datasheet}
    if old and new and old is not new:
        changes |= _new_labels(card.profile, old, new)
        changes |= _new_loadout(faction, card, old, new, models)
    return _changed(card, changes)


def repaired(ledger: Ledger[Crusade, CrusadeProjection], faction: str, card: Card) -> Card:
    """A copy of the card without the defaults that an earlier datasheet has left on it."""
    new = _find(card.profile.datasheet, faction)
    for name in _datasheets_of(ledger, card):
        old = _find(name, faction)
        if not (old and new) or old is new:
            continue
        changes = _new_labels(card.profile, old, new)
        # Weapons that the new datasheet has too may have been chosen from its options.
        if not all(wargear.includes(new.armoury.weapons, held) for held in card.profile.weapons):
            changes |= _new_loadout(faction, card, old, new, card.profile.models)
        card = _changed(card, changes)
    return card


def _datasheets_of(ledger: Ledger[Crusade, CrusadeProjection], card: Card) -> list[str]:
    standing = [version.fact for version in ledger.versions.values() if not version.void]
    names = []
    for fact in standing:
        match fact:
            case facts.UnitAdded(id=card.id) | facts.UnitCorrected(card=card.id):
                names.append(fact.profile.datasheet)
    return list(dict.fromkeys(names))


def _new_labels(profile: facts.Profile, old: Datasheet, new: Datasheet) -> dict[str, Any]:
    """The new datasheet's keywords and largest size, where the card has the old one's."""
    changes: dict[str, Any] = {}
    if set(profile.keywords) == set(old.keywords):
        changes["keywords"] = new.keywords
    if set(profile.faction_keywords) == set(old.faction_keywords):
        changes["faction_keywords"] = new.faction_keywords
    if profile.max_models == old.max_models:
        changes["max_models"] = new.max_models
    return changes


def _new_loadout(
    faction: str, card: Card, old: Datasheet, new: Datasheet, models: int
) -> dict[str, Any]:
    """The new default loadout, if the card has the old one. A weapon with an honour stays."""
    profile = card.profile
    old_default = Picker(old, faction).equip(profile.models)
    if profile.weapon_counts:
        is_default = wargear.weapons_of(profile) == old_default.weapon_counts
    else:
        is_default = set(profile.weapons) in (set(old_default.weapons), set(old.weapons))
    if not is_default:
        return {}

    default = Picker(new, faction).equip(models)
    honoured = [honour.weapon for honour in card.honours if honour.weapon]
    extras = [weapon for weapon in honoured if not wargear.includes(default.weapons, weapon)]
    counts = default.weapon_counts | dict.fromkeys(extras, 1)
    own_wargear = [line for line in profile.wargear if line not in old_default.wargear]
    return {
        "models": models,
        "weapons": tuple(counts),
        "weapon_counts": counts if new.allows(models) else {},
        "wargear": tuple(dict.fromkeys([*default.wargear, *own_wargear])),
    }


def _find(name: str, faction: str) -> Datasheet | None:
    return datasheets.find(name, faction) or datasheets.find(name)


def _changed(card: Card, changes: dict[str, Any]) -> Card:
    changed = copy(card)
    changed.profile = card.profile.model_copy(update=changes)
    return changed

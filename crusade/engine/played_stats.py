"""A unit's stat block as it is played: with its own weapons, and its honours and scars applied.

Modifiers to a characteristic are added up first, and the core rules' bounds apply to the result.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any, NamedTuple

from crusade.engine.held_weapons import HeldWeapon, WeaponIndex
from crusade.engine.rules import Rules
from crusade.engine.stat_changes import (
    MODEL_CHARACTERISTICS,
    WEAPON_CHARACTERISTICS,
    StatChanges,
    improved,
    with_invulnerable,
)
from crusade.engine.tables import CardEffect
from warledger.core.stats import ModelStats, StatBlock, WeaponProfile

CHARACTER_ONLY = "CHARACTER only"
# On one weapon.
MOST_MODIFICATIONS = 3


class Held(NamedTuple):
    """An honour or a scar on a card, with the entries of the rules that it is made of."""

    name: str
    entries: Sequence[CardEffect]
    # The one weapon that it was given to.
    weapon: str = ""
    effect: str = ""


@dataclass(frozen=True)
class Unit:
    models: int
    weapons: Sequence[str]
    weapon_counts: Mapping[str, int]
    wargear: Sequence[str]
    held: Sequence[Held]


class Change(NamedTuple):
    """A characteristic that is not as printed, or with `keywords`, a keyword that was gained."""

    characteristic: str
    printed: str
    value: str
    # The names of the honours and scars that changed it.
    because: tuple[str, ...]


class PlayedModel(NamedTuple):
    stats: ModelStats
    changes: Sequence[Change]


@dataclass(frozen=True)
class PlayedWeapon:
    profile: WeaponProfile
    count: int
    is_estimate: bool
    changes: Sequence[Change]
    # The modification or relic that this one weapon carries.
    honour: Held | None = None

    @property
    def modified(self) -> bool:
        return bool(self.honour or self.changes)


class PlayedAbility(NamedTuple):
    name: str
    # The honour that gives it. Empty for one of the datasheet's.
    because: str = ""


class PlayedStats(NamedTuple):
    edition: str
    source: str
    models: Sequence[PlayedModel]
    weapons: Sequence[PlayedWeapon]
    abilities: Sequence[PlayedAbility]


def held_from(
    rules: Rules, honours: Iterable[Mapping[str, Any]], scars: Iterable[Mapping[str, Any]]
) -> list[Held]:
    """From a card's honours and scars as they are stored. One that the rules lack does nothing."""
    held = []
    for honour in honours:
        entries = entries_of(rules, honour["kind"], honour["slug"])
        # An imported modification may not say which weapon has it.
        if honour["weapon"] or honour["kind"] != "weapon-modification":
            held.append(Held(honour["name"], entries, honour["weapon"], honour["effect"]))
    for scar in scars:
        if entry := rules.scar.get(scar["slug"]):
            held.append(Held(scar["name"], [entry]))
    return held


def entries_of(rules: Rules, kind: str, slug: str) -> Sequence[CardEffect]:
    if entry := rules.honour.get((kind, slug)):
        return [entry]
    if kind == "weapon-modification":
        for count in range(1, MOST_MODIFICATIONS + 1):
            for results in permutations(rules.weapon_modifications, count):
                if "-and-".join(result.id for result in results) == slug:
                    return results
    return []


def play(block: StatBlock, unit: Unit, rules: Rules) -> PlayedStats:
    entries = [entry for held in unit.held for entry in held.entries]
    return PlayedStats(
        edition=block.edition,
        source=block.source,
        models=list(_models(block.stats, unit, entries, rules)),
        weapons=_weapons(block, unit, rules),
        abilities=_abilities(block, unit, entries),
    )


def _is_for_one_of_several(entry: CardEffect, unit: Unit) -> bool:
    return entry.changes.models == "character" and unit.models > 1


def _models(
    lines: Sequence[ModelStats], unit: Unit, entries: Sequence[CardEffect], rules: Rules
) -> Iterator[PlayedModel]:
    """A datasheet does not say which model is the CHARACTER, so it is taken to be the toughest."""
    for_all = [entry for entry in entries if not _is_for_one_of_several(entry, unit)]
    character = max(lines, key=_wounds, default=None)
    for line in lines:
        ordinary = _model(line, for_all, rules)
        if line is not character:
            yield ordinary
            continue
        bearer = _model(line, entries, rules)
        if len(lines) == 1 and bearer != ordinary:
            stats = bearer.stats.model_copy(update={"name": "CHARACTER model"})
            yield PlayedModel(stats, bearer.changes)
            yield ordinary
        else:
            yield bearer


def _wounds(line: ModelStats) -> int:
    return int(line.W) if line.W.isdecimal() else 0


def _model(line: ModelStats, entries: Sequence[CardEffect], rules: Rules) -> PlayedModel:
    changes = list(_changes(line, MODEL_CHARACTERISTICS, entries, rules))
    saves = {entry.changes.invulnerable: entry.name for entry in entries}
    if best := min((save for save in saves if save), default=None):
        value = with_invulnerable(line.invulnerable, best)
        if value != line.invulnerable:
            changes.append(Change("invulnerable", line.invulnerable, value, (saves[best],)))
    values = {change.characteristic: change.value for change in changes}
    return PlayedModel(line.model_copy(update=values), changes)


def _changes(
    row: ModelStats | WeaponProfile,
    characteristics: Iterable[str],
    entries: Sequence[CardEffect],
    rules: Rules,
) -> Iterator[Change]:
    for characteristic in characteristics:
        causes = [entry for entry in entries if getattr(entry.changes, characteristic)]
        steps = sum(getattr(entry.changes, characteristic) for entry in causes)
        printed = getattr(row, characteristic)
        unmodified = printed
        for entry in entries:
            if replacement := entry.changes.set_to(characteristic):
                unmodified = replacement
                causes.append(entry)
        if not causes:
            continue
        value = improved(unmodified, steps, rules.characteristics[characteristic])
        if value != printed:
            yield Change(characteristic, printed, value, tuple(entry.name for entry in causes))


def _weapons(block: StatBlock, unit: Unit, rules: Rules) -> list[PlayedWeapon]:
    """Ranged weapons, then melee, as a datasheet has them."""
    for_every_weapon = []
    rows = []
    for held in unit.held:
        for entry in held.entries:
            if not held.weapon:
                for_every_weapon.append(_for_weapons_of(unit, entry))
            if entry.adds_weapon:
                rows.append(PlayedWeapon(entry.adds_weapon, 1, False, (), held))

    weapon_index = WeaponIndex(block)
    on_one_weapon = [held for held in unit.held if held.weapon]
    # A weapon with an honour has a row even if the card does not list it.
    names = [*(unit.weapons or _typed_weapons(block)), *(held.weapon for held in on_one_weapon)]
    for weapon in weapon_index.held(names, unit.weapon_counts, unit.wargear, unit.models):
        honours = [held for held in on_one_weapon if weapon_index.key_of(held.weapon) == weapon.key]
        for honour in honours:
            single = replace(weapon, count=1, is_estimate=False)
            rows += _rows(single, [*honour.entries, *for_every_weapon], rules, honour)
        if weapon.count > len(honours):
            plain = replace(weapon, count=weapon.count - len(honours))
            rows += _rows(plain, for_every_weapon, rules)
    return sorted(rows, key=lambda row: row.profile.is_melee)


def _typed_weapons(block: StatBlock) -> list[str]:
    """A hand-made unit that lists no weapons holds those whose profiles its player has typed."""
    if block.source != "player" or block.standard_weapons:
        return []
    return [profile.weapon for profile in block.weapon_profiles]


def _for_weapons_of(unit: Unit, entry: CardEffect) -> CardEffect:
    """A card does not say which weapons are its CHARACTER's, so their numbers stay as printed."""
    if not _is_for_one_of_several(entry, unit):
        return entry
    keywords = tuple(f"{keyword} ({CHARACTER_ONLY})" for keyword in entry.changes.weapon_keywords)
    changes = StatChanges.model_construct(weapons=entry.changes.weapons, weapon_keywords=keywords)
    return entry.model_copy(update={"changes": changes})


def _rows(
    weapon: HeldWeapon, entries: Sequence[CardEffect], rules: Rules, honour: Held | None = None
) -> Iterator[PlayedWeapon]:
    for profile in weapon.profiles:
        applying = [entry for entry in entries if entry.changes.covers(profile)]
        changes = list(_changes(profile, WEAPON_CHARACTERISTICS, applying, rules))
        values = {change.characteristic: change.value for change in changes}
        gained = _keywords_gained(profile, applying)
        keywords = (*profile.keywords, *(change.value for change in gained))
        played = profile.model_copy(update={**values, "keywords": keywords})
        yield PlayedWeapon(played, weapon.count, weapon.is_estimate, changes + gained, honour)


def _keywords_gained(profile: WeaponProfile, entries: Sequence[CardEffect]) -> list[Change]:
    has = {keyword.casefold() for keyword in profile.keywords}
    gained = []
    for entry in entries:
        for keyword in entry.changes.weapon_keywords:
            if keyword.casefold() not in has:
                has.add(keyword.casefold())
                gained.append(Change("keywords", "", keyword, (entry.name,)))
    return gained


def _abilities(block: StatBlock, unit: Unit, entries: Sequence[CardEffect]) -> list[PlayedAbility]:
    abilities = {name.casefold(): PlayedAbility(name) for name in _own_abilities(block, unit)}
    for entry in entries:
        for name in entry.changes.abilities:
            shown = f"{name} ({CHARACTER_ONLY})" if _is_for_one_of_several(entry, unit) else name
            abilities.setdefault(name.casefold(), PlayedAbility(shown, entry.name))
    return list(abilities.values())


def _own_abilities(block: StatBlock, unit: Unit) -> list[str]:
    """A card with no counts may not list all its wargear, so it shows every ability."""
    if not (unit.weapon_counts and block.wargear_abilities):
        return list(block.abilities)
    weapon_index = WeaponIndex(block)
    carried = {weapon_index.key_of(name) for name in (*unit.weapons, *unit.wargear)}
    lacking = [name for name in block.wargear_abilities if weapon_index.key_of(name) not in carried]
    return [name for name in block.abilities if name not in lacking]

"""The part of the `wh40kdc` dataset that army lists need, in our own types.

This is the only module that knows the dataset's shape.
"""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from warledger.datasheets.faction_names import CODEX_NAMES, OTHER_NAMES
from warledger.datasheets.names import fold, noun, stem

Record = Mapping[str, Any]
Dataset = Mapping[str, list[Record]]

_ROLE_KEYWORDS = {
    "battleline": ["BATTLELINE"],
    "character": ["CHARACTER"],
    "dedicated-transport": ["DEDICATED TRANSPORT"],
    "epic-hero": ["EPIC HERO"],
}
_KEYWORD_SPELLINGS = {"BEASTS": "BEAST"}


@dataclass(frozen=True)
class Price:
    min_models: int
    points: int


@dataclass(frozen=True)
class Datasheet:
    name: str
    faction: str
    keywords: tuple[str, ...] = ()
    faction_keywords: tuple[str, ...] = ()
    min_models: int = 1
    max_models: int | None = None
    weapons: tuple[str, ...] = ()
    model_names: tuple[str, ...] = ()
    prices: tuple[Price, ...] = ()  # smallest size first

    def allows(self, models: int) -> bool:
        return self.min_models <= models <= (self.max_models or models)

    def points_for(self, models: int) -> int | None:
        """The list price of a first copy, or None for a size that the datasheet does not have."""
        reached = [price.points for price in self.prices if price.min_models <= models]
        return reached[-1] if reached and self.allows(models) else None


@dataclass(frozen=True)
class Enhancement:
    name: str
    points: int | None = None
    upgrade: bool = False  # may go on a unit that is not a CHARACTER


@dataclass(eq=False)
class Faction:
    name: str
    parent: "Faction | None" = None
    allies: list["Faction"] = field(default_factory=list, repr=False)
    datasheets: list[Datasheet] = field(default_factory=list, repr=False)
    detachments: dict[str, list[Enhancement]] = field(default_factory=dict, repr=False)

    @property
    def codex(self) -> "Faction":
        """The faction that holds the datasheets: Space Marines, for every chapter."""
        return self.parent or self


@dataclass(frozen=True)
class Catalogue:
    factions: tuple[Faction, ...]
    faction_by_stem: Mapping[str, Faction]
    weapon_stems: frozenset[str]
    wargear_stems: frozenset[str]  # weapons included
    model_stems: frozenset[str]
    wargear_nouns: frozenset[str]  # such as `pistol`
    detachment_folds: frozenset[str]

    def sounds_like_wargear(self, name: str) -> bool:
        return stem(name) in self.wargear_stems or noun(name) in self.wargear_nouns


_loading = threading.Lock()


def catalogue() -> Catalogue:
    """The catalogue, built by whichever thread first asks for it."""
    with _loading:
        return _load()


@cache
def _load() -> Catalogue:
    from wh40kdc.data.bundle import raw_data

    dataset = raw_data()
    raw_data.cache_clear()  # or the library holds the whole dataset for the life of the process

    factions = _factions(dataset)
    _add_datasheets(factions, dataset)
    _add_detachments(factions, dataset)
    _add_allies(factions, dataset)
    weapons = _stems(dataset["weapons"])
    models = [model for unit in dataset["unit_compositions"] for model in unit["models"]]
    return Catalogue(
        factions=tuple(factions.values()),
        faction_by_stem={
            stem(name): faction
            for record in dataset["factions"]
            for faction in [factions[record["id"]]]
            for name in (record["name"], faction.name, *OTHER_NAMES.get(faction.name, ()))
        },
        weapon_stems=weapons,
        wargear_stems=weapons | _stems(dataset["wargear"]),
        model_stems=_stems(models),
        wargear_nouns=_wargear_nouns([*dataset["weapons"], *dataset["wargear"]], models),
        detachment_folds=frozenset(fold(record["name"]) for record in dataset["detachments"]),
    )


def _stems(records: Iterable[Record]) -> frozenset[str]:
    return frozenset(stem(record["name"]) for record in records)


def _wargear_nouns(wargear: Iterable[Record], models: Iterable[Record]) -> frozenset[str]:
    """A few models are a `cannon` too, so a noun need only be far more common in wargear."""
    in_wargear, in_models = (
        Counter(map(noun, {record["name"] for record in records})) for records in (wargear, models)
    )
    return frozenset(word for word, uses in in_wargear.items() if uses > 5 * in_models[word])


def _outside_combat_patrol(records: Iterable[Record]) -> list[Record]:
    """Combat Patrol boxes have their own copies of units, which no other army can take."""
    return [record for record in records if record.get("game_modes") != ["combat-patrol"]]


def _factions(dataset: Dataset) -> dict[str, Faction]:
    factions = {
        record["id"]: Faction(CODEX_NAMES.get(record["name"]) or record["name"])
        for record in dataset["factions"]
    }
    for record in dataset["factions"]:
        factions[record["id"]].parent = factions.get(record.get("parent_faction_id", ""))
    return factions


def _add_datasheets(factions: Mapping[str, Faction], dataset: Dataset) -> None:
    # Ids repeat across factions, so the unit's own faction is asked first.
    own_weapons = {(w["faction_id"], w["id"]): w["name"] for w in dataset["weapons"]}
    any_weapon = {w["id"]: w["name"] for w in reversed(dataset["weapons"])}
    models = {(c["faction_id"], c["unit_id"]): c["models"] for c in dataset["unit_compositions"]}
    chapters = {faction.name for faction in factions.values() if faction.parent}

    for unit in _outside_combat_patrol(dataset["units"]):
        owner = unit["faction_id"]
        weapons = (
            own_weapons.get((owner, weapon)) or any_weapon.get(weapon)
            for weapon in unit.get("weapon_ids", ())
        )
        chapter = next((word for word in unit["faction_keywords"] if word in chapters), None)
        factions[owner].datasheets.append(
            Datasheet(
                name=unit["name"],
                faction=chapter or factions[owner].name,
                keywords=_keywords(unit),
                faction_keywords=tuple(word.upper() for word in unit["faction_keywords"]),
                min_models=unit["model_count"]["min"],
                max_models=unit["model_count"].get("max"),
                weapons=tuple(dict.fromkeys(filter(None, weapons))),
                model_names=tuple(model["name"] for model in models.get((owner, unit["id"]), ())),
                prices=_first_copy_prices(unit),
            )
        )


def _keywords(unit: Record) -> tuple[str, ...]:
    """The unit's keywords, with the gaps that its other fields can fill."""
    keywords = [_KEYWORD_SPELLINGS.get(word.upper(), word.upper()) for word in unit["keywords"]]
    # Squads that can lead, such as a Warlock Conclave, have the role without the keyword.
    if unit.get("role") != "character" or unit["model_count"].get("max") == 1:
        keywords += _ROLE_KEYWORDS.get(unit.get("role", ""), [])
    if "EPIC HERO" in keywords and unit["model_count"].get("max") == 1:
        keywords.append("CHARACTER")
    if "WALKER" in keywords and "MONSTER" not in keywords:
        keywords.append("VEHICLE")
    return tuple(dict.fromkeys(keywords))


def _first_copy_prices(unit: Record) -> tuple[Price, ...]:
    tiers = [tier for tier in unit.get("points", ()) if (tier.get("unit_count_min") or 1) == 1]
    tiers.sort(key=lambda tier: tier["models"])
    return tuple(Price(tier["models"], tier["cost"]) for tier in tiers)


def _add_detachments(factions: Mapping[str, Faction], dataset: Dataset) -> None:
    enhancements = {
        record["id"]: Enhancement(
            name=record["name"].removesuffix(" (Upgrade)"),
            points=record["cost"],
            upgrade=bool(record.get("upgrade_tag")),
        )
        for record in dataset["enhancements"]
    }
    for record in _outside_combat_patrol(dataset["detachments"]):
        factions[record["faction_id"]].detachments[record["name"]] = [
            enhancements[id_] for id_ in record["enhancement_ids"] if id_ in enhancements
        ]


def _add_allies(factions: Mapping[str, Faction], dataset: Dataset) -> None:
    for rule in dataset["allied_rules"]:
        # A rule names either a whole faction or single datasheets.
        lent = set(rule.get("source_datasheet_ids", ()))
        sources = (
            [rule["source_faction_id"]]
            if "source_faction_id" in rule
            else [unit["faction_id"] for unit in dataset["units"] if unit["id"] in lent]
        )
        for record in dataset["factions"]:
            if set(record["keywords"]) & set(rule["army_keywords_any"]):
                host = factions[record["id"]]
                host.allies = list(dict.fromkeys([*host.allies, *(factions[s] for s in sources)]))

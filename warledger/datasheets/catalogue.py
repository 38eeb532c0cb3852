"""The part of the `wh40kdc` dataset that army lists need, in our own types.

Only this module and the readers that it calls know the dataset's shape.
"""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from warledger.datasheets.armouries import Armoury, ArmouryReader
from warledger.datasheets.dataset import read_dataset
from warledger.datasheets.detachments import Detachments
from warledger.datasheets.faction_names import CODEX_NAMES, OTHER_NAMES
from warledger.datasheets.leaders import Leaders
from warledger.datasheets.names import normalise, noun, stem
from warledger.datasheets.stat_blocks import StatBlockReader

# One faction, unit, weapon or other thing, as the dataset has it.
Item = Mapping[str, Any]
Dataset = Mapping[str, list[Item]]

_ROLE_KEYWORDS = {
    "battleline": ["BATTLELINE"],
    "character": ["CHARACTER"],
    "dedicated-transport": ["DEDICATED TRANSPORT"],
    "epic-hero": ["EPIC HERO"],
}
_KEYWORD_SPELLINGS = {"BEASTS": "BEAST"}
# A few models are a `cannon` too, so a noun need only be this many times as common in wargear.
_FAR_MORE_COMMON = 5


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
    # The faction keywords of the armies that may not take it.
    barred_from: tuple[str, ...] = ()
    armoury: Armoury = field(default_factory=Armoury, repr=False, compare=False)
    # As objects, the stat blocks of all datasheets would take several times the memory.
    stat_block_json: bytes = field(default=b"{}", repr=False, compare=False)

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
    id: str = ""
    keywords: tuple[str, ...] = ()
    parent: "Faction | None" = None
    allied_datasheets: list[Datasheet] = field(default_factory=list, repr=False)
    allies: list["Faction"] = field(default_factory=list, repr=False)
    datasheets: list[Datasheet] = field(default_factory=list, repr=False)
    detachments: dict[str, list[Enhancement]] = field(default_factory=dict, repr=False)

    @property
    def codex(self) -> "Faction":
        """The faction that holds the datasheets: Space Marines, for every chapter."""
        return self.parent or self

    def or_its_chapter_among(self, factions: Iterable["Faction"]) -> "Faction":
        """Salamanders, for Space Marines that are named beside them. Otherwise, this faction."""
        return next((faction for faction in factions if faction.parent is self), self)


@dataclass(frozen=True)
class Catalogue:
    factions: tuple[Faction, ...]
    faction_by_stem: Mapping[str, Faction]
    weapon_stems: frozenset[str]
    wargear_stems: frozenset[str]  # weapons included
    model_stems: frozenset[str]
    wargear_nouns: frozenset[str]  # such as `pistol`
    detachment_names: frozenset[str]  # normalised
    detachments: Detachments
    leaders: Leaders

    def sounds_like_wargear(self, name: str) -> bool:
        return stem(name) in self.wargear_stems or noun(name) in self.wargear_nouns


_loading = threading.Lock()


def catalogue() -> Catalogue:
    """The catalogue, built by whichever thread first asks for it."""
    with _loading:
        return _load()


@cache
def _load() -> Catalogue:
    dataset = read_dataset()
    factions = _factions(dataset)
    _add_datasheets(factions, dataset)
    _add_detachments(factions, dataset)
    _add_allies(factions, dataset)
    weapons = _stems(dataset["weapons"])
    models = [model for unit in dataset["unit_compositions"] for model in unit["models"]]
    return Catalogue(
        factions=tuple(factions.values()),
        faction_by_stem=_by_stem(factions, dataset),
        weapon_stems=weapons,
        wargear_stems=weapons | _stems(dataset["wargear"]),
        model_stems=_stems(models),
        wargear_nouns=_wargear_nouns([*dataset["weapons"], *dataset["wargear"]], models),
        detachment_names=frozenset(normalise(item["name"]) for item in dataset["detachments"]),
        detachments=Detachments(dataset),
        leaders=Leaders(dataset),
    )


def _stems(items: Iterable[Item]) -> frozenset[str]:
    return frozenset(stem(item["name"]) for item in items)


def _outside_combat_patrol(items: Iterable[Item]) -> list[Item]:
    """Combat Patrol boxes have their own copies of units, which no other army can take."""
    return [item for item in items if item.get("game_modes") != ["combat-patrol"]]


def _factions(dataset: Dataset) -> dict[str, Faction]:
    factions = {
        item["id"]: Faction(
            CODEX_NAMES.get(item["name"]) or item["name"], item["id"], tuple(item["keywords"])
        )
        for item in dataset["factions"]
    }
    for item in dataset["factions"]:
        factions[item["id"]].parent = factions.get(item.get("parent_faction_id", ""))
    return factions


def _by_stem(factions: Mapping[str, Faction], dataset: Dataset) -> dict[str, Faction]:
    by_stem = {}
    for item in dataset["factions"]:
        faction = factions[item["id"]]
        for name in (item["name"], faction.name, *OTHER_NAMES.get(faction.name, ())):
            by_stem[stem(name)] = faction
    return by_stem


def _wargear_nouns(wargear: Iterable[Item], models: Iterable[Item]) -> frozenset[str]:
    in_wargear = _count_nouns(wargear)
    in_models = _count_nouns(models)
    return frozenset(
        word for word, uses in in_wargear.items() if uses > _FAR_MORE_COMMON * in_models[word]
    )


def _count_nouns(items: Iterable[Item]) -> Counter[str]:
    names = {item["name"] for item in items}
    return Counter(map(noun, names))


def _add_datasheets(factions: Mapping[str, Faction], dataset: Dataset) -> None:
    # Ids repeat across factions, so the unit's own faction is asked first.
    own_weapon = {(item["faction_id"], item["id"]): item["name"] for item in dataset["weapons"]}
    any_weapon = {item["id"]: item["name"] for item in reversed(dataset["weapons"])}
    compositions = {
        (item["faction_id"], item["unit_id"]): item["models"]
        for item in dataset["unit_compositions"]
    }
    chapters = {faction.name for faction in factions.values() if faction.parent}
    stat_blocks = StatBlockReader(dataset)
    armouries = ArmouryReader(dataset)

    for unit in _outside_combat_patrol(dataset["units"]):
        faction_id = unit["faction_id"]
        faction = factions[faction_id]
        chapter = next((word for word in unit["faction_keywords"] if word in chapters), None)
        models = compositions.get((faction_id, unit["id"]), ())
        weapons = [
            own_weapon.get((faction_id, weapon_id)) or any_weapon.get(weapon_id)
            for weapon_id in unit.get("weapon_ids", ())
        ]
        datasheet = Datasheet(
            name=unit["name"],
            faction=chapter or faction.name,
            keywords=_keywords(unit),
            faction_keywords=tuple(word.upper() for word in unit["faction_keywords"]),
            min_models=unit["model_count"]["min"],
            max_models=unit["model_count"].get("max"),
            weapons=tuple(dict.fromkeys(weapon for weapon in weapons if weapon)),
            model_names=tuple(model["name"] for model in models),
            prices=_first_copy_prices(unit),
            barred_from=tuple(unit.get("excluded_faction_keywords") or ()),
            armoury=armouries.read(unit),
            stat_block_json=stat_blocks.read(unit).model_dump_json(exclude_defaults=True).encode(),
        )
        faction.datasheets.append(datasheet)


def _keywords(unit: Item) -> tuple[str, ...]:
    """The unit's keywords, with the gaps that its other fields can fill."""
    keywords = [_KEYWORD_SPELLINGS.get(word.upper(), word.upper()) for word in unit["keywords"]]
    role = unit.get("role", "")
    is_one_model = unit["model_count"].get("max") == 1
    # Squads that can lead, such as a Warlock Conclave, have the role without the keyword.
    if role != "character" or is_one_model:
        keywords += _ROLE_KEYWORDS.get(role, [])
    if "EPIC HERO" in keywords and is_one_model:
        keywords.append("CHARACTER")
    if "WALKER" in keywords and "MONSTER" not in keywords:
        keywords.append("VEHICLE")
    return tuple(dict.fromkeys(keywords))


def _first_copy_prices(unit: Item) -> tuple[Price, ...]:
    tiers = [tier for tier in unit.get("points", ()) if (tier.get("unit_count_min") or 1) == 1]
    tiers.sort(key=lambda tier: tier["models"])
    return tuple(Price(tier["models"], tier["cost"]) for tier in tiers)


def _add_detachments(factions: Mapping[str, Faction], dataset: Dataset) -> None:
    enhancements = {
        item["id"]: Enhancement(
            name=item["name"].removesuffix(" (Upgrade)"),
            points=item["cost"],
            upgrade=bool(item.get("upgrade_tag")),
        )
        for item in dataset["enhancements"]
    }
    for detachment in _outside_combat_patrol(dataset["detachments"]):
        faction = factions[detachment["faction_id"]]
        faction.detachments[detachment["name"]] = [
            enhancements[id_] for id_ in detachment["enhancement_ids"] if id_ in enhancements
        ]


def _add_allies(factions: Mapping[str, Faction], dataset: Dataset) -> None:
    for rule in dataset["allied_rules"]:
        allies = [factions[faction_id] for faction_id in _lenders(rule, dataset)]
        lent = _lent_datasheets(rule, allies)
        for item in dataset["factions"]:
            if set(item["keywords"]) & set(rule["army_keywords_any"]):
                host = factions[item["id"]]
                host.allies = list(dict.fromkeys(host.allies + allies))
                host.allied_datasheets += lent


def _lent_datasheets(rule: Item, allies: Iterable[Faction]) -> list[Datasheet]:
    unit_ids = set(rule["source_datasheet_ids"])
    lent = []
    for ally in dict.fromkeys(allies):
        lent += [sheet for sheet in ally.datasheets if sheet.armoury.unit["id"] in unit_ids]
    return lent


def _lenders(rule: Item, dataset: Dataset) -> list[str]:
    """The ids of the factions that an allied rule draws on. It names one, or some datasheets."""
    if "source_faction_id" in rule:
        return [rule["source_faction_id"]]
    unit_ids = set(rule.get("source_datasheet_ids", ()))
    return [unit["faction_id"] for unit in dataset["units"] if unit["id"] in unit_ids]

"""The library's records of a datasheet's wargear and prices, with one name for each item.

The dataset gives one weapon several ids, and an option often replaces an id that the default
loadout spells otherwise. So names stand in for ids here, in the shapes that the library takes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from warledger.datasheets.names import normalise, stem

Record = dict[str, Any]
Dataset = Mapping[str, list[Any]]

_ABSENT = {"min": 0, "max": 0}


@dataclass(frozen=True)
class Armoury:
    # Its prices, paid wargear and shared allowances.
    unit: Record = field(default_factory=dict)
    # Each kind of model, with what it carries by default.
    models: list[Record] = field(default_factory=list)
    # How many of each kind there are, for each band of sizes.
    tiers: list[list[Record]] = field(default_factory=list)
    options: list[Record] = field(default_factory=list)
    weapons: frozenset[str] = frozenset()
    # The name that is used here, by each normalised name that the dataset has for the item.
    names: Mapping[str, str] = field(default_factory=dict)

    def name_of(self, name: str) -> str:
        """The name that is used here for an item. One that the datasheet lacks keeps its own."""
        if listed := self.names.get(normalise(name)):
            return listed
        return next((listed for listed in self.names.values() if stem(listed) == stem(name)), name)


class ArmouryReader:
    def __init__(self, dataset: Dataset) -> None:
        self._own_weapons = {
            (item["faction_id"], item["id"]): item["name"] for item in dataset["weapons"]
        }
        self._weapons = {item["id"]: item["name"] for item in reversed(dataset["weapons"])}
        # "ranged" or "melee", by the weapon's normalised name.
        self._types = {normalise(item["name"]): item["type"] for item in dataset["weapons"]}
        self._wargear = {item["id"]: item["name"] for item in dataset["wargear"]}
        self._compositions = {
            (item["faction_id"], item["unit_id"]): item for item in dataset["unit_compositions"]
        }
        self._options = defaultdict(list)
        for option in dataset["wargear_options"]:
            self._options[option["faction_id"], option["unit_id"]].append(option)

    def read(self, unit: Mapping[str, Any]) -> Armoury:
        key = (unit["faction_id"], unit["id"])
        composition = self._compositions.get(key, {})
        rows = composition.get("models", [])
        items = _Items(self, unit)
        # The default loadout's spellings come first, so that they win.
        models = [_model(row, items) for row in rows]
        items.close_defaults()
        listed_weapons = items.names_of(unit.get("weapon_ids", ()))
        options = [_option(option, items) for option in self._options[key]]
        if any(model["default_weapon_ids"] for model in models):
            self._add_missing_defaults(options, models)
            _drop_unobtainable(options, models)
            options += _variant_options(rows, models, options, items)
            options += _options_for_the_rest(options, models, listed_weapons)
        return Armoury(
            unit=_unit(unit, listed_weapons, items),
            models=models,
            tiers=_tiers(composition, models),
            options=options,
            weapons=frozenset(items.weapons),
            names=items.by_spelling,
        )

    def _add_missing_defaults(self, options: list[Record], models: list[Record]) -> None:
        """A weapon that can be swapped away but never taken is missing from the default loadout.

        A model that has a weapon of its type may have it under another name, and is left alone.
        """
        obtainable = _obtainable(models, options)
        replaced = [name for option in options for name in option["replaces"]]
        for name in replaced:
            weapon_type = self._types.get(normalise(name))
            if name in obtainable or weapon_type is None:
                continue
            for model in models:
                defaults = model["default_weapon_ids"]
                types_held = {self._types.get(normalise(held)) for held in defaults}
                if defaults and weapon_type not in types_held:
                    defaults.append(name)

    def weapon_name(self, faction_id: str, item_id: str) -> str | None:
        """Ids repeat across factions, so the unit's own faction is asked first."""
        own = self._own_weapons.get((faction_id, item_id))
        if own is None and item_id in self._wargear:
            return None
        return own or self._weapons.get(item_id)

    def wargear_name(self, item_id: str) -> str | None:
        name = self._wargear.get(item_id)
        return name[0].upper() + name[1:] if name else None


class _Items:
    """Gives each of one unit's items a single name."""

    def __init__(self, reader: ArmouryReader, unit: Mapping[str, Any]) -> None:
        self.reader = reader
        self.unit = unit
        self.by_spelling: dict[str, str] = {}
        self.weapons: set[str] = set()
        self._by_bare_id: dict[str, str] = {}
        self._is_reading_defaults = True

    def close_defaults(self) -> None:
        self._is_reading_defaults = False

    def names_of(self, item_ids: Iterable[str]) -> list[str]:
        return [self.name_of(item_id) for item_id in item_ids]

    def name_of(self, item_id: str) -> str:
        bare_id = self._bare(item_id)
        listed_ids = self.unit.get("weapon_ids", ())
        if item_id not in listed_ids:
            item_id = next((own for own in listed_ids if self._bare(own) == bare_id), item_id)
        weapon = self.reader.weapon_name(self.unit["faction_id"], item_id)
        spelling = weapon or self.reader.wargear_name(item_id)
        spelling = spelling or bare_id.replace("-", " ").capitalize()
        default = None if self._is_reading_defaults else self._by_bare_id.get(bare_id)
        name = self.by_spelling.setdefault(normalise(spelling), default or spelling)
        if self._is_reading_defaults:
            self._by_bare_id.setdefault(bare_id, name)
        if weapon or item_id in listed_ids:
            self.weapons.add(name)
        return name

    def _bare(self, item_id: str) -> str:
        """`choppa`, for the Boyz' own `choppa-boyz`."""
        return item_id.removesuffix("-unit").removesuffix(f"-{self.unit['id']}")


def _model(row: Record, items: _Items) -> Record:
    variants = row.get("loadout_variants") or [{}]
    defaults = row.get("default_weapon_ids") or variants[0].get("weapon_ids", ())
    return {
        "name": row["name"],
        "min": row["min"],
        "max": row["max"],
        "is_leader_model": row.get("is_leader_model", False),
        "default_weapon_ids": items.names_of(defaults),
    }


def _option(option: Record, items: _Items) -> Record:
    choices = option.get("replacement_choice") or [option["replacement"]]
    return {
        "model_constraint": dict(option["model_constraint"]),
        "replaces": items.names_of(option.get("replaces", ())),
        "replacement_choice": [items.names_of(choice) for choice in choices],
    }


def _obtainable(models: Iterable[Record], options: Iterable[Record]) -> set[str]:
    names = {name for model in models for name in model["default_weapon_ids"]}
    for option in options:
        for choice in option["replacement_choice"]:
            # A choice that gives back what it replaces is no way to get that.
            if names.issuperset(option["replaces"]) or set(choice).isdisjoint(option["replaces"]):
                names.update(choice)
    return names


def _variant_options(
    rows: list[Record], models: list[Record], options: list[Record], items: _Items
) -> list[Record]:
    """An option for each whole-model variant that carries something that no option gives."""
    obtainable = _obtainable(models, options)
    return [
        option
        for row, model in zip(rows, models, strict=True)
        for option in _options_for_variants(row, model, obtainable, items)
    ]


def _options_for_variants(
    row: Record, model: Record, obtainable: set[str], items: _Items
) -> Iterator[Record]:
    defaults = model["default_weapon_ids"]
    for variant in row.get("loadout_variants", ()):
        carried = items.names_of(variant["weapon_ids"])
        if not obtainable.issuperset(carried):
            most = variant.get("max_count", row["max"])
            yield {
                "model_constraint": {"model_name": row["name"], "max_count": most},
                "replaces": [name for name in defaults if name not in carried],
                "replacement_choice": [[name for name in carried if name not in defaults]],
            }


def _drop_unobtainable(options: list[Record], models: list[Record]) -> None:
    """No option asks a model to give up what it cannot have."""
    obtainable = _obtainable(models, options)
    for option in options:
        option["replaces"] = [name for name in option["replaces"] if name in obtainable]


def _options_for_the_rest(
    options: list[Record], models: list[Record], listed_weapons: list[str]
) -> list[Record]:
    """An option for each weapon of the datasheet that could not be had otherwise."""
    obtainable = _obtainable(models, options)
    return [
        {"model_constraint": {"any_number": True}, "replaces": [], "replacement_choice": [[name]]}
        for name in dict.fromkeys(listed_weapons)
        if name not in obtainable
    ]


def _tiers(composition: Record, models: list[Record]) -> list[list[Record]]:
    """A tier is left out unless each model that it names is exactly one of the composition's."""
    names = {model["name"] for model in models}
    if len(models) == 1 or len(names) < len(models):
        return []
    tiers = []
    for tier in composition.get("tiers", ()):
        rows = {row["name"]: row for row in tier["models"]}
        if names.issuperset(rows) and len(rows) == len(tier["models"]):
            tiers.append([model | rows.get(model["name"], _ABSENT) for model in models])
    return tiers


def _unit(unit: Mapping[str, Any], listed_weapons: list[str], items: _Items) -> Record:
    costs = {items.name_of(paid["item_id"]): paid["cost"] for paid in unit.get("wargear_costs", ())}
    return {
        "id": unit["id"],
        "faction_id": unit["faction_id"],
        "weapon_ids": list(dict.fromkeys(listed_weapons)),
        "points": unit.get("points", ()),
        "allied_points": unit.get("allied_points", ()),
        "wargear_costs": [{"item_id": name, "cost": cost} for name, cost in costs.items()],
        "wargear_budgets": [
            budget | {"items": list(dict.fromkeys(items.names_of(budget["items"])))}
            for budget in unit.get("wargear_budgets", ())
        ],
    }

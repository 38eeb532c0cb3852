"""Reads each unit's stats, weapon profiles and abilities out of the `wh40kdc` dataset."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from warledger.core.stats import MELEE, ModelStats, StatBlock, WeaponProfile
from warledger.datasheets.names import normalise, split_mode, stem

Item = Mapping[str, Any]

# The dataset's Move for an AIRCRAFT, whose datasheet prints it as a minimum.
_AIRCRAFT_MOVE = 20
_INVULNERABLE_SAVES = {
    "invuln_sv": "{}+",
    "invuln_sv_ranged": "{}+ ranged",
    "invuln_sv_melee": "{}+ melee",
}


class _ById:
    """Ids repeat across factions, so a unit's own faction is asked first."""

    def __init__(self, items: list[Item], key: str) -> None:
        self.own = {(item.get("faction_id"), item[key]): item for item in items}
        self.any = {item[key]: item for item in reversed(items)}

    def find_all(self, unit: Item, ids: Iterable[str]) -> list[Item]:
        found = (self.own.get((unit["faction_id"], id_)) or self.any.get(id_) for id_ in ids)
        return [item for item in found if item]


class StatBlockReader:
    def __init__(self, dataset: Mapping[str, list[Item]]) -> None:
        self.weapons = _ById(dataset["weapons"], "id")
        self.wargear = _ById([*dataset["wargear"], *dataset["weapons"]], "id")
        self.abilities = _ById(dataset["abilities"], "ability_id")
        self.keyword_names = {item["id"]: item["name"] for item in dataset["weapon_keywords"]}
        self.compositions = {
            (item["faction_id"], item["unit_id"]): item["models"]
            for item in dataset["unit_compositions"]
        }
        self.options: dict[tuple[str, str], list[Item]] = defaultdict(list)
        for option in dataset["wargear_options"]:
            self.options[option["faction_id"], option["unit_id"]].append(option)

    def read(self, unit: Item) -> StatBlock:
        abilities = self.abilities.find_all(unit, unit.get("ability_ids", ()))
        names = tuple(dict.fromkeys(ability["name"] for ability in abilities))
        optional = self._optional_wargear(unit)
        return StatBlock(
            datasheet=unit["name"],
            edition=unit["game_version"]["edition"],
            stats=tuple(_model_stats(unit, profile) for profile in unit["profiles"]),
            weapon_profiles=self._weapon_profiles(unit),
            abilities=names,
            wargear_abilities=tuple(name for name in names if stem(name) in optional),
            standard_weapons=self._standard_weapons(unit),
        )

    def _optional_wargear(self, unit: Item) -> set[str]:
        """The stems of what the unit's options give or take away."""
        ids = []
        for option in self.options[unit["faction_id"], unit["id"]]:
            ids += [*option.get("replaces", ()), *option.get("replacement", ())]
            for choice in option.get("replacement_choice", ()):
                ids += choice
        return {stem(item["name"]) for item in self.wargear.find_all(unit, ids)}

    def _weapon_profiles(self, unit: Item) -> tuple[WeaponProfile, ...]:
        """The dataset lists some of a unit's weapons under two ids. The first counts."""
        distinct: dict[tuple[str, str, bool], WeaponProfile] = {}
        for weapon in self.weapons.find_all(unit, unit.get("weapon_ids", ())):
            for item in weapon["profiles"]:
                profile = self._weapon_profile(weapon, item)
                key = (stem(profile.weapon), normalise(profile.mode), profile.range == MELEE)
                distinct.setdefault(key, profile)
        return tuple(distinct.values())

    def _weapon_profile(self, weapon: Item, profile: Item) -> WeaponProfile:
        name, mode = split_mode(weapon["name"])
        if len(weapon["profiles"]) > 1:
            mode = _mode(name, profile["name"])
        stats = profile["stats"]
        skill = stats.get("BS") or stats.get("WS")
        return WeaponProfile(
            weapon=name,
            mode=mode,
            range=MELEE if profile["range"] == MELEE else f'{profile["range"]}"',
            A=str(stats["A"]),
            skill=f"{skill}+" if skill else "N/A",
            S=str(stats["S"]),
            AP=str(stats["AP"]),
            D=str(stats["D"]),
            keywords=tuple(self._keyword(keyword) for keyword in profile.get("keywords", ())),
        )

    def _keyword(self, keyword: Item) -> str:
        """As a datasheet prints it: `Anti-Infantry 4+`, `Lethal Hits: non-Monster/Vehicle`."""
        text: str = self.keyword_names[keyword["keyword_id"]]
        details = keyword.get("parameters", {})
        if "threshold" in details:
            return f"{text}-{details['target_keyword']} {details['threshold']}+"
        if "value" in details:
            text += f" {details['value']}"
        if "target_keyword" in details:
            text += f": {details['target_keyword']}"
        elif targets := details.get("required_target_keywords_any"):
            text += f": {'/'.join(targets)}"
        elif targets := details.get("excluded_target_keywords"):
            text += f": non-{'/'.join(targets)}"
        return text

    def _standard_weapons(self, unit: Item) -> tuple[str, ...]:
        models = self.compositions.get((unit["faction_id"], unit["id"]))
        if not models:
            return ()
        commonest = max(models, key=lambda model: model["max"])
        weapons = self.weapons.find_all(unit, commonest.get("default_weapon_ids", ()))
        return tuple(weapon["name"] for weapon in weapons)


def _mode(weapon: str, profile_name: str) -> str:
    """`Krak`, whether the dataset says `krak` or `Grenade launcher - Krak`."""
    if normalise(profile_name) == normalise(weapon):
        return ""
    name, mode = split_mode(profile_name)
    return re.sub(r"^\w", lambda letter: letter.group().upper(), mode or name)


def _model_stats(unit: Item, profile: Item) -> ModelStats:
    saves = [
        form.format(profile[key]) for key, form in _INVULNERABLE_SAVES.items() if profile.get(key)
    ]
    return ModelStats(
        name=profile["name"],
        M=_move(unit, profile["M"]),
        T=str(profile["T"]),
        Sv=f"{profile['Sv']}+",
        W=str(profile["W"]),
        Ld=f"{profile['Ld']}+",
        OC=str(profile["OC"]),
        invulnerable=", ".join(saves),
    )


def _move(unit: Item, inches: int) -> str:
    if inches == _AIRCRAFT_MOVE and "Aircraft" in unit["keywords"]:
        return f'{inches}+"'
    return f'{inches}"' if inches else "-"

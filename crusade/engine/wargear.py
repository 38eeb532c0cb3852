"""What a unit carries, and how many of each. A line such as `2x Shield drone` gives a count."""

import re
from collections.abc import Iterable, Mapping

from crusade.engine import facts

# By name. None is an unknown count.
Carried = dict[str, int | None]

_COUNTED = re.compile(r"([1-9][0-9]{0,2}) ?[x×] (.+)")


def read_lines(lines: Iterable[str]) -> Carried:
    carried: Carried = {}
    for line in lines:
        if counted := _COUNTED.fullmatch(line):
            carried[counted[2]] = int(counted[1])
        else:
            carried.setdefault(line, None)
    return carried


def as_lines(carried: Mapping[str, int | None]) -> tuple[str, ...]:
    return tuple(name if count is None else f"{count}x {name}" for name, count in carried.items())


def known_counts(carried: Mapping[str, int | None]) -> dict[str, int]:
    return {name: count for name, count in carried.items() if count is not None}


def weapons_of(profile: facts.Profile) -> Carried:
    return {name: profile.weapon_counts.get(name) for name in profile.weapons}


def carried_by(profile: facts.Profile) -> Carried:
    """Its weapons, then its other wargear. An imported unit's wargear names its weapons again."""
    carried = weapons_of(profile)
    for name, count in read_lines(profile.wargear).items():
        carried[name] = carried.get(name) or count
    return carried


def counted(profile: facts.Profile) -> dict[str, int]:
    """What it is known to carry. Other wargear with no count is one, and a weapon may be none."""
    return {
        name: count or 1
        for name, count in carried_by(profile).items()
        if count or name not in profile.weapons
    }


def counts_of(weapons: Iterable[str], counts: Mapping[str, int]) -> dict[str, int]:
    return {name: counts[name] for name in weapons if name in counts}


def after_purchase(
    profile: facts.Profile, purchase: facts.RearmAndResupply | facts.FreshRecruits
) -> facts.Profile:
    changes: dict[str, object] = {
        "points": purchase.points,
        "weapon_counts": purchase.weapon_counts,
    }
    if purchase.wargear is not None:
        changes["wargear"] = purchase.wargear
    if isinstance(purchase, facts.RearmAndResupply):
        changes["weapons"] = purchase.weapons
    else:
        # Recruits may bring new weapons, and take none away.
        brought = [name for name in purchase.weapon_counts if name not in profile.weapons]
        changes["weapons"] = (*profile.weapons, *brought)
        changes["models"] = purchase.models
    return profile.model_copy(update=changes)

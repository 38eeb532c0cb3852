"""What a unit carries, and how many of each. A line such as `2x Shield drone` gives a count."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from crusade.engine import facts
from warledger.datasheets.names import stem

# By name. None is an unknown count.
Carried = dict[str, int | None]

# `2x Bolt rifle` or `2 bolt rifles`.
COUNTED_LINE = re.compile(r"(\d{1,3})(?:\s*[x×])?\s+(.+)")


def without_count(line: str) -> str:
    counted = COUNTED_LINE.fullmatch(line)
    return counted[2] if counted else line


def read_lines(lines: Iterable[str]) -> Carried:
    """Lines for one item add up, and a count of 0 is no item."""
    carried: Carried = {}
    for line in lines:
        counted = COUNTED_LINE.fullmatch(line)
        if counted is None:
            carried.setdefault(line, None)
        elif count := int(counted[1]):
            carried[counted[2]] = (carried.get(counted[2]) or 0) + count
    return carried


def as_lines(carried: Mapping[str, int | None]) -> tuple[str, ...]:
    return tuple(
        name if count is None else f"{count}x {without_count(name)}"
        for name, count in carried.items()
    )


def other_lines(carried: Mapping[str, int], weapons: Mapping[str, int]) -> tuple[str, ...]:
    """The lines for what is carried apart from the weapons."""
    others = {name: count for name, count in carried.items() if name not in weapons}
    return as_lines({name: count if count > 1 else None for name, count in others.items()})


def known_counts(carried: Mapping[str, int | None]) -> dict[str, int]:
    return {name: count for name, count in carried.items() if count is not None}


def weapons_of(profile: facts.Profile) -> Carried:
    """Each weapon's count is that in `weapon_counts`, or else that on its own line."""
    weapons = read_lines(profile.weapons)
    counts = {without_count(name): count for name, count in profile.weapon_counts.items()}
    return weapons | counts_of(weapons, counts)


def carried_by(profile: facts.Profile) -> Carried:
    """Its weapons, then its other wargear. An imported unit's wargear names its weapons again."""
    weapons = weapons_of(profile)
    carried = dict(weapons)
    for spelling, count in read_lines(profile.wargear).items():
        name = _spelling_among(weapons, spelling)
        carried[name] = carried.get(name) or count
    return carried


def counted(profile: facts.Profile) -> dict[str, int]:
    """What it is known to carry. Other wargear with no count is one, and a weapon may be none."""
    weapons = weapons_of(profile)
    return {
        name: count or 1
        for name, count in carried_by(profile).items()
        if count or name not in weapons
    }


def counts_of(weapons: Collection[str], counts: Mapping[str, int]) -> dict[str, int]:
    """The counts that belong to these weapons, under the weapons' own names."""
    by_weapon = respelled(weapons, counts)
    return {name: by_weapon[name] for name in weapons if name in by_weapon}


def respelled(weapons: Collection[str], counts: Mapping[str, int]) -> dict[str, int]:
    """All the counts, with each name spelled as it is among the weapons, if it is there."""
    by_weapon: Counter[str] = Counter()
    for name, count in counts.items():
        by_weapon[_spelling_among(weapons, name)] += count
    return dict(by_weapon)


def includes(weapons: Iterable[str], weapon: str) -> bool:
    """Whether a weapon is among these, in any spelling and with any count."""
    return name_stem(without_count(weapon)) in map(name_stem, read_lines(weapons))


def name_stem(name: str) -> str:
    """Equal for a name in any capitals, and for its plural."""
    return stem(name) or name


def _spelling_among(names: Collection[str], name: str) -> str:
    if name in names:
        return name
    return next((other for other in names if name_stem(other) == name_stem(name)), name)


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

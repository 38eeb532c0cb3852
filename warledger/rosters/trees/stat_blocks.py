"""A unit's own stats, weapon profiles and abilities, from the profiles of its selections.

A profile is known by its headings. Those of 9th edition have others, and so are never read.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from warledger.core import stats
from warledger.core.stats import Edition, ModelStats, StatBlock, WeaponProfile
from warledger.datasheets.names import normalise, stem, without_loadout
from warledger.rosters.roster import MAX_NAME
from warledger.rosters.trees.profiles import RULE, Profile
from warledger.rosters.trees.tree import Node, one_line

_MODEL_HEADINGS = {"m", "t", "sv", "w", "ld", "oc"}
_WEAPON_HEADINGS = {"range", "a", "s", "ap", "d"}
# Before the name of each profile of a weapon that has several.
_BULLETS = "➤►▶> "
# Between the parts of `Heat ray - focused` or `Heat ray (focused)`.
_BEFORE_A_MODE = re.compile(r" [-–—] | \(")
# `4+`, or `Models in this unit have a 5+ invulnerable save against ranged attacks.`
_INVULNERABLE_SAVE = re.compile(
    r"(?:(?:(?P<one_model>This model) has|Models in this unit have) an? )?(?P<save>[2-6]\+)"
    r"(?: invulnerable save)?(?: against (?P<attacks>ranged|melee) attacks)?\.?",
    re.IGNORECASE,
)


def read_stat_block(
    models: Sequence[Node], wargear: Mapping[Node, str], edition: Edition, *, has_awards: bool
) -> StatBlock | None:
    """`models` starts with the unit itself, and `wargear` has the name of each of its selections.

    None if the file has neither stats nor weapon profiles for the unit.
    """
    profiles = [profile for node in (*models, *wargear) for profile in node.profiles]
    statlines = _statlines(profiles, has_awards=has_awards)
    weapons = _weapon_profiles(models, wargear, has_awards=has_awards)
    if not (statlines or weapons):
        return None

    abilities = [profile for profile in profiles if "abilities" in profile.type]
    saves = [profile for profile in models[0].profiles if profile.is_invulnerable_save]
    if len(saves) == 1 and (save := _save_of_every_model(saves[0], len(statlines))):
        statlines = [statline.model_copy(update={"invulnerable": save}) for statline in statlines]
        abilities = [ability for ability in abilities if ability is not saves[0]]
    names = [*_rules(models, weapons), *(_label(ability.name) for ability in abilities)]
    return StatBlock(
        edition=edition,
        source="list",
        stats=tuple(statlines),
        weapon_profiles=tuple(weapons),
        abilities=tuple(dict.fromkeys(name for name in names if name))[: stats.MOST_ABILITIES],
    )


def _is_altered(profiles: Iterable[Profile]) -> bool:
    """New Recruit works an honour or a scar into a profile, and names it: `Boltgun (Brutal)`.

    A card applies its own, so such a profile would count them twice.
    """
    return any(profile.name.endswith(")") for profile in profiles)


def _statlines(profiles: Iterable[Profile], *, has_awards: bool) -> list[ModelStats]:
    """Models that differ only in their wargear have one line."""
    of_models = [profile for profile in profiles if _is_model(profile)]
    if has_awards and _is_altered(of_models):
        return []
    statlines = []
    for profile in of_models:
        values = {
            heading: _characteristic(profile, heading.lower())
            for heading in ("M", "T", "Sv", "W", "Ld", "OC")
        }
        values["invulnerable"] = _characteristic(profile, "insv").strip("-")
        statlines.append(ModelStats(name=_label(without_loadout(profile.name)), **values))
    return list(dict.fromkeys(statlines))[: stats.MOST_MODELS]


def _weapon_profiles(
    models: Sequence[Node], wargear: Mapping[Node, str], *, has_awards: bool
) -> list[WeaponProfile]:
    found = []
    for node in (*wargear, *models):
        profiles = [profile for profile in node.profiles if _is_weapon(profile)]
        if has_awards and _is_altered(profiles):
            continue
        for profile in profiles:
            weapon, mode = _weapon_and_mode(profile, wargear.get(node), alone=len(profiles) == 1)
            found.append(_weapon_profile(profile, weapon, mode))
    return list(dict.fromkeys(found))[: stats.MOST_WEAPONS]


def _is_model(profile: Profile) -> bool:
    return profile.characteristics.keys() >= _MODEL_HEADINGS


def _is_weapon(profile: Profile) -> bool:
    return profile.characteristics.keys() >= _WEAPON_HEADINGS


def _weapon_and_mode(profile: Profile, selection: str | None, *, alone: bool) -> tuple[str, str]:
    """A card knows a weapon by its selection's name, which may be `Caster and voidblade`."""
    name = profile.name.lstrip(_BULLETS)
    weapon, *modes = _BEFORE_A_MODE.split(name, maxsplit=1)
    mode = "".join(modes).removesuffix(")").capitalize()
    if selection is None:
        return weapon, mode
    if alone:
        return selection, ""
    if stem(weapon) == stem(selection):
        return selection, mode
    return selection, name


def _weapon_profile(profile: Profile, weapon: str, mode: str) -> WeaponProfile:
    written = one_line(profile.characteristics.get("keywords")).split(",")
    keywords = [_label(keyword) for keyword in written if keyword.strip("- ")]
    weapon_range = _characteristic(profile, "range")
    return WeaponProfile(
        weapon=_label(weapon),
        mode=_label(mode),
        range=stats.MELEE if weapon_range.casefold() == "melee" else weapon_range,
        A=_characteristic(profile, "a"),
        skill=_characteristic(profile, "bs" if "bs" in profile.characteristics else "ws"),
        S=_characteristic(profile, "s"),
        AP=_characteristic(profile, "ap"),
        D=_characteristic(profile, "d"),
        keywords=tuple(keywords[: stats.MOST_KEYWORDS]),
    )


def _save_of_every_model(ability: Profile, statlines: int) -> str:
    """Empty if the save has a condition or may be only one model's. It then stays an ability."""
    match = _INVULNERABLE_SAVE.fullmatch(one_line(ability.characteristics.get("description")))
    if match is None or not statlines:
        return ""
    if statlines > 1 and (match["one_model"] or normalise(ability.name) != "invulnerablesave"):
        return ""
    return f"{match['save']} {match['attacks'] or ''}".strip().lower()


def _rules(models: Iterable[Node], weapons: Iterable[WeaponProfile]) -> list[str]:
    """Core and faction abilities. A file lists its weapons' keywords among them."""
    keywords = {normalise(keyword) for weapon in weapons for keyword in weapon.keywords}
    profiles = [profile for node in models for profile in node.profiles]
    rules = [profile for profile in profiles if profile.type == RULE]
    return [
        _label(rule.name)
        for rule in rules[: stats.MOST_ABILITIES]
        if not any(keyword.startswith(normalise(rule.name)) for keyword in keywords)
    ]


def _characteristic(profile: Profile, heading: str) -> str:
    """A value that is too long for a characteristic is left blank, since a part would mislead."""
    value = one_line(profile.characteristics.get(heading)).replace("”", '"')
    return value if 0 < len(value) <= stats.CHARACTERISTIC_LENGTH else "-"


def _label(name: str) -> str:
    return name.strip()[:MAX_NAME]

"""Which weapons a card holds, how many of each, and their profiles."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from crusade.engine.stat_changes import StatChanges
from crusade.engine.wargear import COUNTED_LINE, name_stem, without_count
from warledger.core.stats import StatBlock, WeaponProfile
from warledger.datasheets.names import split_mode, stem

# Some lists put one before each mode of a weapon.
_ARROWS = "➤►▶> "


@dataclass(frozen=True)
class HeldWeapon:
    # Equal for every spelling of its name.
    key: str
    count: int
    # The card does not say how many it has.
    is_estimate: bool
    # One with no characteristics, if the stat block lacks the weapon.
    profiles: tuple[WeaponProfile, ...]


class WeaponIndex:
    """A stat block's weapons, found by their names as army lists spell them."""

    def __init__(self, block: StatBlock) -> None:
        self.profiles: dict[str, list[WeaponProfile]] = {}
        for profile in block.weapon_profiles:
            self.profiles.setdefault(name_stem(profile.weapon), []).append(profile)
        self.standard = Counter(self.key_of(name) for name in block.standard_weapons)

    def key_of(self, name: str) -> str:
        bare = _bare_name(name)
        weapon, _ = split_mode(bare)
        keys = [name_stem(name), name_stem(bare), name_stem(weapon)]
        return next((key for key in keys if key in self.profiles), name_stem(bare))

    def may_take(self, name: str, changes: StatChanges) -> bool:
        """Whether a weapon is of the kind that some changes are for, or its stats do not tell."""
        profiles = self.profiles.get(self.key_of(name), [])
        with_a_range = [profile for profile in profiles if profile.range != "-"]
        return not with_a_range or any(map(changes.covers, with_a_range))

    def held(
        self, weapons: Sequence[str], counts: Mapping[str, int], wargear: Iterable[str], models: int
    ) -> list[HeldWeapon]:
        """Each weapon once, in the card's order."""
        names: dict[str, str] = {}
        for name in weapons:
            names.setdefault(self.key_of(name), name)
        stated = self._counts_in(wargear) | self._counts_in(weapons) | self._by_key(counts)
        return [
            HeldWeapon(
                key=key,
                count=stated.get(key) or self._estimate(key, models),
                is_estimate=key not in stated and (models > 1 or bool(self.standard)),
                profiles=self._profiles_of(key, name),
            )
            for key, name in names.items()
            if stated.get(key) != 0
        ]

    def _profiles_of(self, key: str, name: str) -> tuple[WeaponProfile, ...]:
        """They take the card's spelling of the name, where only its capitals differ."""
        if key not in self.profiles:
            return (WeaponProfile.model_construct(weapon=_bare_name(name)),)
        return tuple(
            profile.model_copy(update={"weapon": name})
            if profile.weapon.casefold() == name.casefold()
            else profile
            for profile in self.profiles[key]
        )

    def _by_key(self, counts: Mapping[str, int]) -> dict[str, int]:
        """Two modes of a weapon are one weapon, and two spellings of it add up."""
        by_mode: Counter[tuple[str, str]] = Counter()
        for name, count in counts.items():
            _, mode = split_mode(name)
            by_mode[self.key_of(name), stem(mode)] += count
        by_key: dict[str, int] = {}
        for (key, _), count in by_mode.items():
            by_key[key] = max(count, by_key.get(key, 0))
        return by_key

    def _counts_in(self, lines: Iterable[str]) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for line in lines:
            if counted := COUNTED_LINE.fullmatch(line):
                counts[counted[2]] += int(counted[1])
        return self._by_key(counts)

    def _estimate(self, key: str, models: int) -> int:
        if not self.standard:
            return models
        return self.standard[key] * models or 1


def _bare_name(name: str) -> str:
    return without_count(name).lstrip(_ARROWS)

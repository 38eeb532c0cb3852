"""Equipping a unit from its datasheet's options: a new one, or one that has a card."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from crusade.engine import facts, picks, wargear
from crusade.engine.state import Card, Force, Honour
from crusade.models import OrderOfBattle
from crusade.services.quotes import CardPrices, next_copy
from warledger.core.facts import Problem, Refused, Severity
from warledger.datasheets import Datasheet, pricing
from warledger.datasheets.loadouts import Loadouts, Taken
from warledger.datasheets.names import normalise
from warledger.datasheets.pricing import Quote


@dataclass(frozen=True)
class Size:
    models: int
    points: int | None


@dataclass(frozen=True)
class Loadout:
    """A unit's size and what it carries, with its price."""

    models: int
    weapons: tuple[str, ...]
    weapon_counts: dict[str, int]
    wargear: tuple[str, ...]
    quote: Quote | None
    honours_lost: list[Honour] = field(default_factory=list)

    @property
    def points(self) -> int | None:
        return self.quote.total if self.quote else None

    @property
    def lines(self) -> tuple[str, ...]:
        weapons = {name: self.weapon_counts.get(name) for name in self.weapons}
        others = [line for line in self.wargear if line not in weapons]
        return (*wargear.as_lines(weapons), *others)

    @property
    def details(self) -> dict[str, Any]:
        """Its part of a profile."""
        return {
            "models": self.models,
            "weapons": self.weapons,
            "weapon_counts": self.weapon_counts,
            "wargear": self.wargear,
            "points": self.points,
        }


class Picker:
    """Equips a new unit."""

    def __init__(self, datasheet: Datasheet, faction: str, copy: int = 1) -> None:
        self.datasheet = datasheet
        self.faction = faction
        self.copy = copy
        self.models = datasheet.min_models

    @classmethod
    def for_force(cls, force: OrderOfBattle, datasheet: Datasheet) -> Self:
        serving = (card.datasheet for card in force.serving)
        return cls(datasheet, force.faction, next_copy(datasheet.name, serving))

    @cached_property
    def taken(self) -> dict[str, int]:
        """The swaps that the unit starts with."""
        return {}

    @property
    def honours(self) -> list[Honour]:
        """The honours that are on its weapons."""
        return []

    @cached_property
    def sizes(self) -> list[Size]:
        """With the unit's price at each, if it takes no more swaps."""
        return [Size(models, self.equip(models).points) for models in pricing.sizes(self.datasheet)]

    def at(self, models: int) -> Loadouts:
        return Loadouts(self.datasheet, models)

    def equip(self, models: int, swaps: Taken | None = None) -> Loadout:
        carried = self._carried(models, swaps or {})
        quote = pricing.price(self.datasheet, models, self.faction, self.copy, carried)
        weapons = {name: count for name, count in carried.items() if self._is_weapon(name)}
        return Loadout(
            models, tuple(weapons), weapons, wargear.other_lines(carried, weapons), quote
        )

    def _carried(self, models: int, swaps: Taken) -> Counter[str]:
        loadouts = self.at(models)
        if faults := loadouts.faults(swaps):
            raise Refused([Problem("wargear", fault, Severity.IMPOSSIBLE) for fault in faults])
        return +loadouts.carried(swaps)

    def _is_weapon(self, name: str) -> bool:
        armoury = self.datasheet.armoury
        return armoury.name_of(name) in armoury.weapons


class CardPicker(Picker):
    """Equips a unit that has a card. What it carries that no option explains stays as it is."""

    def __init__(self, datasheet: Datasheet, prices: CardPrices) -> None:
        super().__init__(datasheet, prices.faction, prices.copy)
        self.prices = prices
        self.card = prices.card
        self.profile = prices.card.profile
        self.models = self.profile.models

    @cached_property
    def taken(self) -> dict[str, int]:
        wanted = {self._listed_name(name): count for name, count in self._recorded.items()}
        return self.at(self.models).closest(wanted)

    @property
    def honours(self) -> list[Honour]:
        return [honour for honour in self.card.honours if honour.weapon]

    @cached_property
    def sizes(self) -> list[Size]:
        sizes = []
        for models in sorted({*pricing.sizes(self.datasheet), self.models}):
            sizes.append(Size(models, self.equip(models, self.taken_at(models)).points))
        return sizes

    def taken_at(self, models: int) -> dict[str, int]:
        """As many of its swaps as a size allows. They take turns, those with an honour first."""
        loadouts = self.at(models)
        if not loadouts.faults(self.taken):
            return self.taken
        honoured = {self._listed_name(honour.weapon) for honour in self.honours}
        in_order = sorted(
            self.taken, key=lambda swap_id: honoured.isdisjoint(loadouts.swaps[swap_id].gives)
        )
        allowed: Counter[str] = Counter()
        for _ in range(sum(self.taken.values())):
            for swap_id in in_order:
                one_more = allowed + Counter([swap_id])
                if one_more[swap_id] <= self.taken[swap_id] and not loadouts.faults(one_more):
                    allowed = one_more
        return dict(allowed)

    @cached_property
    def lists_every_option(self) -> bool:
        """Whether the card names its datasheet's weapons, or none, instead of its own."""
        named = set(map(normalise, self.profile.weapons))
        on_the_datasheet = set(map(normalise, self.datasheet.weapons))
        has_every_count = len(self.profile.weapon_counts) == len(self.profile.weapons)
        return not named or (named >= on_the_datasheet and not has_every_count)

    def equip(self, models: int, swaps: Taken | None = None) -> Loadout:
        swaps = self.taken if swaps is None else swaps
        chosen = self._carried(models, swaps)
        profile = self._profile_with(models, chosen)
        is_unchanged = chosen == self._as_listed and models == self.models
        if is_unchanged and set(profile.weapons) == set(self.profile.weapons):
            profile = self.profile
        lost = [
            honour
            for honour in self.honours
            if not any(picks.same_weapon(honour.weapon, name) for name in profile.weapons)
        ]
        return Loadout(
            models=models,
            weapons=profile.weapons,
            weapon_counts=profile.weapon_counts,
            wargear=profile.wargear,
            quote=self.prices.after(profile),
            honours_lost=lost,
        )

    def _profile_with(self, models: int, chosen: Counter[str]) -> facts.Profile:
        own_names = [*self._recorded, *(honour.weapon for honour in self.honours)]
        own_name = {self._listed_name(name): name for name in reversed(own_names)}
        carried = self._held.copy()
        for name in chosen | self._as_listed:
            carried[own_name.get(name, name)] += chosen[name] - self._as_listed[name]
        carried = +carried
        own_weapons = wargear.weapons_of(self.profile)
        weapons = {
            name: count
            for name, count in carried.items()
            if name in own_weapons or self._is_weapon(name)
        }
        # An honour names its weapon's whole line, even one that starts with a count.
        honoured = {wargear.without_count(honour.weapon): honour.weapon for honour in self.honours}
        counts = {honoured.get(name, name): count for name, count in weapons.items()}
        changes = {
            "models": models,
            "weapons": tuple(counts),
            "weapon_counts": counts,
            "wargear": wargear.other_lines(carried, weapons),
        }
        return self.profile.model_copy(update=changes)

    @cached_property
    def _recorded(self) -> wargear.Carried:
        """What the card says that it carries. For a list of every option, that is the default."""
        carried = wargear.carried_by(self.profile)
        if not self.lists_every_option:
            return carried
        own_name = {self._listed_name(name): name for name in carried}
        recorded: wargear.Carried = dict(self.profile.weapon_counts)
        if not recorded:
            recorded = {own_name.get(name, name): None for name in +self.at(self.models).default}
        recorded |= {name: None for name in self.profile.weapons if not self._is_weapon(name)}
        recorded = wargear.read_lines(self.profile.wargear) | recorded
        for honour in self.honours:
            recorded.setdefault(own_name.get(self._listed_name(honour.weapon), honour.weapon))
        return recorded

    @cached_property
    def _as_listed(self) -> Counter[str]:
        """The datasheet's nearest loadout to the card's."""
        return +self.at(self.models).carried(self.taken)

    @cached_property
    def _held(self) -> Counter[str]:
        """What it carries, with the counts that the card lacks taken from the datasheet."""
        held: Counter[str] = Counter()
        for name, count in self._recorded.items():
            listed = self._as_listed[self._listed_name(name)]
            if listed or not self._is_only_a_default(name):
                held[name] = count or listed or 1
        return held

    def _is_only_a_default(self, name: str) -> bool:
        """Whether an item was assumed, and has been swapped for a weapon with an honour."""
        has_honour = any(picks.same_weapon(honour.weapon, name) for honour in self.honours)
        is_default = self._listed_name(name) in self.at(self.models).default
        return self.lists_every_option and is_default and not has_honour

    def _listed_name(self, name: str) -> str:
        return self.datasheet.armoury.name_of(wargear.without_count(name))


def picker_for(faction: str, force: Force, card: Card) -> CardPicker | None:
    """None for a unit with no datasheet, or of a size that its datasheet does not have."""
    prices = CardPrices.of(faction, force, card)
    if prices.datasheet is None or not prices.datasheet.allows(card.profile.models):
        return None
    return CardPicker(prices.datasheet, prices)


def require_picker(faction: str, force: Force, card: Card) -> CardPicker:
    picker = picker_for(faction, force, card)
    if picker is None:
        message = f"No datasheet has options for {card.name}. Give its weapons and wargear by name."
        raise Refused.outright("no-datasheet", message)
    return picker


def resized(faction: str, force: Force, card: Card, models: int) -> dict[str, Any]:
    """What a card carries at another size, if its counts are known."""
    picker = picker_for(faction, force, card) if card.profile.weapon_counts else None
    if picker and picker.datasheet.allows(models):
        loadout = picker.equip(models, picker.taken_at(models))
        return {
            "weapons": loadout.weapons,
            "weapon_counts": loadout.weapon_counts,
            "wargear": loadout.wargear,
        }
    if picker and models < card.profile.models:
        return _scaled_down(card.profile, models)
    return {"weapon_counts": {}}


def _scaled_down(profile: facts.Profile, models: int) -> dict[str, Any]:
    """A datasheet has no loadout below its smallest size, so the counts shrink in proportion."""

    def scaled(counts: Mapping[str, int]) -> dict[str, int]:
        return {name: math.ceil(count * models / profile.models) for name, count in counts.items()}

    others = wargear.read_lines(profile.wargear)
    return {
        "weapon_counts": scaled(profile.weapon_counts),
        "wargear": wargear.as_lines(others | scaled(wargear.known_counts(others))),
    }

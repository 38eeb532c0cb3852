"""What its datasheet says that a card costs, as it is or after a change."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from crusade.engine import facts, wargear
from crusade.engine.state import Card, Force
from crusade.models import CrusadeCard
from warledger import datasheets
from warledger.datasheets import Datasheet, pricing
from warledger.datasheets.names import stem
from warledger.datasheets.pricing import PriceLine, Quote


def next_copy(datasheet: str, serving: Iterable[str]) -> int:
    """Which copy of a datasheet a unit is, after serving units with the datasheets named."""
    wanted = stem(datasheet)
    return 1 + sum(stem(name) == wanted for name in serving)


def lowest_price(faction: str, card: Card) -> int | None:
    """The least that an honest army list gives for a card, as whichever copy."""
    as_any_copy = CardPrices(card, faction, _datasheet(faction, card), pricing.LAST_PRICED_COPY)
    return min(as_any_copy.listed(card.profile), default=None)


def listed_price(card: CrusadeCard, copy: int) -> int | None:
    """Its datasheet's price for a card as it is, without any Enhancement."""
    faction = card.force.faction
    datasheet = datasheets.find(card.datasheet, faction) or datasheets.find(card.datasheet)
    if datasheet is None:
        return None
    profile = facts.Profile(
        datasheet=card.datasheet,
        points=card.points,
        weapons=card.weapons,
        weapon_counts=card.weapon_counts,
        wargear=card.wargear,
    )
    quote = pricing.price(datasheet, card.model_count, faction, copy, wargear.counted(profile))
    return quote.total if quote else None


@dataclass(frozen=True)
class CardPrices:
    card: Card
    faction: str
    datasheet: Datasheet | None
    copy: int

    @classmethod
    def of(cls, faction: str, force: Force, card: Card) -> Self:
        earlier = []
        for other in force.serving:
            if other.id == card.id:
                break
            earlier.append(other.profile.datasheet)
        copy = next_copy(card.profile.datasheet, earlier)
        return cls(card, faction, _datasheet(faction, card), copy)

    def listed(self, profile: facts.Profile) -> set[int]:
        """The prices that an honest army list could give, without any Enhancement.

        A list may field the unit as any copy up to the one that it is in the Order of Battle.
        """
        if self.datasheet is None:
            return set()
        carried = wargear.counted(profile)
        quotes = (
            pricing.price(self.datasheet, profile.models, self.faction, copy, carried)
            for copy in range(1, min(self.copy, pricing.LAST_PRICED_COPY) + 1)
        )
        return {quote.total for quote in quotes if quote}

    def after(self, profile: facts.Profile) -> Quote | None:
        """The card's own price, plus the datasheet's difference. None if a size has no price."""
        lines = [PriceLine("Its price now", self.card.points)]
        models = self.card.profile.models
        if profile.models != models:
            at_old_size = self._at_size(models)
            at_new_size = self._at_size(profile.models)
            if at_old_size is None or at_new_size is None:
                return None
            text = f"{pricing.count_models(profile.models)} instead of {models}"
            lines.append(PriceLine(text, at_new_size.total - at_old_size.total))
        lines += self._wargear_lines(profile)
        if (total := Quote(tuple(lines)).total) < 0:
            lines.append(PriceLine("A price stops at 0", -total))
        return Quote(tuple(lines))

    def by_the_rules(self, profile: facts.Profile) -> int:
        quote = self.after(profile)
        return quote.total if quote else self.card.points

    def needs_officer(self, profile: facts.Profile) -> bool:
        """Whether a player's change would cut a veteran's price to other than its datasheet's."""
        if not self.card.has_fought or profile.points >= self.by_the_rules(profile):
            return False
        enhancement_points = self.card.enhancement.points if self.card.enhancement else 0
        return profile.points - enhancement_points not in self.listed(profile)

    def _at_size(self, models: int) -> Quote | None:
        if self.datasheet is None:
            return None
        return pricing.price(self.datasheet, models, self.faction, self.copy)

    def _wargear_lines(self, profile: facts.Profile) -> list[PriceLine]:
        if self.datasheet is None:
            return []
        before = wargear.carried_by(self.card.profile)
        after = wargear.carried_by(profile)
        paid_for = wargear.counted(self.card.profile)
        gained = {}
        given_up = {}
        for name in before | after:
            old_count = paid_for.get(name, 0)
            change = _count_after(name, before, after, old_count) - old_count
            if change > 0:
                gained[name] = change
            elif change < 0:
                given_up[name] = -change
        refunds = pricing.paid_wargear(self.datasheet, given_up)
        return [
            *pricing.paid_wargear(self.datasheet, gained),
            *(PriceLine(f"Without {line.text}", -line.points) for line in refunds),
        ]


def _count_after(name: str, before: wargear.Carried, after: wargear.Carried, old_count: int) -> int:
    """An item with no count is taken to be as it was, or if it is new, to be one."""
    if name not in after:
        return 0
    if name in before:
        return after[name] or old_count
    return after[name] or 1


def _datasheet(faction: str, card: Card) -> Datasheet | None:
    """A player can retype their force's faction, so a veteran's own faction keywords decide."""
    name = card.profile.datasheet
    by_faction = datasheets.find(name, faction) or datasheets.find(name)
    faction_keywords = set(card.profile.faction_keywords)
    if not faction_keywords or (by_faction and not card.has_fought):
        return by_faction
    for datasheet in [by_faction, *datasheets.named(name)]:
        if datasheet and set(datasheet.faction_keywords) == faction_keywords:
            return datasheet
    return None

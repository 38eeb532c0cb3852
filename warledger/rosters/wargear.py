"""What a unit's wargear says of it, in any format."""

from collections.abc import Collection, Mapping

from warledger.rosters.catalogue import Datasheet, catalogue
from warledger.rosters.names import stem


def implied_size(wargear: Mapping[str, int], points: int, datasheet: Datasheet | None) -> int:
    """The size of a unit whose models are not listed: what they all carry, or what it costs."""
    if datasheet is None:
        return 1
    carried = min(filter(datasheet.allows, wargear.values()), default=None)
    if carried and carried > 1:
        return carried
    nearest = min(datasheet.prices, key=lambda price: abs(price.points - points), default=None)
    if nearest is None or nearest is datasheet.prices[0]:
        return datasheet.min_models
    larger = [price.min_models for price in datasheet.prices if price.points > nearest.points]
    return min(larger) - 1 if larger else datasheet.max_models or nearest.min_models


def weapons_among(wargear: Collection[str], datasheet: Datasheet | None) -> tuple[str, ...]:
    # Any faction's weapon counts, because a list may be older than its datasheet.
    weapons = [name for name in wargear if stem(name) in catalogue().weapon_stems]
    return tuple(weapons if datasheet and weapons else wargear)

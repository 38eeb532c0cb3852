"""What a unit's wargear says of it, in any format."""

from collections.abc import Collection, Mapping

from warledger.datasheets.catalogue import Datasheet, catalogue
from warledger.datasheets.names import stem

# How far a price strays from the datasheet's between updates.
_NEAR = 0.2


def implied_size(
    wargear: Mapping[str, int], points: int, datasheet: Datasheet | None
) -> int | None:
    """For a unit whose models are not listed: what they all carry, or what it costs.

    None if it could be any of several sizes.
    """
    if datasheet is None:
        return 1
    carried = min(filter(datasheet.allows, wargear.values()), default=1)
    if carried > 1:
        return carried
    prices = datasheet.prices
    if len(prices) < 2 or points <= prices[0].points * (1 + _NEAR):
        return datasheet.min_models
    nearest = min(prices, key=lambda price: abs(price.points - points))
    if abs(nearest.points - points) > nearest.points * _NEAR:
        return None
    larger = [price.min_models for price in prices if price.min_models > nearest.min_models]
    return min(larger) - 1 if larger else datasheet.max_models or nearest.min_models


def weapons_among(wargear: Collection[str], datasheet: Datasheet | None) -> tuple[str, ...]:
    # Any faction's weapon counts, because a list may be older than its datasheet.
    weapons = [name for name in wargear if stem(name) in catalogue().weapon_stems]
    return tuple(weapons if datasheet and weapons else wargear)

"""What a unit's wargear says of it, in any format."""

from collections.abc import Collection, Mapping

from warledger.datasheets.catalogue import Datasheet, catalogue
from warledger.datasheets.names import stem
from warledger.rosters.roster import MAX_WEAPON_COUNT, WeaponCount

# How far a price strays from the datasheet's between updates, as a share of it.
_PRICE_DRIFT = 0.2


def is_wargear(name: str) -> bool:
    return stem(name) in catalogue().wargear_stems


def sounds_like_wargear(name: str) -> bool:
    """Whether it is known wargear, or ends in a word such as `pistol`."""
    return catalogue().sounds_like_wargear(name)


def is_weapon_name(name: str) -> bool:
    return stem(name) in catalogue().weapon_stems


def weapons_among(wargear: Collection[str], datasheet: Datasheet | None) -> tuple[str, ...]:
    # Any faction's weapon counts, because a list may be older than its datasheet.
    weapons = [name for name in wargear if is_weapon_name(name)]
    return tuple(weapons if datasheet and weapons else wargear)


def counts_of(
    weapons: Collection[str], wargear: Mapping[str, int], models: int
) -> tuple[WeaponCount, ...]:
    """How many of each weapon a unit carries. Empty if its list only names them."""
    counts = [WeaponCount(weapon, wargear[weapon]) for weapon in weapons]
    # A weapon without a number is read as one, so a squad would have fewer weapons than models.
    arms_every_model = sum(weapon.number for weapon in counts) >= models
    are_plausible = all(0 < weapon.number <= MAX_WEAPON_COUNT for weapon in counts)
    return tuple(counts) if arms_every_model and are_plausible else ()


def implied_size(
    wargear: Mapping[str, int], points: int, datasheet: Datasheet | None
) -> int | None:
    """The size of a unit whose models are not listed, from what they all carry or what it costs.

    None if it could be any of several sizes.
    """
    if datasheet is None:
        return 1
    carried_by_all = min(filter(datasheet.allows, wargear.values()), default=1)
    if carried_by_all > 1:
        return carried_by_all
    return _size_for_price(points, datasheet)


def _size_for_price(points: int, datasheet: Datasheet) -> int | None:
    prices = datasheet.prices
    if len(prices) < 2 or points <= prices[0].points * (1 + _PRICE_DRIFT):
        return datasheet.min_models
    nearest = min(prices, key=lambda price: abs(price.points - points))
    if abs(nearest.points - points) > nearest.points * _PRICE_DRIFT:
        return None
    # Players take all the models that a price allows.
    dearer_sizes = [price.min_models for price in prices if price.min_models > nearest.min_models]
    if dearer_sizes:
        return min(dearer_sizes) - 1
    return datasheet.max_models or nearest.min_models

"""Kindred assets: their prices, and buying, losing and reactivating them."""

from collections.abc import Mapping
from typing import NamedTuple

from crusade.steps import Ask, Choice, Choices, Effects, Force, Holder, NotAllowed, Number

WORKING = Choices("kindred-assets")
UPGRADED = Choices("upgraded-assets")
INACTIVE = Choices("inactive-assets")
PENALTY = Choice("guild-penalty")

MINERALS = Number("raw-minerals")
BIOMATTER = Number("biomatter")
ENERGY = Number("energy-sources")
INTEL = Number("galactic-intel")
RARE = {
    MINERALS: Number("rare-raw-minerals"),
    BIOMATTER: Number("rare-biomatter"),
    ENERGY: Number("rare-energy-sources"),
    INTEL: Number("rare-galactic-intel"),
}

Price = Mapping[Number, int]


class Asset(NamedTuple):
    price: Price
    upgrade: Price


OUTPOSTS = ("mining-outpost", "second-mining-outpost", "third-mining-outpost")
ASSETS = {
    **dict.fromkeys(OUTPOSTS, Asset({MINERALS: 30, ENERGY: 30, INTEL: 50}, {ENERGY: 50})),
    "trading-hub": Asset(
        {MINERALS: 30, BIOMATTER: 30, ENERGY: 50}, {ENERGY: 100, RARE[MINERALS]: 1}
    ),
    "fane-augmentation": Asset(
        {MINERALS: 50, BIOMATTER: 50, ENERGY: 50, INTEL: 50}, {INTEL: 100, RARE[ENERGY]: 1}
    ),
    "scout-vessel": Asset(
        {MINERALS: 100, BIOMATTER: 50, ENERGY: 50}, {MINERALS: 100, RARE[BIOMATTER]: 1}
    ),
    "implant-refinery": Asset({BIOMATTER: 100, ENERGY: 100}, {BIOMATTER: 50, RARE[ENERGY]: 1}),
    "pioneer-fleet": Asset(
        {MINERALS: 50, BIOMATTER: 50, INTEL: 50}, {MINERALS: 50, INTEL: 50, RARE[BIOMATTER]: 1}
    ),
    "evaluation-vault": Asset(
        {MINERALS: 50, BIOMATTER: 50, INTEL: 100}, {MINERALS: 100, RARE[INTEL]: 1}
    ),
    "biorecyc-fabricator": Asset(
        {MINERALS: 50, BIOMATTER: 100, ENERGY: 50}, {BIOMATTER: 100, RARE[MINERALS]: 1}
    ),
}


class Offer(NamedTuple):
    name: str
    asset_id: str
    price: Price
    # The tracker that the asset joins.
    joins: Choices


def works(force: Holder, asset_id: str) -> bool:
    return asset_id in WORKING.of(force)


def upgrade_works(force: Holder, asset_id: str) -> bool:
    return works(force, asset_id) and asset_id in UPGRADED.of(force)


def owned(force: Holder) -> list[str]:
    held = WORKING.of(force) + INACTIVE.of(force)
    return [asset_id for asset_id in ASSETS if asset_id in held]


def not_upgraded(force: Holder) -> list[str]:
    return [asset_id for asset_id in owned(force) if asset_id not in UPGRADED.of(force)]


def next_outpost(force: Holder) -> str | None:
    return next((outpost for outpost in OUTPOSTS if outpost not in owned(force)), None)


def affordable(force: Holder) -> dict[str, Offer]:
    """The assets and upgrades that the force can pay for."""
    offers = {}
    for asset_id, name in WORKING.options(force).items():
        asset = ASSETS[asset_id]
        is_next = asset_id not in OUTPOSTS or asset_id == next_outpost(force)
        if asset_id in not_upgraded(force):
            upgrade = Offer(f"{name} upgrade", asset_id, asset.upgrade, UPGRADED)
            offers[f"upgrade-{asset_id}"] = upgrade
        elif is_next and asset_id not in owned(force):
            offers[asset_id] = Offer(name, asset_id, asset.price, WORKING)
    return _within_means(force, offers)


def acquire(force: Force, ask: Ask) -> Effects:
    offer = _choose(force, ask, affordable(force))
    yield from _buy(force, offer, "bought")


def reactivate(force: Force, ask: Ask) -> Effects:
    offers = {}
    for asset_id in INACTIVE.of(force):
        half = {resource: amount // 2 for resource, amount in ASSETS[asset_id].price.items()}
        offers[asset_id] = Offer(WORKING.options(force)[asset_id], asset_id, half, WORKING)
    offer = _choose(force, ask, _within_means(force, offers))
    yield from _buy(force, offer, "reactivated")
    yield INACTIVE.remove(force, offer.asset_id, "reactivated")


def break_one(force: Force, ask: Ask) -> Effects:
    why = "Cost of Failure"
    working = [asset_id for asset_id in ASSETS if works(force, asset_id)]
    names = WORKING.options(force)
    failed = working[ask.at_random("failed-asset", why, [names[asset_id] for asset_id in working])]
    yield WORKING.remove(force, failed, why)
    yield INACTIVE.add(force, failed, why)


def _within_means(force: Holder, offers: Mapping[str, Offer]) -> dict[str, Offer]:
    def can_pay(price: Price) -> bool:
        return all(resource.of(force) >= amount for resource, amount in price.items())

    return {key: offer for key, offer in offers.items() if can_pay(offer.price)}


def _choose(force: Force, ask: Ask, offers: Mapping[str, Offer]) -> Offer:
    if PENALTY.of(force) == "science":
        raise NotAllowed("The Science guild bars it until you complete an expedition.")
    if not offers:
        raise NotAllowed("Your resources pay for none.")
    labels = {}
    for key, offer in offers.items():
        parts = [f"{amount} {resource.name(force)}" for resource, amount in offer.price.items()]
        labels[key] = f"{offer.name}: {', '.join(parts)}"
    return offers[ask.choice("asset", "Which kindred asset?", labels)]


def _buy(force: Force, offer: Offer, why: str) -> Effects:
    for resource, amount in offer.price.items():
        yield resource.add(force, -amount, offer.name)
    yield offer.joins.add(force, offer.asset_id, why)

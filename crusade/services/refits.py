"""Rearm and Resupply and Fresh Recruits, with what the buyer leaves out taken from the card."""

from typing import Any

from crusade.engine import facts, wargear
from crusade.engine.state import Card, Force
from crusade.services import loadouts
from crusade.services.quotes import CardPrices
from warledger.core.facts import Refused
from warledger.datasheets.loadouts import Taken


def rearm(
    faction: str, force: Force, card: Card, swaps: Taken | None = None, **given: Any
) -> facts.RearmAndResupply:
    carried: facts.Profile | loadouts.Loadout = card.profile
    if swaps is not None:
        carried = loadouts.require_picker(faction, force, card).equip(card.profile.models, swaps)
    counts = given.get("weapon_counts", carried.weapon_counts)
    weapons = given.get("weapons", given.get("weapon_counts") or carried.weapons)
    unpriced = facts.RearmAndResupply(
        card=card.id,
        weapons=tuple(weapons),
        weapon_counts=wargear.counts_of(weapons, counts),
        wargear=given.get("wargear", carried.wargear),
        points=0,
    )
    points = _points(faction, force, card, unpriced, given.get("points"))
    return unpriced.model_copy(update={"points": points})


def recruits(
    faction: str, force: Force, card: Card, models: int, swaps: Taken | None = None, **given: Any
) -> facts.FreshRecruits:
    if swaps is None:
        carried = loadouts.resized(faction, force, card, models)
    else:
        carried = loadouts.require_picker(faction, force, card).equip(models, swaps).details
    carried |= given
    unpriced = facts.FreshRecruits(
        card=card.id,
        models=models,
        weapon_counts=wargear.respelled(card.profile.weapons, carried["weapon_counts"]),
        wargear=carried.get("wargear"),
        points=0,
    )
    if swaps is not None or given.get("weapon_counts"):
        _require_nothing_given_up(faction, force, card, unpriced)
    points = _points(faction, force, card, unpriced, given.get("points"))
    return unpriced.model_copy(update={"points": points})


def _require_nothing_given_up(
    faction: str, force: Force, card: Card, purchase: facts.FreshRecruits
) -> None:
    picker = loadouts.picker_for(faction, force, card)
    if purchase.models <= card.profile.models or (picker and picker.lists_every_option):
        return
    after = wargear.weapons_of(wargear.after_purchase(card.profile, purchase))
    for name, count in wargear.weapons_of(card.profile).items():
        if (after.get(name) or 0) < (count or 1):
            message = (
                f"{card.name} would give up a {name}. Fresh Recruits equips only the new models: "
                "the others need Rearm and Resupply."
            )
            raise Refused.outright("recruits-only-add", message)


def _points(
    faction: str,
    force: Force,
    card: Card,
    purchase: facts.RearmAndResupply | facts.FreshRecruits,
    given: int | None,
) -> int:
    if given is not None:
        return given
    after = wargear.after_purchase(card.profile, purchase)
    quote = CardPrices.of(faction, force, card).after(after)
    if quote is None:
        message = f"Give the points for {after.models} models: no datasheet prices that size."
        raise Refused.outright("points-needed", message)
    return quote.total

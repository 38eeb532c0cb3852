"""Experience points, ranks and the cap."""

from collections.abc import Sequence
from typing import NamedTuple

from crusade.engine import perks
from crusade.engine.rules import Experience
from crusade.engine.state import Card, Force, Total
from crusade.engine.tables import CoreNumber, Described


class Gain(NamedTuple):
    xp: int
    source: str


def dealers_of_death(kills_before: int, kills_now: int, rules: Experience) -> int:
    """XP for every third kill of the unit's whole career."""
    return kills_now // rules.kills_per_xp - kills_before // rules.kills_per_xp


def with_perks(
    force: Force, card: Card, number: CoreNumber, base: Gain, chosen: Sequence[Described] = ()
) -> list[Gain]:
    """Some XP of the core rules, and then what each perk adds to it. The perks are used."""
    shares = perks.shares(force, number, base.xp, [card], chosen=chosen)
    perks.use(force, shares)
    return [base, *(Gain(share.amount, share.source) for share in shares)]


def mark(force: Force, card: Card, source: str, chosen: Sequence[Described] = ()) -> list[Gain]:
    """Mark a unit for Greatness, and give the XP that it is due."""
    force.post(card, Total.TIMES_MARKED, 1, source)
    xp = force.rules.experience.marked_for_greatness
    return with_perks(force, card, "mark-xp", Gain(xp, source), chosen)


def gain(force: Force, card: Card, gains: list[Gain], despite_keywords: bool = False) -> None:
    """Give a unit XP from several sources at once, then apply the cap and announce its rank."""
    if not (card.progresses or despite_keywords):
        return
    rank_before = card.rank
    xp_before = card.xp
    for xp, source in gains:
        force.post(card, Total.XP, xp, source)
    if card.xp > xp_before:
        for share in perks.shares(force, "xp", card.xp - xp_before, [card]):
            force.post(card, Total.XP, share.amount, share.source)
    if card.xp < 0:
        force.post(card, Total.XP, -card.xp, "XP stops at 0")
    if card.xp_cap is not None:
        # A unit that is already past the cap keeps what it has.
        excess = card.xp - max(card.xp_cap, xp_before)
        if excess > 0:
            force.post(card, Total.XP, -excess, f"Lost to the {card.xp_cap} XP cap")
    if card.rank is not rank_before:
        force.note(card, f"Now {card.rank.name}")
        for rank in force.rules.experience.ranks:
            if xp_before < rank.xp <= card.xp:
                force.reach("new-rank", card, rank.id)


def why_not_marked(card: Card) -> str:
    if not card.progresses:
        return f"{card.name} gains no XP, so it cannot be Marked for Greatness."
    if scar := card.barred_by("mark"):
        return f"{card.name} has {scar.name}, so it cannot be Marked for Greatness."
    return ""

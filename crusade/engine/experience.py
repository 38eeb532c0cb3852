"""Experience points, ranks and the cap."""

from typing import NamedTuple

from crusade.engine.rules import Experience
from crusade.engine.state import Card, Force, Total


class Award(NamedTuple):
    xp: int
    source: str


def dealers_of_death(kills_before: int, kills_now: int, rules: Experience) -> int:
    """XP for every third kill of the unit's whole career."""
    return kills_now // rules.kills_per_xp - kills_before // rules.kills_per_xp


def gain(force: Force, card: Card, awards: list[Award]) -> None:
    """Give a unit XP from several sources at once, then apply the cap and announce its rank."""
    if not card.progresses:
        return
    rank_before = card.rank
    xp_before = card.xp
    for xp, source in awards:
        force.post(card, Total.XP, xp, source)
    if card.xp < 0:
        force.post(card, Total.XP, -card.xp, "XP stops at 0")
    if card.xp_cap is not None:
        # A unit that is already past the cap keeps what it has.
        excess = card.xp - max(card.xp_cap, xp_before)
        if excess > 0:
            force.post(card, Total.XP, -excess, f"Lost to the {card.xp_cap} XP cap")
    if card.rank != rank_before:
        force.note(card, f"Now {card.rank.name}")


def why_not_marked(card: Card) -> str:
    if not card.progresses:
        return f"{card.name} gains no XP, so it cannot be Marked for Greatness."
    if scar := card.barred_by("mark"):
        return f"{card.name} has {scar.name}, so it cannot be Marked for Greatness."
    return ""

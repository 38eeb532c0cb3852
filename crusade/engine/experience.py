"""Experience points, ranks and the cap."""

from crusade.engine.rules import Experience
from crusade.engine.state import Card, Force, Total


def dealers_of_death(kills_before: int, kills_now: int, rules: Experience) -> int:
    """XP for every third kill of the unit's whole career."""
    return kills_now // rules.kills_per_xp - kills_before // rules.kills_per_xp


def gain(force: Force, card: Card, awards: list[tuple[int, str]]) -> None:
    """Give a unit XP from several sources at once, then apply the cap and announce its rank."""
    if not card.progresses:
        return
    rank_before, xp_before = card.rank, card.xp
    for xp, source in awards:
        force.post(card, Total.XP, xp, source)
    if card.xp < 0:
        force.post(card, Total.XP, -card.xp, "XP stops at 0")
    if card.xp_cap is not None and card.xp > (most := max(card.xp_cap, xp_before)):
        force.post(card, Total.XP, most - card.xp, f"Lost to the {card.xp_cap} XP cap")
    if card.rank != rank_before:
        force.note(card, f"Now {card.rank.name}")


def why_not_marked(card: Card) -> str:
    if not card.progresses:
        return f"{card.name} gains no XP, so it cannot be Marked for Greatness."
    if scar := card.barred_by("mark"):
        return f"{card.name} has {scar.name}, so it cannot be Marked for Greatness."
    return ""

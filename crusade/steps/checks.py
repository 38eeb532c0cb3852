"""What a purchase needs, beyond its `needs`. Each check stops the sale by raising `NotAllowed`."""

from crusade.engine.state import Card, Force
from crusade.engine.tables import Scar
from crusade.steps import units
from crusade.steps.ask import NotAllowed
from crusade.steps.battles import Battle, last_battle


def force_has(force: Force, *keywords: str) -> None:
    """A unit with all of these keywords."""
    if not units.having(force, *keywords):
        unit = " ".join(keywords)
        article = "an" if unit[0] in "AEIOU" else "a"
        raise NotAllowed(f"It needs {article} {unit} in the Order of Battle.")


def is_new(force: Force, card: Card, requisition_id: str) -> None:
    """For a requisition that is bought once for a unit, as it joins."""
    purchases = [bought for bought, _ in force.requisitions if bought.card == card.id]
    if card.has_fought or sum(bought.requisition == requisition_id for bought in purchases) > 1:
        raise NotAllowed("It is bought once, for a unit that has just joined.")


def gains_xp(card: Card) -> None:
    if not card.progresses:
        raise NotAllowed(f"{card.name} gains no XP.")


def gains_honours(card: Card) -> None:
    if not card.progresses:
        raise NotAllowed(f"{card.name} gains no honours.")


def has_xp(card: Card, xp: int) -> None:
    if card.xp < xp:
        raise NotAllowed(f"{card.name} needs {xp} XP, and has {card.xp}.")


def is_owed_an_honour(card: Card) -> None:
    if not card.pending_honours:
        raise NotAllowed(f"{card.name} has no Battle Honour to choose.")


def has_new_scars(force: Force, card: Card) -> list[Scar]:
    """It gives the scars, which are those gained in the last battle or since."""
    battle = last_battle(force)
    scars = battle.new_scars(card) if battle else []
    if not scars:
        raise NotAllowed(f"{card.name} has no new Battle Scar.")
    return scars


def made_a_kill(force: Force, card: Card) -> Battle:
    """It gives the battle, which is the last."""
    battle = last_battle(force)
    if not (battle and battle.report(card).kills):
        raise NotAllowed(f"{card.name} destroyed no unit in the last battle.")
    return battle

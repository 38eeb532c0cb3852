"""The effects, as a system yields them. Each `why` is a line in the history."""

from collections.abc import Iterator

from crusade.engine import facts
from crusade.engine.facts import effects
from crusade.engine.state import Card, Honour
from crusade.engine.tables import Perk

Effects = Iterator[effects.AnyEffect]


def remind(text: str, card: Card | None = None) -> effects.Remind:
    return effects.Remind(why=text, card=card.id if card else None)


def gain_xp(card: Card, amount: int, why: str) -> effects.GainXP:
    return effects.GainXP(why=why, card=card.id, amount=amount)


def gain_rp(amount: int, why: str) -> effects.GainRP:
    return effects.GainRP(why=why, amount=amount)


def raise_supply(amount: int, why: str) -> effects.RaiseSupply:
    return effects.RaiseSupply(why=why, amount=amount)


def grant_perk(perk: Perk, why: str, card: Card | None = None) -> effects.GrantPerk:
    return effects.GrantPerk(why=why, card=card.id if card else None, perk=perk)


def end_perks(why: str, card: Card | None = None) -> effects.EndPerks:
    """Those that were granted with this `why`."""
    return effects.EndPerks(why=why, card=card.id if card else None)


def give_honour(
    card: Card,
    pick: facts.AnyPick,
    why: str,
    takes_slot: bool | None = None,
    crusade_points: int | None = None,
) -> effects.GiveHonour:
    """It makes no room. `honours.gain` does."""
    return effects.GiveHonour(
        why=why, card=card.id, pick=pick, takes_slot=takes_slot, crusade_points=crusade_points
    )


def take_honour(card: Card, honour: Honour, why: str) -> effects.TakeHonour:
    return effects.TakeHonour(why=why, card=card.id, honour=honour.id)


def take_enhancement(card: Card, why: str) -> effects.TakeEnhancement:
    return effects.TakeEnhancement(why=why, card=card.id)


def owe_honours(card: Card, amount: int, why: str) -> effects.OweHonours:
    """More honours, or fewer, for its player to choose in the usual way."""
    return effects.OweHonours(why=why, card=card.id, amount=amount)


def give_scar(card: Card, scar_id: str, why: str) -> effects.GiveScar:
    return effects.GiveScar(why=why, card=card.id, scar=scar_id)


def take_scar(card: Card, scar_id: str, why: str) -> effects.TakeScar:
    return effects.TakeScar(why=why, card=card.id, scar=scar_id)


def give_keyword(card: Card, keyword: str, why: str) -> effects.ChangeKeywords:
    return effects.ChangeKeywords(why=why, card=card.id, keywords=(keyword,))


def take_keyword(card: Card, keyword: str, why: str) -> effects.ChangeKeywords:
    return effects.ChangeKeywords(why=why, card=card.id, keywords=(keyword,), gained=False)


def mark(card: Card, why: str) -> effects.Mark:
    return effects.Mark(why=why, card=card.id)


def spare(card: Card, why: str) -> effects.Spare:
    """Only at the moment of its failed test."""
    return effects.Spare(why=why, card=card.id)


def sit_out(card: Card, why: str) -> effects.SitOut:
    """Only as the battle ends."""
    return effects.SitOut(why=why, card=card.id)


def remove_unit(card: Card, why: str) -> effects.RemoveUnit:
    return effects.RemoveUnit(why=why, card=card.id)

"""What warriors stake before a battle: Audacious Boasts, and Pack Rivalry."""

from crusade.packs.space_marines import campaigns
from crusade.packs.space_marines.campaigns import HONOUR
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Muster,
    Post,
    checks,
    gain_xp,
    units,
)

BOASTS = Choices("boasts")
BOASTER = Post("boaster")
RIVALS = (Post("first-rival"), Post("second-rival"))

# A unit that is destroyed cannot keep these.
BOASTS_AT_THE_END = {"break-through-their-lines", "claim-the-prize", "without-a-scratch"}
BOASTS_FOR_HONOUR = 4
XP_AT_STAKE = 3


def boast(force: Force, muster: Muster, ask: Ask) -> Effects:
    why = "Audacious Boasts"
    characters = [card for card in muster.having("CHARACTER") if card.has("ADEPTUS ASTARTES")]
    boasters = units.that_progress(characters)
    if not boasters:
        return
    options = BOASTS.explained(force)
    with ask.together():
        card = ask.one("boaster", f"{why}: who boasts?", boasters)
        boasts = ask.choices("boasts", f"{why}: which?", options, len(options), least=1)
    yield BOASTER.set(force, card, why)
    yield BOASTS.set(force, boasts, why)


def settle_boasts(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Audacious Boasts"
    boasts = BOASTS.of(force)
    card = BOASTER.of(force)
    may_be_kept = battle.survived(card) or BOASTS_AT_THE_END.isdisjoint(boasts)
    if card and battle.fielded(card) and may_be_kept:
        names = "; ".join(BOASTS.options(force)[boast_id] for boast_id in boasts)
        if ask.yes_no("boasts-kept", f"Did {card.name} keep every Boast? {names}"):
            yield gain_xp(card, len(boasts), why)
            if len(boasts) >= BOASTS_FOR_HONOUR:
                yield HONOUR.add(force, 4, why)
    yield BOASTS.clear(force, "the battle is over")
    yield BOASTER.clear(force, "the battle is over")


def begin_a_rivalry(force: Force, card: Card, ask: Ask) -> Effects:
    checks.gains_xp(card)
    yield from campaigns.use_once(force, "pack-rivalry")
    packs = units.that_progress(units.having(force, "ADEPTUS ASTARTES"))
    others = [pack for pack in packs if pack is not card]
    rival = ask.one("rival", f"The rival of {card.name}", others)
    for post, pack in zip(RIVALS, (card, rival), strict=True):
        yield post.set(force, pack, "Pack Rivalry")


def settle_the_rivalry(force: Force, battle: Battle) -> Effects:
    """It comes after every other rule that gives XP."""
    why = "Pack Rivalry"
    named = [post.of(force) for post in RIVALS]
    survivors = [card for card in battle.survivors if card in named]
    contenders = [card for card in survivors if battle.xp(card) >= XP_AT_STAKE]
    if len(contenders) == len(RIVALS):
        loser, winner = sorted(contenders, key=battle.xp)
        if battle.xp(loser) == battle.xp(winner):
            yield HONOUR.add(force, 3, why)
        else:
            yield gain_xp(winner, XP_AT_STAKE, why)
            yield gain_xp(loser, -XP_AT_STAKE, why)
    for post in RIVALS:
        yield post.clear(force, "the battle is over")

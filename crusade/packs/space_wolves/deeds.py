"""Deeds of Making, and the rules of those that change the records."""

from crusade.engine import facts
from crusade.packs.space_marines import promotions
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Flag,
    Force,
    NotAllowed,
    Number,
    casualties,
    honours,
    take_honour,
)

PROMOTED = Number("deed-promotions")
REROLLS = Number("death-cheat-rerolls")
LEGEND = Flag("warrior-of-legend")

FAMILY = "deeds-of-making"
MOST_REROLLS = 2


def bestow(force: Force, card: Card, ask: Ask) -> Effects:
    pick = _choose(force, card, ask, beyond_the_limit=False)
    yield from promotions.buy_award(force, card, ask, pick)
    # A member of Chapter Command is already counted for the badges.
    if card.holds(pick.award) and not honours.of_family(card, "chapter-command"):
        yield PROMOTED.add(force, 1, card.name)


def bestow_on_a_legend(force: Force, card: Card, ask: Ask) -> Effects:
    if not (honours.of_family(card, FAMILY) or honours.of_family(card, "chapter-command")):
        raise NotAllowed(f"{card.name} has not been promoted.")
    pick = _choose(force, card, ask, beyond_the_limit=True)
    yield from promotions.buy_award(force, card, ask, pick, takes_slot=False)
    yield LEGEND.set(card, "once for each unit")


def _choose(force: Force, card: Card, ask: Ask, beyond_the_limit: bool) -> facts.AwardChoice:
    deeds = honours.awards_for(force, card, FAMILY, replacing=beyond_the_limit)
    on_sale = [deed for deed in deeds if card.scars or deed.id != "scar-struck"]
    return facts.AwardChoice(award=promotions.choose_award(force, card, ask, on_sale).id)


def lapse_scar_struck(force: Force) -> Effects:
    for card in force.serving:
        if not card.scars and (honour := card.honour("scar-struck")):
            yield take_honour(card, honour, "he has no Battle Scar")


def cheat_death(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    has_a_priest = bool(battle.surviving_bearers("death-cheat"))
    is_eligible = card.has("ADEPTUS ASTARTES") and card.has("INFANTRY", "MOUNTED")
    # An Aquila has already re-rolled the die.
    may_reroll = REROLLS.of(force) < MOST_REROLLS and not card.holds("aquila-imperialis")
    label = f"Use Death Cheat to re-roll the failed test of {card.name}?"
    if has_a_priest and is_eligible and may_reroll and ask.yes_no("use-death-cheat", label):
        yield REROLLS.add(force, 1, card.name)
        yield from casualties.reroll_test(force, card, ask, "Death Cheat")

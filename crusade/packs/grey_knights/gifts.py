"""The honours that only Grey Knights have: Gifts of the Prescient, and Psychic Fortitudes."""

from crusade.engine import facts, picks, rewards
from crusade.engine.state import Honour
from crusade.packs.grey_knights.augurium import PURGATION
from crusade.steps import Ask, Card, Effects, Force, NotAllowed, honours, take_honour

GIFTS = "gifts-of-the-prescient"
FORTITUDES = "psychic-fortitudes"
MOST_GIFTS = {"battle-ready": 1, "blooded": 1, "battle-hardened": 2, "heroic": 2, "legendary": 3}
TRAIT_TABLES = ("grey-knights-units", "grey-knights-character")
FORTITUDES_FOR_A_DREADNOUGHT = 3


def count(force: Force) -> int:
    return sum(len(honours.of_family(card, GIFTS)) for card in force.serving)


def bestow(force: Force, card: Card, ask: Ask) -> Effects:
    most = MOST_GIFTS[card.rank.id]
    if len(honours.of_family(card, GIFTS)) >= most:
        raise NotAllowed(f"{card.name} is {card.rank.name}, and can have {most}.")
    affordable = {
        gift.id: gift
        for gift in honours.awards_for(force, card, GIFTS)
        if not any(rewards.price_problems(force, card, gift.price))
    }
    if not affordable:
        raise NotAllowed(f"Your Purgation points buy none that {card.name} can take.")
    options = {
        gift.id: f"{gift.name}, {gift.price[PURGATION.id]} Purgation"
        for gift in affordable.values()
    }
    gift = affordable[ask.choice("gift", f"Which Gift does {card.name} take?", options, card)]
    yield from honours.gain(card, facts.AwardChoice(award=gift.id), ask, "Gifts of the Prescient")
    if card.honour(gift.id):
        yield PURGATION.add(force, -gift.price[PURGATION.id], f"{gift.name} for {card.name}")


def recondition(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Psycho-reconditioning"
    held = honours.of_family(card, FORTITUDES) or honours.of_kind(card, "trait")
    if not held:
        raise NotAllowed(f"{card.name} has no Battle Trait.")
    old = ask.one("forgotten", f"Which trait does {card.name} give up?", held, card)
    takes_slot = old in card.honours
    new = pick_trait(force, card, ask, replacing=old)
    yield take_honour(card, old, why)
    yield from honours.gain(card, new, ask, why, takes_slot)


def pick_trait(
    force: Force, card: Card, ask: Ask, replacing: Honour | None = None
) -> facts.Trait | facts.AwardChoice:
    """From a table, or a Psychic Fortitude. A replacement must be one of the codex's own."""
    tables = picks.tables_for(force, card)
    if replacing:
        tables = [table for table in tables if table.id in TRAIT_TABLES]
    fortitudes = honours.awards_for(force, card, FORTITUDES, replacing=bool(replacing))
    kinds = {"table": "A trait from a table"} if honours.open_tables(force, card, tables) else {}
    if fortitudes:
        kinds["fortitude"] = "A Psychic Fortitude"
    if ask.choice("trait-kind", f"What does {card.name} gain?", kinds, card) == "table":
        return honours.pick_trait(force, card, ask, tables)
    if force.rules.honours.may_choose:
        return honours.pick_award(card, ask, fortitudes)
    return _roll_fortitude(force, card, ask)


def _roll_fortitude(force: Force, card: Card, ask: Ask) -> facts.AwardChoice:
    faces = [award.id for award in honours.table_of(force, FORTITUDES)]
    if card.has("VENERABLE DREADNOUGHT"):
        faces = faces[:FORTITUDES_FOR_A_DREADNOUGHT]
    label = f"A Psychic Fortitude for {card.name}"
    while True:
        rolled = faces[ask.roll("fortitude", label, f"D{len(faces)}", card) - 1]
        if not card.honour(rolled):
            return facts.AwardChoice(award=rolled)
        label = f"Another Psychic Fortitude for {card.name}, which has that one"

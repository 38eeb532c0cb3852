"""Personal and Regimental Commendations: awarding them, and taking them away."""

from crusade.engine import facts
from crusade.engine.state import Honour
from crusade.engine.tables import Award
from crusade.steps import (
    Ask,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    NotAllowed,
    Number,
    Record,
    Records,
    checks,
    give_honour,
    honours,
    take_honour,
)

POINTS = Number("commendation-points")
REGIMENTAL = Choices("regimental-commendations")
OPEN = Flag("commendations-open")
AWARDED = Records("awarded-this-tour")
ABOVE_AND_BEYOND_BOUGHT = Flag("above-and-beyond-bought")
AQUILA_TRAIT = Records("aquila-trait")

PERSONAL = "personal-commendations"
AQUILA = "auramite-aquila"
MOST_REGIMENTAL = 2


def held_by(card: Card) -> list[Honour]:
    return honours.of_family(card, PERSONAL)


def close(force: Force, why: str) -> Effects:
    yield POINTS.set(force, 0, "Unspent when the next Tour began")
    for tracker in (OPEN, AWARDED, ABOVE_AND_BEYOND_BOUGHT):
        yield tracker.clear(force, why)


def award_personal(force: Force, card: Card, ask: Ask, takes_slot: bool = True) -> Effects:
    awards = {award.id: award for award in _on_sale(force, card)}
    options = {key: f"{award.name}, for {award.price[POINTS.id]}" for key, award in awards.items()}
    award = awards[ask.choice("award", f"Which does {card.name} take?", options, card)]
    pick = facts.AwardChoice(award=award.id)
    yield from honours.gain(card, pick, ask, "a Personal Commendation", takes_slot)
    if not card.honour(award.id):
        return
    yield POINTS.add(force, -award.price[POINTS.id], f"{award.name} for {card.name}")
    yield from _note_award(force, award.name)
    if award.id == AQUILA:
        yield from choose_aquila_trait(force, card, ask)


def _on_sale(force: Force, card: Card) -> list[Award]:
    checks.gains_honours(card)
    if len(held_by(card)) >= (2 if card.has("OFFICER") else 1):
        raise NotAllowed(f"{card.name} has all the Personal Commendations that it can.")
    awards = honours.awards_for(force, card, PERSONAL)
    unawarded = [award for award in awards if not _was_awarded(force, award.name)]
    affordable = [award for award in unawarded if award.price[POINTS.id] <= POINTS.of(force)]
    if not affordable:
        raise NotAllowed(f"The Commendation points buy none that {card.name} can take.")
    return affordable


def award_regimental(force: Force, ask: Ask) -> Effects:
    if len(REGIMENTAL.of(force)) >= MOST_REGIMENTAL:
        raise NotAllowed("A force has at most two Regimental Commendations.")
    lacking = REGIMENTAL.lacking(force)
    options = {key: name for key, name in lacking.items() if not _was_awarded(force, name)}
    chosen = ask.choice("regimental", "Which Regimental Commendation?", options)
    yield REGIMENTAL.add(force, chosen, "awarded")
    yield from _note_award(force, options[chosen])


def _was_awarded(force: Force, name: str) -> bool:
    return any(record.name == name for record in AWARDED.of(force))


def _note_award(force: Force, name: str) -> Effects:
    yield AWARDED.set(force, [*AWARDED.of(force), Record(name=name)], name)


def choose_aquila_trait(force: Force, card: Card, ask: Ask) -> Effects:
    if honours.open_tables(force, card):
        trait = honours.pick_trait(force, card, ask, by_choice=True)
        yield give_honour(card, trait, "Auramite Aquila", takes_slot=False)
        name = card.abilities[-1].name
        yield AQUILA_TRAIT.set(card, [Record(name=name)], name)


def drop_aquila_trait(card: Card, why: str) -> Effects:
    yield from honours.take_back(card, AQUILA_TRAIT, why)
    yield AQUILA_TRAIT.clear(card, why)


def retrain(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Medal of Laudable Service"
    if not card.holds("medal-of-laudable-service"):
        return
    others = [honour for honour in card.losable_honours if honour not in held_by(card)]
    label = f"{why}: which honour does {card.name} swap, if any?"
    if swapped := ask.one_or_none("laudable-service", label, others, card):
        yield take_honour(card, swapped, why)
        yield from honours.gain_any_by_choice(force, card, ask, why)

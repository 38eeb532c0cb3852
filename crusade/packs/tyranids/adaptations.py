"""Vanguard Adaptation: two units swap their Battle Traits for one battle."""

from crusade.engine import facts
from crusade.engine.state import Honour
from crusade.steps import (
    Card,
    Effects,
    Force,
    Post,
    Record,
    Records,
    give_honour,
    owe_honours,
    take_honour,
)

PARTNER = Post("swapped-traits-with")
LENT = Records("lent-traits")

WHY = "Vanguard Adaptation"
SWAPPED_BACK = "swapped back after Vanguard Adaptation"


def traits_of(card: Card) -> list[Honour]:
    """Those that the rules list."""
    return [honour for honour in card.honours if honour.kind == "trait" and card.entry_of(honour)]


def swap(first: Card, second: Card) -> Effects:
    traits = {card.id: traits_of(card) for card in (first, second)}
    for card in (first, second):
        for trait in traits[card.id]:
            yield take_honour(card, trait, WHY)
    for card, partner in ((first, second), (second, first)):
        names = [trait.name for trait in traits[card.id]]
        yield PARTNER.set(card, partner, WHY)
        yield LENT.set(card, [Record(name=name) for name in names], ", ".join(names) or "none")
        for trait in traits[card.id]:
            yield from _give(partner, trait, WHY)


def swap_back(force: Force) -> Effects:
    """A trait that its borrower has lost stays lost. One that left with its borrower comes back."""
    lenders = [card for card in force.cards.values() if PARTNER.is_set(card)]
    returned: list[tuple[Card, Honour]] = []
    for lender in lenders:
        borrowers = (card for card in force.cards.values() if PARTNER.is_held_by(card, lender))
        lent = [record.name for record in LENT.of(lender)]
        for borrower in borrowers:
            for trait in traits_of(borrower):
                if trait.name in lent:
                    returned.append((lender, trait))
                    yield take_honour(borrower, trait, SWAPPED_BACK)
        yield PARTNER.clear(lender, "the battle is over")
        yield LENT.clear(lender, "none")
    for lender, trait in returned:
        yield from _give(lender, trait, SWAPPED_BACK)


def _give(card: Card, trait: Honour, why: str) -> Effects:
    (trait_id,) = trait.slugs
    if card.holds(trait_id):
        yield owe_honours(card, 1, f"it has gained {trait.name} twice")
        return
    for table in card.rules.trait_tables:
        faces = [face.id for face in table.faces]
        if trait_id in faces:
            pick = facts.Trait(table=table.id, roll=faces.index(trait_id) + 1)
            yield give_honour(card, pick, why)
            return

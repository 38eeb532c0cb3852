"""What an import does about each unit of the list, starting with which card it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.services import card_matches
from crusade.services.imports import approval, offers, opening_balances
from crusade.services.imports.listed_units import ListedUnit
from crusade.services.imports.offers import Offer
from crusade.services.ledger import card_in
from warledger.core.facts import Refused
from warledger.models import PROSE_LENGTH
from warledger.rosters import RosterUnit


@dataclass
class UnitPlan:
    listed: ListedUnit
    card: Card  # as it was before the import, or as it would join
    is_new: bool
    # The XP, honours and scars that come with it, in words.
    service_record: str = ""
    keeps_enhancement: bool = False
    # Whether the unit itself waits for the officer, and whether its service record does.
    waits: bool = False
    service_record_waits: bool = False
    taken: list[Offer] = field(default_factory=list)
    not_taken: list[Offer] = field(default_factory=list)

    @property
    def index(self) -> int:
        return self.listed.choice.index

    @property
    def offers(self) -> list[Offer]:
        every_offer = self.taken + self.not_taken
        return sorted(every_offer, key=lambda offer: offers.KINDS.index(offer.kind))

    @property
    def accepted_kinds(self) -> set[str]:
        kinds = set(self.listed.choice.accept)
        if self.listed.choice.buy_enhancement:
            kinds.add(offers.ENHANCE)
        return kinds

    @property
    def leaves_enhancement_off(self) -> bool:
        if not self.is_new or self.listed.enhancement is None:
            return False
        buys_it = any(offer.kind == offers.ENHANCE for offer in self.taken)
        return not (self.keeps_enhancement or buys_it)

    @property
    def points(self) -> int:
        """What a new unit costs once all of its service record counts."""
        if self.keeps_enhancement:
            return self.card.points + (self.listed.enhancement_points or 0)
        return self.card.points

    @property
    def lore(self) -> str:
        """The list's notes, and any counters that the campaign does not keep."""
        counts = self.listed.service.counters
        unknown = opening_balances.unknown_counters(self.card.rules, counts, "unit")
        paragraphs = []
        if self.listed.unit.notes:
            paragraphs.append(self.listed.unit.notes)
        if unknown:
            paragraphs.append(f"Also on its Crusade card: {', '.join(unknown)}.")
        return "\n\n".join(paragraphs)[:PROSE_LENGTH]


def plan_units(
    force: Force, all_units: Sequence[RosterUnit], chosen: Sequence[ListedUnit]
) -> list[UnitPlan]:
    """A plan for each chosen unit, with the card that it already is or else a new one."""
    cards = {card.id: card for card in approval.expected_cards(force)}
    card_ids = _card_ids(cards, all_units, chosen)
    with_a_waiting_balance = {
        fact.card for fact in approval.waiting_facts(force) if isinstance(fact, facts.CardOpened)
    }
    plans = []
    for listed in chosen:
        card_id = card_ids.get(listed.choice.index)
        if card_id is None:
            name = listed.choice.name or listed.unit.custom_name or listed.unit.name
            plan = UnitPlan(listed, Card(uuid4(), name, listed.profile, force.rules), is_new=True)
        else:
            plan = UnitPlan(
                listed,
                cards.get(card_id) or card_in(force, card_id),
                is_new=False,
                waits=card_id not in force.cards,
                service_record_waits=card_id in with_a_waiting_balance,
            )
        plans.append(plan)
    return plans


def _card_ids(
    cards: Mapping[UUID, Card], all_units: Sequence[RosterUnit], chosen: Sequence[ListedUnit]
) -> dict[int, UUID | None]:
    """By each unit's index: the player's own answer, or else the most alike card that is left."""
    choices = [listed.choice for listed in chosen]
    answered = {choice.index: choice.card for choice in choices if choice.card != "match"}
    picked = [card_id for card_id in answered.values() if card_id]
    taken = set(picked)
    if len(taken) < len(picked):
        message = "Two units of the list cannot be the same card."
        raise Refused.outright("card-matched-twice", message)

    free_cards = [card for card in cards.values() if card.id not in taken]
    wanted = [choice.index for choice in choices]
    return card_matches.match(all_units, free_cards, wanted, without=answered) | answered

"""Which of a player's prices the officer has to see or approve."""

import hashlib
from collections.abc import Iterable, Iterator
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Crusade, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import proposals
from crusade.services.ledger import Writer, writing_for
from crusade.services.quotes import lowest_price
from warledger import datasheets
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.people.services import notices


def enhancement_price(faction: str, enhancement: facts.Enhancement) -> int:
    """An Enhancement's published price, or if it has none, the price that it was given."""
    name = enhancement.name
    published = datasheets.find_enhancement(name, faction) or datasheets.find_enhancement(name)
    if published is None or published.points is None:
        return enhancement.points
    return published.points


def ask_for(writer: Writer, force_id: UUID, card: Card, points: int) -> None:
    """Put a price before the officer, instead of any that is waiting for the same unit."""
    for proposal in _price_proposals(writer.state.forces[force_id], card.id):
        proposals.withdraw(writer, proposal)
    repriced = facts.UnitRepriced(id=uuid4(), force=force_id, card=card.id, points=points)
    summary = f"{card.name} at {points:,} points instead of {card.points:,}"
    proposals.propose(writer, force_id, [repriced], summary)


def _price_proposals(force: Force, card_id: UUID) -> Iterator[facts.Proposal]:
    """The proposals that ask for nothing but a new price for this card."""
    for proposal in force.proposals:
        match proposal.facts:
            case (facts.UnitRepriced() as repriced,) if repriced.card == card_id:
                yield proposal


def withdraw_overtaken(writer: Writer, state: Crusade) -> bool:
    """Withdraw the waiting price of each unit that this write changes. True if there were any.

    An approved price counts from when it was asked for, so the newer change would undo it.
    """
    overtaken = []
    for fact in _new_facts(writer):
        if card_id := _card_changed_by(fact):
            waiting = _price_proposals(state.forces[fact.force], card_id)
            overtaken += [proposal for proposal in waiting if proposal.id not in writer.staged]
    for proposal in overtaken:
        proposals.withdraw(writer, proposal, f"Withdrawn, as the unit changed: {proposal.summary}")
    return bool(overtaken)


def _card_changed_by(fact: facts.ForceFact) -> UUID | None:
    match fact:
        case facts.UnitCorrected() | facts.UnitRepriced() | facts.UnitRemoved():
            return fact.card
        case facts.RequisitionBought(purchase=facts.RearmAndResupply() | facts.FreshRecruits()):
            return fact.card
    return None


def _new_facts(writer: Writer) -> list[facts.ForceFact]:
    """The staged facts about forces. An undo has none: it only puts back what was settled."""
    if writer.undoes:
        return []
    staged = [version.fact for version in writer.staged.values() if not version.void]
    return [fact for fact in staged if isinstance(fact, facts.ForceFact)]


def query_low_prices(writer: Writer, state: Crusade) -> bool:
    """Show the officer each new unit that a player prices below its datasheet. True if any.

    One that has been queried stays so, even once it has fought, until its price is made good.
    """
    new_facts = _new_facts(writer)
    # The prices in an import are its player's own, even when the officer approves it.
    is_by_a_player = not writer.role.is_officer or any(map(_approves_an_import, new_facts))
    force_by_card = _priced_cards(new_facts)
    if not (is_by_a_player and force_by_card):
        return False

    factions = dict(writer.campaign.forces.values_list("pk", "faction"))
    has_queried = False
    for card_id, force_id in force_by_card.items():
        card = state.forces[force_id].cards[card_id]
        before = writer.state.forces[force_id].cards.get(card_id)
        if card.has_fought and before and not before.below_datasheet:
            continue
        if shortfall := _shortfall(factions[force_id], card):
            writer.write(
                facts.PriceQueried(id=uuid4(), force=force_id, card=card_id, shortfall=shortfall)
            )
            has_queried = True
    return has_queried


def _approves_an_import(fact: facts.ForceFact) -> bool:
    if not (isinstance(fact, facts.Proposal) and fact.answer == "approved"):
        return False
    return not all(isinstance(part, facts.UnitRepriced) for part in fact.facts)


def _priced_cards(new_facts: Iterable[facts.ForceFact]) -> dict[UUID, UUID]:
    """The force of each card that these facts give a price."""
    force_by_card = {}
    for fact in new_facts:
        match fact:
            case facts.UnitAdded():
                force_by_card[fact.id] = fact.force
            case facts.UnitCorrected() | facts.UnitRepriced():
                force_by_card[fact.card] = fact.force
            case facts.RequisitionBought(card=UUID() as card_id):
                force_by_card[card_id] = fact.force
    return force_by_card


def _shortfall(faction: str, card: Card) -> int:
    due = None if card.removed else lowest_price(faction, card)
    if due is None:
        return 0
    if card.enhancement:
        due += enhancement_price(faction, card.enhancement)
    return max(0, due - card.points)


def digest_of(low_cards: Iterable[Card | CrusadeCard]) -> str:
    """Identifies some low prices, so that the officer settles only those that were shown."""
    prices = sorted((str(card.id), card.points, card.below_datasheet) for card in low_cards)
    return hashlib.sha256(repr(prices).encode()).hexdigest()


def settle_low_prices(
    *,
    actor: Actor,
    force: OrderOfBattle,
    accepted: bool,
    shown: str = "",
    options: WriteOptions = COMMIT,
) -> WriteResult[OrderOfBattle]:
    """Let the prices that are below their datasheets' stand, or raise them to those."""
    with writing_for(actor, force, options) as (writer, state):
        writer.role.require_officer()
        low_cards = [card for card in state.serving if card.below_datasheet]
        if not low_cards:
            raise Refused.outright(
                "already-settled", "Those prices have already been accepted or raised."
            )
        if shown and shown != digest_of(low_cards):
            raise Refused.outright(
                "preview-changed", "Those prices have just changed. Check them, then try again."
            )

        for card in low_cards:
            points = card.points if accepted else card.points + card.below_datasheet
            writer.write(
                facts.UnitRepriced(id=uuid4(), force=force.pk, card=card.id, points=points)
            )
        verdict = "Prices accepted" if accepted else "Raised to their datasheets’ prices"
        summary = f"{verdict} in {force}: {', '.join(card.name for card in low_cards)}"
        writer.summarise(summary)

        result = writer.commit().map(lambda rows: rows.forces[force.pk])
        if not (accepted or options.dry_run):
            notices.send(writer.role, force.seat_id, f"{summary}.")
        return result

"""What a unit costs, and which of a player's prices the officer has to see or approve."""

import hashlib
from collections.abc import Iterable, Iterator
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Crusade, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import proposals
from crusade.services.ledger import Writer, writing_for
from warledger import datasheets
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.people.services import notices
from warledger.rosters import Datasheet


def datasheet_price(faction: str, card: Card, models: int | None = None) -> int | None:
    """The datasheet's price for a unit, at its own size or another, without any Enhancement."""
    sheet = _datasheet(faction, card)
    return sheet.points_for(models or card.profile.models) if sheet else None


def _datasheet(faction: str, card: Card) -> Datasheet | None:
    """A player can retype their force's faction, so a veteran's own faction keywords decide."""
    name = card.profile.datasheet
    found = datasheets.find(name, faction) or datasheets.find(name)
    own = set(card.profile.faction_keywords)
    if not (card.has_fought and own):
        return found
    namesakes = filter(None, [found, *datasheets.named(name)])
    return next((sheet for sheet in namesakes if set(sheet.faction_keywords) == own), None)


def needs_officer(faction: str, card: Card, points: int, models: int | None = None) -> bool:
    """Whether a player's new total for a unit has to wait for the officer."""
    if not card.has_fought or points >= by_the_rules(faction, card, models):
        return False
    return datasheet_price(faction, card, models) != points - (
        card.enhancement.points if card.enhancement else 0
    )


def by_the_rules(faction: str, card: Card, models: int | None = None) -> int:
    """The unit's own price, plus the datasheet's difference for another size where it has one."""
    now = datasheet_price(faction, card)
    then = datasheet_price(faction, card, models)
    return card.points if now is None or then is None else max(0, card.points + then - now)


def ask_for(writer: Writer, force_id: UUID, card: Card, points: int) -> None:
    """Put a price before the officer, in the place of any that is waiting for the same unit."""
    for waiting in _asked_for(writer.state.forces[force_id], card.id):
        proposals.withdraw(writer, waiting)
    repriced = facts.UnitRepriced(id=uuid4(), force=force_id, card=card.id, points=points)
    summary = f"{card.name} at {points:,} points instead of {card.points:,}"
    proposals.propose(writer, force_id, [repriced], summary)


def _asked_for(force: Force, card_id: UUID) -> Iterator[facts.Proposal]:
    for waiting in force.proposals:
        match waiting.facts:
            case (facts.UnitRepriced() as repriced,) if repriced.card == card_id:
                yield waiting


def withdraw_overtaken(writer: Writer, state: Crusade) -> bool:
    """A waiting price would count from when it was asked for, and so not past a newer one."""
    overtaken = [
        waiting
        for fact in _new_facts(writer)
        if (card_id := _price_settled_by(fact))
        for waiting in _asked_for(state.forces[fact.force], card_id)
        if waiting.id not in writer.staged
    ]
    for waiting in overtaken:
        proposals.withdraw(writer, waiting, f"Withdrawn, as the unit changed: {waiting.summary}")
    return bool(overtaken)


def _price_settled_by(fact: facts.ForceFact) -> UUID | None:
    match fact:
        case facts.UnitCorrected() | facts.UnitRepriced() | facts.UnitRemoved():
            return fact.card
        case facts.RequisitionBought(purchase=facts.RearmAndResupply() | facts.FreshRecruits()):
            return fact.card
    return None


def _new_facts(writer: Writer) -> list[facts.ForceFact]:
    """None for an undo, which puts back what was settled."""
    written = (version.fact for version in writer.staged.values() if not version.void)
    return [] if writer.undoes else [f for f in written if isinstance(f, facts.ForceFact)]


def query_low_prices(writer: Writer, state: Crusade) -> bool:
    """Show the officer each new unit that a player has priced below its datasheet.

    One that has been queried stays so, even once it has fought, until its price is made good.
    """
    by_a_player = not writer.role.is_officer or any(map(_approves_a_record, _new_facts(writer)))
    priced = dict(_priced_cards(writer)) if by_a_player else {}
    if not priced:
        return False
    factions = dict(writer.campaign.forces.values_list("pk", "faction"))
    queries = []
    for card_id, force_id in priced.items():
        card = state.forces[force_id].cards[card_id]
        before = writer.state.forces[force_id].cards.get(card_id)
        if card.has_fought and before and not before.below_datasheet:
            continue
        if points := _shortfall(factions[force_id], card):
            query = facts.PriceQueried(id=uuid4(), force=force_id, card=card_id, shortfall=points)
            queries.append(query)
    for query in queries:
        writer.write(query)
    return bool(queries)


def _approves_a_record(fact: facts.ForceFact) -> bool:
    """The prices that come with an imported record are still its player's own."""
    if not (isinstance(fact, facts.Proposal) and fact.answer == "approved"):
        return False
    return not all(isinstance(part, facts.UnitRepriced) for part in fact.facts)


def _priced_cards(writer: Writer) -> Iterator[tuple[UUID, UUID]]:
    """Each card that the write gives a price, with its force."""
    for fact in _new_facts(writer):
        match fact:
            case facts.UnitAdded():
                yield fact.id, fact.force
            case facts.UnitCorrected() | facts.UnitRepriced():
                yield fact.card, fact.force
            case facts.RequisitionBought(card=UUID() as card_id):
                yield card_id, fact.force


def _shortfall(faction: str, card: Card) -> int:
    if card.removed or (due := datasheet_price(faction, card)) is None:
        return 0
    if card.enhancement:
        due += enhancement_price(faction, card.enhancement)
    return max(0, due - card.points)


def enhancement_price(faction: str, enhancement: facts.Enhancement) -> int:
    """Its list price, or for one that is not listed, what it was given."""
    name = enhancement.name
    found = datasheets.find_enhancement(name, faction) or datasheets.find_enhancement(name)
    return enhancement.points if found is None or found.points is None else found.points


def digest_of(low: Iterable[Card | CrusadeCard]) -> str:
    """What a desk's buttons carry, so that they settle only the prices that it showed."""
    shown = sorted((str(card.id), card.points, card.below_datasheet) for card in low)
    return hashlib.sha256(repr(shown).encode()).hexdigest()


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
        low = [card for card in state.serving if card.below_datasheet]
        if not low:
            raise Refused.outright("already-settled", "Those prices have already been settled.")
        if shown and shown != digest_of(low):
            raise Refused.outright("preview-changed", "Those prices have changed. Look again.")
        verdict = "Prices accepted" if accepted else "Raised to their datasheets’ prices"
        summary = f"{verdict} in {force}: {', '.join(card.name for card in low)}"
        for card in low:
            points = card.points if accepted else card.points + card.below_datasheet
            repriced = facts.UnitRepriced(id=uuid4(), force=force.pk, card=card.id, points=points)
            writer.write(repriced, summary if card is low[0] else "")
        outcome = writer.commit().map(lambda books: books.forces[force.pk])
        if not (accepted or options.dry_run):
            notices.send(writer.role, force.seat_id, f"{summary}.")
        return outcome

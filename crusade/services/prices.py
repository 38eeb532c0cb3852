"""What a unit costs, and which of a player's prices the officer has to see or approve."""

import hashlib
from collections.abc import Iterable, Iterator
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Crusade
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import proposals
from crusade.services.ledger import Writer, writing_for
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import COMMIT, Outcome, Terms
from warledger.campaigns.services import notices
from warledger.facts import Refused
from warledger.rosters import datasheets


def listed(faction: str, card: Card, models: int | None = None) -> int | None:
    """The datasheet's price for a unit, at its own size or another, without any Enhancement."""
    name = card.profile.datasheet
    sheet = datasheets.find(name, faction) or datasheets.find(name)
    # A player can retype their force's faction, and another's unit of this name may be cheaper.
    own = card.profile.faction_keywords
    if sheet is None or (card.battles_fought and own and set(own) != set(sheet.faction_keywords)):
        return None
    return sheet.points_for(models or card.profile.models)


def needs_officer(faction: str, card: Card, points: int, models: int | None = None) -> bool:
    """Whether a player's new total for a unit has to wait for the officer."""
    if not card.battles_fought or points >= by_the_rules(faction, card, models):
        return False
    return listed(faction, card, models) != points - (
        card.enhancement.points if card.enhancement else 0
    )


def by_the_rules(faction: str, card: Card, models: int | None = None) -> int:
    """The unit's own price, plus the datasheet's difference for another size where it has one."""
    now = listed(faction, card)
    then = listed(faction, card, models)
    return card.points if now is None or then is None else max(0, card.points + then - now)


def ask_for(writer: Writer, force_id: UUID, card: Card, points: int) -> None:
    """Put a price before the officer, in the place of any that is waiting for the same unit."""
    for waiting in writer.state.forces[force_id].proposals:
        match waiting.facts:
            case (facts.UnitRepriced(card=card.id),):
                proposals.withdraw(writer, waiting)
    repriced = facts.UnitRepriced(id=uuid4(), force=force_id, card=card.id, points=points)
    summary = f"{card.name} at {points:,} points instead of {card.points:,}"
    proposals.propose(writer, force_id, [repriced], summary)


def query_low_ones(writer: Writer, state: Crusade) -> bool:
    """Show the officer each new unit that this write of a player's leaves below its datasheet."""
    priced = {} if writer.role.is_officer else dict(_priced_cards(writer))
    if not priced:
        return False
    factions = dict(writer.campaign.forces.values_list("pk", "faction"))
    queries = [
        facts.PriceQueried(id=uuid4(), force=force_id, card=card_id, shortfall=shortfall)
        for card_id, force_id in priced.items()
        if (shortfall := _shortfall(factions[force_id], state.forces[force_id].cards[card_id]))
    ]
    for query in queries:
        writer.write(query)
    return bool(queries)


def _priced_cards(writer: Writer) -> Iterator[tuple[UUID, UUID]]:
    """Each card that the write gives a price, with its force. An undo puts back a settled one."""
    for version in () if writer.undoes else writer.staged.values():
        match version.fact:
            case _ if version.void:
                pass
            case facts.UnitAdded() as fact:
                yield fact.id, fact.force
            case facts.UnitCorrected() | facts.UnitRepriced() as fact:
                yield fact.card, fact.force
            case facts.RequisitionBought(card=UUID() as card_id) as fact:
                yield card_id, fact.force


def _shortfall(faction: str, card: Card) -> int:
    if card.battles_fought or card.removed or (due := listed(faction, card)) is None:
        return 0
    if card.enhancement:
        due += enhancement_price(faction, card.enhancement)
    return max(0, due - card.points)


def enhancement_price(faction: str, enhancement: facts.Enhancement) -> int:
    """Its list price, or for one that is not listed, what it was given."""
    found = datasheets.find_enhancement(enhancement.name, faction)
    return enhancement.points if found is None or found.points is None else found.points


def digest_of(low: Iterable[Card | CrusadeCard]) -> str:
    """What a desk's buttons carry, so that they settle only the prices that it showed."""
    shown = sorted((str(card.id), card.points, card.below_datasheet) for card in low)
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def settle_low_ones(
    *, actor: Actor, force: OrderOfBattle, accepted: bool, shown: str = "", terms: Terms = COMMIT
) -> Outcome[OrderOfBattle]:
    """Let the prices that are below their datasheets' stand, or raise them to those."""
    with writing_for(actor, force, terms) as (writer, state):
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
        outcome = writer.commit().of(lambda books: books.forces[force.pk])
        if not (accepted or terms.dry_run):
            notices.tell(writer.role, force.seat_id, f"{summary}.")
        return outcome

"""Which parts of an imported force count at once, and which wait for the officer's approval.

Army lists and spreadsheets both follow these rules.
"""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.services import proposals
from crusade.services.ledger import Writer


def stage_or_propose(
    writer: Writer, force_id: UUID, imported: Sequence[facts.Proposed], summary: str
) -> facts.Proposal | None:
    """Stage imported units and opening balances. Returns the proposal of those that must wait.

    An officer's all count at once. A player's units join as fresh ones while they fit the present
    Supply Limit. The other units wait, and so does every opening balance. Nothing is refused for
    supply: the desk shows a force that is over its limit.
    """
    if writer.role.is_officer:
        for fact in imported:
            writer.write(fact)
            writer.stage(replace(writer.staged[fact.id], waived=("over-supply",)))
        return None

    held_back = _stage_units_that_fit(writer, force_id, imported)
    return proposals.propose(writer, force_id, held_back, summary) if held_back else None


def _stage_units_that_fit(
    writer: Writer, force_id: UUID, imported: Sequence[facts.Proposed]
) -> list[facts.Proposed]:
    """Stage each unit that fits, priced without its Enhancement. Returns all that is left."""
    force = writer.state_after().forces[force_id]
    free_supply = max(0, force.supply_limit - force.supply_used)
    enhancement_points = {
        fact.card: fact.enhancement.points
        for fact in imported
        if isinstance(fact, facts.CardOpened) and fact.enhancement
    }
    held_back: list[facts.Proposed] = []
    for fact in imported:
        if not isinstance(fact, facts.UnitAdded):
            held_back.append(fact)
            continue
        full_price = fact.profile.points
        own_price = max(0, full_price - enhancement_points.get(fact.id, 0))
        if own_price > free_supply:
            held_back.append(fact)
            continue
        free_supply -= own_price
        profile = fact.profile.model_copy(update={"points": own_price})
        writer.write(fact.model_copy(update={"profile": profile, "lore": ""}))
        if full_price != own_price:
            held_back.append(
                facts.UnitRepriced(id=uuid4(), force=force_id, card=fact.id, points=full_price)
            )
    return held_back


def waiting_facts(force: Force) -> list[facts.Proposed]:
    """All that the force has already asked of the officer."""
    return [fact for proposal in force.proposals for fact in proposal.facts]


def has_asked_for_a_balance(force: Force) -> bool:
    return any(isinstance(fact, facts.ForceOpened) for fact in waiting_facts(force))


def expected_cards(force: Force) -> list[Card]:
    """The cards that serve, and a fresh card for each unit that waits to join."""
    waiting = [
        Card(fact.id, fact.name, fact.profile, force.rules)
        for fact in waiting_facts(force)
        if isinstance(fact, facts.UnitAdded)
    ]
    return [*force.serving, *waiting]

"""Units and records that come from outside the campaign, in an army list or a spreadsheet."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Card, Force
from crusade.services import proposals
from crusade.services.ledger import Writer


def arrive(
    writer: Writer, force_id: UUID, arriving: Sequence[facts.Proposed], summary: str
) -> facts.Proposal | None:
    """Stage a force's units and their records, and give the proposal that holds what must wait.

    An officer's all count at once. A player's units join as fresh ones, for as long as they fit the
    present Supply Limit, and the others wait with every record. Nothing is refused for supply: the
    desk shows a force that is over its limit.
    """
    if writer.role.is_officer:
        for fact in arriving:
            writer.write(fact)
            writer.stage(replace(writer.staged[fact.id], waived=("over-supply",)))
        return None

    force = writer.state_after().forces[force_id]
    free = force.supply_limit - force.supply_used
    enhancements = {
        fact.card: fact.enhancement.points
        for fact in arriving
        if isinstance(fact, facts.CardOpened) and fact.enhancement
    }
    held: list[facts.Proposed] = []
    for fact in arriving:
        if not isinstance(fact, facts.UnitAdded):
            held.append(fact)
            continue
        own_price = max(0, fact.profile.points - enhancements.get(fact.id, 0))
        if own_price > max(0, free):
            held.append(fact)
            continue
        free -= own_price
        profile = fact.profile.model_copy(update={"points": own_price})
        writer.write(fact.model_copy(update={"profile": profile, "lore": ""}))
        if (points := fact.profile.points) != own_price:
            held.append(facts.UnitRepriced(id=uuid4(), force=force_id, card=fact.id, points=points))
    return proposals.propose(writer, force_id, held, summary) if held else None


def waiting(force: Force) -> list[facts.Proposed]:
    """Everything of a force's that waits for the officer, so that it is not asked for twice."""
    return [fact for proposal in force.proposals for fact in proposal.facts]


def expected_cards(force: Force) -> list[Card]:
    """Those that serve, and a fresh one for each unit that waits to join."""
    added = (fact for fact in waiting(force) if isinstance(fact, facts.UnitAdded))
    return [*force.serving, *(Card(f.id, f.name, f.profile, force.rules) for f in added)]

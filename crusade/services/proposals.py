"""Standing comes from play or from the officer. A player's word for it waits at the desk."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services.ledger import Writer, writing_for
from warledger.access import Actor
from warledger.core.facts import Refused, Severity
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.people.services import notices

APPROVED = "Approved at the desk"


def propose(
    writer: Writer, force_id: UUID, proposed: Sequence[facts.Proposed], summary: str
) -> facts.Proposal | None:
    """Write an officer's facts at once. Hold a player's, and give the proposal that holds them."""
    if writer.role.is_officer:
        for fact in proposed:
            writer.write(fact)
        return None
    proposal = facts.Proposal(
        id=uuid4(),
        force=force_id,
        summary=summary,
        facts=tuple(proposed),
        differences=_differences(writer, proposed),
    )
    writer.write(proposal, f"Asked of the officer: {summary}")
    return proposal


def _differences(writer: Writer, proposed: Sequence[facts.Proposed]) -> tuple[str, ...]:
    """What the rules would object to, for the officer to weigh. What cannot be is refused now."""
    ids = {fact.id for fact in proposed}
    problems = [p for p in writer.state_after(*proposed).problems if p.fact in ids]
    if impossible := [p for p in problems if p.severity is Severity.IMPOSSIBLE]:
        raise Refused(impossible)
    return tuple(dict.fromkeys(p.message for p in problems if p.severity is not Severity.WARNING))


def withdraw(writer: Writer, proposal: facts.Proposal, summary: str = "") -> None:
    """For a proposal that something newer takes the place of."""
    writer.void(proposal.id, summary)


def answer(
    *,
    actor: Actor,
    force: OrderOfBattle,
    proposal_id: UUID,
    approved: bool,
    options: WriteOptions = COMMIT,
) -> WriteResult[OrderOfBattle]:
    """Approved facts count from where they were proposed, whatever the rules object to."""
    options = replace(options, override=APPROVED if approved else "")
    with writing_for(actor, force, options) as (writer, state):
        writer.role.require_officer()
        proposal = next((p for p in state.proposals if p.id == proposal_id), None)
        if proposal is None:
            raise Refused.outright("already-settled", "That has been settled or withdrawn.")
        verdict = "approved" if approved else "declined"
        writer.write(
            proposal.model_copy(update={"answer": verdict}),
            f"{verdict.capitalize()} for {force}: {proposal.summary}",
        )
        if approved:
            _write_its_facts(writer, proposal)
            _charge_for_enhancements(writer, proposal)
        outcome = writer.commit().map(lambda books: books.forces[force.pk])
        if approved and not options.dry_run:
            _keep_lore(proposal)
        if not options.dry_run:
            news = f"{writer.role.seat} {verdict} this: {proposal.summary}."
            notices.send(writer.role, force.seat_id, news)
        return outcome


def _write_its_facts(writer: Writer, proposal: facts.Proposal) -> None:
    """The officer has read where they differ from the rules, so that needs no second ruling."""
    for fact in proposal.facts:
        writer.write(fact, place=writer.versions[proposal.id].place)
    problems = writer.state_after().problems
    for fact in proposal.facts:
        flagged = {p.rule for p in problems if p.fact == fact.id and p.severity is Severity.FLAG}
        writer.stage(replace(writer.staged[fact.id], waived=tuple(flagged)))


def _charge_for_enhancements(writer: Writer, proposal: facts.Proposal) -> None:
    """A price that was set while a record waited does not include that record's Enhancement."""
    before = writer.state.forces[proposal.force].cards
    after = writer.state_after().forces[proposal.force].cards
    for fact in proposal.facts:
        if not (isinstance(fact, facts.CardOpened) and fact.enhancement and fact.card in before):
            continue
        card = before[fact.card]
        points = card.points if card.enhancement else card.points + fact.enhancement.points
        if not card.removed and after[card.id].points != points:
            writer.write(
                facts.UnitRepriced(id=uuid4(), force=proposal.force, card=card.id, points=points)
            )


def _keep_lore(proposal: facts.Proposal) -> None:
    added = (fact for fact in proposal.facts if isinstance(fact, facts.UnitAdded) and fact.lore)
    described = [CrusadeCard(pk=fact.id, lore=fact.lore) for fact in added]
    CrusadeCard.objects.bulk_update(described, ["lore"])

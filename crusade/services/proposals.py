"""Facts that a player may not write alone, such as imported XP, wait in a proposal.

A proposal changes no total. When the officer approves it, the facts that it holds are written.
"""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from crusade.engine import facts
from crusade.engine.state import Force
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
    """Stage an officer's facts as they are, and a player's inside a proposal, which is returned."""
    if writer.role.is_officer:
        for fact in proposed:
            writer.write(fact)
        return None
    proposal = facts.Proposal(
        id=uuid4(),
        force=force_id,
        summary=summary,
        facts=tuple(proposed),
        differences=_check_against_the_rules(writer, proposed),
    )
    writer.write(proposal, f"Asked of the officer: {summary}")
    return proposal


def _check_against_the_rules(writer: Writer, proposed: Sequence[facts.Proposed]) -> tuple[str, ...]:
    """Refuse what is impossible, and return the rules' other objections for the officer."""
    fact_ids = {fact.id for fact in proposed}
    state = writer.state_after(*proposed)
    problems = [problem for problem in state.problems if problem.fact in fact_ids]
    impossible = [problem for problem in problems if problem.severity is Severity.IMPOSSIBLE]
    if impossible:
        raise Refused(impossible)
    messages = [problem.message for problem in problems if problem.severity is not Severity.WARNING]
    return tuple(dict.fromkeys(messages))


def withdraw(writer: Writer, proposal: facts.Proposal, summary: str = "") -> None:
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
        proposal = _waiting_proposal(state, proposal_id)
        verdict = "approved" if approved else "declined"
        writer.write(
            proposal.model_copy(update={"answer": verdict}),
            f"{verdict.capitalize()} for {force}: {proposal.summary}",
        )
        if approved:
            _stage_its_facts(writer, proposal)
            _charge_for_enhancements(writer, proposal)
        result = writer.commit().map(lambda rows: rows.forces[force.pk])

        if not options.dry_run:
            if approved:
                _save_lore(proposal)
            news = f"{writer.role.seat} {verdict} this: {proposal.summary}."
            notices.send(writer.role, force.seat_id, news)
        return result


def _waiting_proposal(force: Force, proposal_id: UUID) -> facts.Proposal:
    for proposal in force.proposals:
        if proposal.id == proposal_id:
            return proposal
    raise Refused.outright(
        "already-settled", "That request has already been answered or withdrawn."
    )


def _stage_its_facts(writer: Writer, proposal: facts.Proposal) -> None:
    """Their flags are waived, because the officer read them before approving."""
    for fact in proposal.facts:
        writer.write(fact, place=writer.versions[proposal.id].place)
    problems = writer.state_after().problems
    flags = [problem for problem in problems if problem.severity is Severity.FLAG]
    for fact in proposal.facts:
        rules = {flag.rule for flag in flags if flag.fact == fact.id}
        writer.stage(replace(writer.staged[fact.id], waived=tuple(rules)))


def _charge_for_enhancements(writer: Writer, proposal: facts.Proposal) -> None:
    """A price that was set while the proposal waited lacks the Enhancement that it brings."""
    cards_before = writer.state.forces[proposal.force].cards
    cards_after = writer.state_after().forces[proposal.force].cards
    for fact in proposal.facts:
        if not (isinstance(fact, facts.CardOpened) and fact.enhancement):
            continue
        card = cards_before.get(fact.card)
        if card is None or card.removed:
            continue
        points = card.points if card.enhancement else card.points + fact.enhancement.points
        if cards_after[card.id].points != points:
            writer.write(
                facts.UnitRepriced(id=uuid4(), force=proposal.force, card=card.id, points=points)
            )


def _save_lore(proposal: facts.Proposal) -> None:
    cards = [
        CrusadeCard(pk=fact.id, lore=fact.lore)
        for fact in proposal.facts
        if isinstance(fact, facts.UnitAdded) and fact.lore
    ]
    CrusadeCard.objects.bulk_update(cards, ["lore"])

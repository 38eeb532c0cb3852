"""What a book's war asks of its alliances: a goal, an upgrade, or where a battle's points go."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied

from crusade.engine import facts
from crusade.engine.war.alliances import Asked, BookWar
from crusade.engine.war.board import Decision, Option
from crusade.models import War
from crusade.services.ledger import Writer
from crusade.services.war.ledger import book_war_in, row_in, writing_war
from crusade.services.war.secrecy import WarSecrecy
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


class Seen(NamedTuple):
    """A decision, as one reader may see it."""

    id: UUID
    decision: Decision
    is_made: bool
    # None while it is open, or secret from this reader.
    answer: Option | None


def id_of(campaign: Campaign, decision: Decision | facts.Decided) -> UUID:
    """A decision has the same id before it is made, and in the fact that makes it."""
    return uuid5(
        campaign.pk, f"{decision.phase} {decision.alliance} {decision.name} {decision.side}"
    )


def by_id(campaign: Campaign, war: BookWar) -> dict[UUID, Asked]:
    every = [asked for phase in war.phases for asked in phase.decisions]
    return {id_of(campaign, asked.decision): asked for asked in every}


def as_seen(secrecy: WarSecrecy, asked: Asked) -> Seen:
    decision, answer = asked
    is_hidden = decision.secret and secrecy.hides(decision.alliance, decision.phase)
    decision_id = id_of(secrecy.role.campaign, decision)
    return Seen(decision_id, decision, answer is not None, None if is_hidden else answer)


def is_own(secrecy: WarSecrecy, decision: Decision) -> bool:
    """A battle's decision is its own player's, and any other is for anyone in the alliance."""
    if decision.force:
        return decision.force in secrecy.own_teams
    return decision.alliance in secrecy.own_alliances


def may_make(secrecy: WarSecrecy, decision: Decision) -> bool:
    return secrecy.role.is_officer or is_own(secrecy, decision)


def open_to(secrecy: WarSecrecy) -> list[Decision]:
    """The open decisions that the reader may make."""
    if secrecy.war is None:
        return []
    return [decision for decision in secrecy.war.open_decisions if may_make(secrecy, decision)]


def make(
    *, actor: Actor, campaign: Campaign, choices: Mapping[UUID, str], options: WriteOptions = COMMIT
) -> WriteResult[War]:
    """`choices` are the ids of options, by the id of each decision.

    Only an officer changes a decision, or makes it late, and gives a reason.
    """
    with writing_war(actor, campaign, options) as writer:
        writer.role.require_seat()
        war = book_war_in(writer.state)
        secrecy = WarSecrecy.of(writer.role)
        asked_by_id = by_id(campaign, war)
        if not choices or not choices.keys() <= asked_by_id.keys():
            message = "The war does not ask that. Its battle may have been corrected."
            raise Refused.outright("unknown-decision", message, "choices")
        for decision_id, option_id in choices.items():
            asked = asked_by_id[decision_id]
            if not may_make(secrecy, asked.decision):
                raise PermissionDenied("That is for its own player or alliance to decide.")
            _require_open(writer, war, asked)
            _stage(writer, war, asked.decision, option_id)
        return writer.commit().map(row_in)


def _require_open(writer: Writer, war: BookWar, asked: Asked) -> None:
    is_late = war.phases[asked.decision.phase - 1].revealed
    if not (asked.answer or is_late):
        return
    if not writer.role.is_officer:
        message = "That has been decided." if asked.answer else "It is too late to decide that."
        raise Refused.outright("already-decided", f"{message} An officer can change it.")
    writer.require_correction()


def _stage(writer: Writer, war: BookWar, decision: Decision, option_id: str) -> None:
    option = decision.option(option_id)
    if option is None:
        allowed = ", ".join(option.id for option in decision.options)
        raise Refused.outright("not-on-offer", f"Choose one of {allowed}.", "option")
    earlier = war.answers.get(decision.key)
    fact = facts.Decided(
        id=earlier.id if earlier else uuid4(),
        phase=decision.phase,
        alliance=decision.alliance,
        name=decision.name,
        side=decision.side,
        option=option.id,
        secret=decision.secret,
    )
    answer = "a secret" if decision.secret else option.name
    summary = f"{war.rules.alliance[decision.alliance].name}: {decision.label} ({answer})"
    writer.write(fact, f"Corrected: {summary}" if earlier else summary)

"""An officer's change to an alliance's score."""

from dataclasses import replace
from uuid import uuid4

from crusade.engine import facts
from crusade.models import War
from crusade.services.war.ledger import book_war_in, row_in, writing_war
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult
from warledger.models import Campaign


def adjust(
    *,
    actor: Actor,
    campaign: Campaign,
    alliance: str,
    score: str,
    amount: int,
    reason: str,
    phase: int | None = None,
    options: WriteOptions = COMMIT,
) -> WriteResult[War]:
    """Change a score in this phase, or in an earlier one just before it was counted."""
    # The fact holds the reason, where it can be as secret as the score.
    with writing_war(actor, campaign, replace(options, reason="")) as writer:
        writer.role.require_officer()
        war = book_war_in(writer.state)
        adjusted = war.alliance(alliance)
        if adjusted is None:
            message = f"Choose one of {', '.join(war.declared.alliances)}."
            raise Refused.outright("unknown-alliance", message, "alliance")
        if score not in war.rules.score:
            message = f"Choose one of {', '.join(war.rules.score)}."
            raise Refused.outright("unknown-score", message, "score")
        if not amount:
            raise Refused.outright("empty-adjustment", "Give a change other than 0.", "amount")
        number = phase or war.phase.number
        if number > war.phase.number:
            raise Refused.outright("wrong-phase", f"Phase {number} has not begun.", "phase")

        ending = war.phases[number - 1].ending
        place = writer.place_before(ending.id) if ending else None
        is_secret = war.rules.score[score].secret and not war.phases[number - 1].revealed
        fact = facts.ScoreAdjusted(
            id=uuid4(),
            alliance=alliance,
            score=score,
            amount=amount,
            reason=reason,
            secret_in_phase=number if is_secret else None,
        )
        if is_secret:
            summary = f"{adjusted}: a secret score was adjusted in phase {number}"
        else:
            name = war.rules.score[score].name
            summary = f"{adjusted}: {amount:+} {name} in phase {number} ({reason})"
        writer.write(fact, summary, place)
        return writer.commit().map(row_in)

"""The war's part in voiding, undoing and flagging facts."""

from collections.abc import Sequence
from uuid import UUID

from crusade.engine import facts
from crusade.models import War
from crusade.services.ledger import Writer
from crusade.services.war.secrecy import WarSecrecy
from warledger.core.facts import Fact, Refused
from warledger.ledger.flags import Flag
from warledger.models import Campaign

# The facts that begin a phase, each with a chapter.
Milestone = facts.WarDeclared | facts.PhaseEnded
# The facts that a phase's count rests on, and that a player can write.
COUNTED = (facts.BattleFought, facts.PointsCounted, facts.Decided)


def flags(campaign: Campaign) -> list[Flag]:
    stored = War.objects.filter(campaign=campaign).values_list("flags", flat=True).first()
    return [
        Flag(fact=UUID(flag["fact"]), rule=flag["rule"], message=flag["message"], where="The war")
        for flag in stored or []
    ]


def require_own_doing(fact: Fact) -> None:
    """Nobody voids, restores or undoes what the app has written by itself."""
    if isinstance(fact, facts.ArchiveDownloaded):
        raise Refused.outright("on-the-record", "A download cannot be taken back.")
    if fact.is_worked_out:
        message = "This follows from other records. Correct what it follows from."
        raise Refused.outright("worked-out", message)


def require_no_early_reveal(writer: Writer, restored: Sequence[Fact]) -> None:
    """The preview of bringing back a void reveal or ending would show the secrets kept since."""
    if any(isinstance(fact, facts.SecretsRevealed | facts.PhaseEnded) for fact in restored):
        WarSecrecy.of(writer.role).require_all_known()


def require_not_fought_for(writer: Writer, undone: Sequence[Fact]) -> None:
    added = [fact.id for fact in undone if isinstance(fact, facts.TerritoryAdded)]
    if added and writer.campaign.battles.filter(territory__in=added, void=False).exists():
        message = "A battle has been fought for it since. Take it off the map instead."
        raise Refused.outright("built-upon", message)


def void_phase(writer: Writer, fact: Milestone) -> None:
    """The phase that it began goes with it, and so does that phase's chapter."""
    require_latest(writer, fact)
    if not writer.versions[fact.chapter].void:
        writer.void(fact.chapter)


def require_latest(writer: Writer, fact: Milestone) -> None:
    ended = fact.phase if isinstance(fact, facts.PhaseEnded) else 0
    if later := [other for other in writer.facts_of(facts.PhaseEnded) if other.phase > ended]:
        message = f"Phase {later[-1].phase} has ended since. Take that ending back first."
        raise Refused.outright("built-upon", message)


def require_uncounted(writer: Writer, undone: Sequence[Fact]) -> None:
    """A player cannot take back what a phase was counted on, or what a rival has answered."""
    for fact in undone:
        if isinstance(fact, Milestone):
            require_latest(writer, fact)
        if writer.role.is_officer or not isinstance(fact, COUNTED):
            continue
        place = writer.versions[fact.id].place
        if any(writer.versions[later.id].place > place for later in _closing(writer, fact)):
            message = "The war has moved on since. Ask for a correction instead."
            raise Refused.outright("built-upon", message)


def _closing(writer: Writer, fact: Fact) -> list[Fact]:
    closing: list[Fact] = [*writer.facts_of(facts.PhaseEnded)]
    if isinstance(fact, facts.Decided):
        closing += writer.facts_of(facts.SecretsRevealed)
        closing += [other for other in writer.facts_of(facts.Decided) if not other.secret]
    return closing

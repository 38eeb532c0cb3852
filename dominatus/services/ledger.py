"""The ledger as Dominatus opens it: always whole, because one result moves every Alliance."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from uuid import UUID

from django.http import Http404

from dominatus.engine.state import Dominatus, Phase
from dominatus.projection import DominatusProjection
from warledger.access import Actor
from warledger.ledger.games import GAMES
from warledger.ledger.reader import Ledger as GenericLedger
from warledger.ledger.writer import Writer as GenericWriter
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign
from warledger.people.services import notices

Ledger = GenericLedger[Dominatus, DominatusProjection]
Writer = GenericWriter[Dominatus, DominatusProjection]


def reading(campaign: Campaign) -> Ledger:
    return GenericLedger(GAMES["dominatus"], campaign)


def writing(
    actor: Actor, campaign_id: UUID, options: WriteOptions
) -> AbstractContextManager[Writer]:
    return GAMES["dominatus"].writing(campaign_id, actor, options)


@contextmanager
def as_warmaster(actor: Actor, campaign_id: UUID, options: WriteOptions) -> Iterator[Writer]:
    with writing(actor, campaign_id, options) as writer:
        writer.role.require_officer()
        yield writer


def phase_or_404(state: Dominatus, phase_id: UUID) -> Phase:
    if phase_id not in state.phases:
        raise Http404
    return state.phases[phase_id]


def notify(writer: Writer, seats: Iterable[UUID], news: str) -> None:
    if writer.options.dry_run:
        return
    for seat in seats:
        if seat not in writer.state.removed:
            notices.send(writer.role, seat, news)


def place_within(writer: Writer, phase: Phase) -> float:
    """The place for a new fact of a phase: after all of its others, and before its ending."""
    if phase.ended is None:
        return writer.end
    ending = writer.versions[phase.ended.id].place
    versions = (writer.versions | writer.staged).values()
    last = max(version.place for version in versions if version.place < ending)
    # Halving the gap each time would use up a float's digits within fifty late results.
    return last + (ending - last) / 100

"""The ledger, as Dominatus opens it: always whole, since one result moves every Alliance."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from uuid import UUID

from django.http import Http404

from dominatus.engine.state import Dominatus, Phase
from dominatus.projection import DominatusProjection
from warledger.access import Actor
from warledger.ledger.games import GAMES
from warledger.ledger.writer import Writer as GenericWriter
from warledger.ledger.writes import WriteOptions
from warledger.people.services import notices

Writer = GenericWriter[Dominatus, DominatusProjection]


def writing(
    actor: Actor, campaign_id: UUID, options: WriteOptions
) -> AbstractContextManager[Writer]:
    return GAMES["dominatus"].writing(campaign_id, actor, options)


@contextmanager
def as_warmaster(actor: Actor, campaign_id: UUID, options: WriteOptions) -> Iterator[Writer]:
    with writing(actor, campaign_id, options) as writer:
        writer.role.require_officer()
        yield writer


def phase_in(state: Dominatus, phase_id: UUID) -> Phase:
    if phase_id not in state.phases:
        raise Http404
    return state.phases[phase_id]


def notify(writer: Writer, seats: Iterable[UUID], news: str) -> None:
    """A dry run tells nobody."""
    if not writer.options.dry_run:
        for seat in seats:
            if seat not in writer.state.removed:
                notices.send(writer.role, seat, news)


def place_within(writer: Writer, phase: Phase) -> float:
    """Where a late fact goes: after all else in its phase, and before the phase's ending."""
    if phase.ended is None:
        return writer.end
    ending = writer.versions[phase.ended.id].place
    versions = (writer.versions | writer.staged).values()
    last = max(one.place for one in versions if one.place < ending)
    # Halving the gap each time would use up a float's digits within fifty late results.
    return last + (ending - last) / 100

"""The ledger, as Dominatus opens it: always whole, since one result moves every Alliance."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from uuid import UUID

from django.http import Http404

from dominatus.engine.state import Dominatus, Phase
from dominatus.projection import Board
from warledger.campaigns import ledger
from warledger.campaigns.access import Actor
from warledger.campaigns.games import GAMES
from warledger.campaigns.ledger import Terms
from warledger.campaigns.services import notices

Writer = ledger.Writer[Dominatus, Board]


def writing(actor: Actor, campaign_id: UUID, terms: Terms) -> AbstractContextManager[Writer]:
    return ledger.writing(GAMES["dominatus"], campaign_id, actor, terms, None)


@contextmanager
def as_warmaster(actor: Actor, campaign_id: UUID, terms: Terms) -> Iterator[Writer]:
    with writing(actor, campaign_id, terms) as writer:
        writer.role.require_officer()
        yield writer


def phase_in(state: Dominatus, phase_id: UUID) -> Phase:
    if phase_id not in state.phases:
        raise Http404
    return state.phases[phase_id]


def tell(writer: Writer, seats: Iterable[UUID], news: str) -> None:
    """A dry run tells nobody."""
    if not writer.terms.dry_run:
        for seat in seats:
            if seat not in writer.state.removed:
                notices.tell(writer.role, seat, news)


def place_within(writer: Writer, phase: Phase) -> float:
    """Where a late fact goes: after all else in its phase, and before the phase's ending."""
    if phase.ended is None:
        return writer.end
    ending = writer.versions[phase.ended.id].place
    versions = (writer.versions | writer.staged).values()
    last = max(one.place for one in versions if one.place < ending)
    # Halving the gap each time would use up a float's digits within fifty late results.
    return last + (ending - last) / 100

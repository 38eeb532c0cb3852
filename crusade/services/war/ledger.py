"""How the war's services open the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from crusade.engine.state import Crusade
from crusade.engine.war.alliances import BookWar
from crusade.engine.war.state import War
from crusade.models import War as WarRow
from crusade.models import war_of
from crusade.projection import CrusadeProjection
from crusade.services.ledger import Writer, writing
from crusade.subjects import THE_WAR
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.games import GAMES
from warledger.ledger.reader import Ledger
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign


@contextmanager
def writing_war(actor: Actor, campaign: Campaign, options: WriteOptions) -> Iterator[Writer]:
    """A write about the war alone. Its first reads every force, to learn their teams."""

    def subjects() -> list[UUID] | None:
        return [THE_WAR] if war_of(campaign) else None

    with writing(actor, campaign.pk, subjects, options) as writer:
        yield writer


def read_war(campaign: Campaign) -> War:
    """Folded on demand, for what the rows leave out: past phases, and the lines of each score."""
    return war_in(Ledger(GAMES["crusade"], campaign, [THE_WAR]).state)


def war_in(state: Crusade) -> War:
    assert state.war is not None, "This state was read without the war."
    return state.war


def book_war_in(state: Crusade) -> BookWar:
    book = war_in(state).book
    if book is None:
        raise Refused.outright("no-war", "This campaign has not begun its book’s war.")
    return book


def row_in(rows: CrusadeProjection) -> WarRow:
    assert rows.war is not None, "This write did not bear on the war."
    return rows.war.row

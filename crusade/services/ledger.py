"""The ledger, as Crusade's services open it: for some forces at a time."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from uuid import UUID

from django.http import Http404

from crusade.engine.state import Card, Crusade, Force
from crusade.models import OrderOfBattle
from crusade.projection import Books
from warledger.campaigns import ledger
from warledger.campaigns.access import Actor
from warledger.campaigns.games import GAMES
from warledger.campaigns.ledger import Terms
from warledger.facts import Refused

Writer = ledger.Writer[Crusade, Books]


def writing(
    actor: Actor, campaign_id: UUID, forces: list[UUID], terms: Terms
) -> AbstractContextManager[Writer]:
    return ledger.writing(GAMES["crusade"], campaign_id, actor, terms, forces)


@contextmanager
def writing_for(actor: Actor, force: OrderOfBattle, terms: Terms) -> Iterator[tuple[Writer, Force]]:
    """The ledger of one force that the actor may change, and that force as it now stands."""
    with writing(actor, force.campaign_id, [force.pk], terms) as writer:
        writer.role.require_acts_for(force.seat_id)
        yield writer, force_in(writer.state, force.pk)


def read(force: OrderOfBattle) -> Force:
    return force_in(ledger.Ledger(GAMES["crusade"], force.campaign, [force.pk]).state, force.pk)


def force_in(state: Crusade, force_id: UUID) -> Force:
    if force_id not in state.forces:
        raise Http404
    return state.forces[force_id]


def card_in(force: Force, card_id: UUID) -> Card:
    if card_id not in force.cards:
        raise Refused.outright("unknown-card", "That unit is not in this Order of Battle.")
    return force.cards[card_id]

"""The ledger, as Crusade's services open it: for some forces at a time."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any
from uuid import UUID

from django.http import Http404

from crusade.engine import histories
from crusade.engine.state import Card, Crusade, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.projection import CrusadeProjection
from warledger.access import Actor
from warledger.core.facts import Fact, Refused
from warledger.ledger.games import GAMES
from warledger.ledger.reader import Ledger
from warledger.ledger.writer import Writer as GenericWriter
from warledger.ledger.writes import WriteOptions

Writer = GenericWriter[Crusade, CrusadeProjection]


def writing(
    actor: Actor,
    campaign_id: UUID,
    forces: list[UUID] | Callable[[], list[UUID]] | None,
    options: WriteOptions,
) -> AbstractContextManager[Writer]:
    return GAMES["crusade"].writing(campaign_id, actor, options, forces)


@contextmanager
def writing_for(
    actor: Actor, force: OrderOfBattle, options: WriteOptions
) -> Iterator[tuple[Writer, Force]]:
    """The ledger of one force that the actor may change, and that force as the write finds it."""
    with writing(actor, force.campaign_id, [force.pk], options) as writer:
        writer.role.require_acts_for(force.seat_id)
        yield writer, force_in(writer.state_before(), force.pk)


def ledger_of(force: OrderOfBattle) -> Ledger[Crusade, CrusadeProjection]:
    return Ledger(GAMES["crusade"], force.campaign, [force.pk])


def read_force(force: OrderOfBattle, before: Fact | None = None) -> Force:
    """A force as it now stands, or as it stood before one of its facts."""
    book = ledger_of(force)
    if before is None:
        return force_in(book.state, force.pk)
    if before.id not in book.versions:
        raise Http404
    return force_in(book.state_before_fact(before.id), force.pk)


def force_in(state: Crusade, force_id: UUID) -> Force:
    if force_id not in state.forces:
        raise Http404
    return state.forces[force_id]


def card_in(force: Force, card_id: UUID) -> Card:
    if card_id not in force.cards:
        raise Refused.outright("unknown-card", "That unit is not in this Order of Battle.")
    return force.cards[card_id]


def history_of(card: CrusadeCard) -> list[dict[str, Any]]:
    """Not stored, or each battle would rewrite the whole past of every unit in it."""
    force = card.folded or read_force(card.force)
    return histories.of(force, card.pk) if card.pk in force.cards else []

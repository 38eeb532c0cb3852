"""How Crusade's services open the ledger. Each force folds alone, so they name those they need."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar, cast
from uuid import UUID

from django.http import Http404

from crusade.engine import facts, histories
from crusade.engine.state import Card, Crusade, Force
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.projection import CrusadeProjection
from warledger.access import Actor
from warledger.core.facts import Fact, Payload, Refused
from warledger.ledger.games import GAMES
from warledger.ledger.reader import Ledger
from warledger.ledger.writer import Writer as GenericWriter
from warledger.ledger.writes import WriteOptions

Writer = GenericWriter[Crusade, CrusadeProjection]
F = TypeVar("F", bound=Fact)


def writing(
    actor: Actor,
    campaign_id: UUID,
    forces: list[UUID] | Callable[[], list[UUID] | None] | None,
    options: WriteOptions,
) -> AbstractContextManager[Writer]:
    """A write about some forces, or with None about all. A function is called under the lock."""
    return GAMES["crusade"].writing(campaign_id, actor, options, forces)


@contextmanager
def writing_for(
    actor: Actor, force: OrderOfBattle, options: WriteOptions
) -> Iterator[tuple[Writer, Force]]:
    """A write about one force, which the actor must act for, and that force's state before it."""
    with writing(actor, force.campaign_id, [force.pk], options) as writer:
        writer.role.require_acts_for(force.seat_id)
        yield writer, force_in(writer.state_before(), force.pk)


def ledger_of(force: OrderOfBattle) -> Ledger[Crusade, CrusadeProjection]:
    return Ledger(GAMES["crusade"], force.campaign, [force.pk])


def read_force(force: OrderOfBattle, before: Fact | None = None) -> Force:
    """A force's state now, or just before one of its facts."""
    ledger = ledger_of(force)
    if before is None:
        return force_in(ledger.state, force.pk)
    if before.id not in ledger.versions:
        raise Http404
    return force_in(ledger.state_before_fact(before.id), force.pk)


def read_fact(kind: type[F], payload: Payload, format: int) -> F:
    """The fact of an entry whose kind is known, upgraded like any other."""
    return kind.model_validate(GAMES["crusade"].read(payload, format))


def read_any_fact(payload: Payload, format: int) -> facts.CrusadeFact:
    return cast(facts.CrusadeFact, GAMES["crusade"].read(payload, format))


def force_in(state: Crusade, force_id: UUID) -> Force:
    if force_id not in state.forces:
        raise Http404
    return state.forces[force_id]


def card_in(force: Force, card_id: UUID) -> Card:
    if card_id not in force.cards:
        raise Refused.outright("unknown-card", "That unit is not in this Order of Battle.")
    return force.cards[card_id]


def history_of(card: CrusadeCard) -> list[dict[str, Any]]:
    """Folded on demand. If it were stored, each battle would rewrite it for every unit."""
    force = card.folded or read_force(card.force)
    return histories.of(force, card.pk) if card.pk in force.cards else []

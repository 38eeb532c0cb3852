"""A player asks the officer to correct a record, and is told the answer."""

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.ledger.locks import locked
from warledger.ledger.records import Record
from warledger.models import CorrectionRequest
from warledger.people.services import notices


def ask(*, actor: Actor, record: Record, note: str) -> CorrectionRequest:
    with locked(record.campaign.pk) as campaign:
        seat = actor.role_in(campaign).require_seat()
        return campaign.correction_requests.create(seat=seat, fact=record.fact.id, note=note)


def close(*, actor: Actor, request: CorrectionRequest, answer: str = "") -> CorrectionRequest:
    with locked(request.campaign_id, even_frozen=True) as campaign:
        role = actor.role_in(campaign)
        role.require_officer()
        request.refresh_from_db()
        if request.closed:
            raise Refused.outright("already-settled", "That request has already been closed.")
        request.closed = True
        request.answer = answer
        request.save()
        said = f": “{answer}”" if answer else "."
        notices.send(role, request.seat_id, f"{role.seat} closed your request “{request}”{said}")
        return request

"""Who has come today."""

from typing import NamedTuple

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.event_day.services.day import as_officer, store
from warledger.ledger.locks import locked
from warledger.models import Campaign, Seat


class Attendance(NamedTuple):
    present: list[Seat]
    missing: list[Seat]


def attendance(campaign: Campaign) -> Attendance:
    seats = sorted(campaign.seats.filter(removed=False), key=lambda seat: seat.name.casefold())
    return Attendance(
        present=[seat for seat in seats if seat.is_checked_in],
        missing=[seat for seat in seats if not seat.is_checked_in],
    )


def set_open(*, actor: Actor, campaign: Campaign, is_open: bool) -> Campaign:
    """Check-in closes by itself at the end of the campaign's day. Closing it checks nobody out."""
    with as_officer(actor, campaign) as campaign:
        return store(campaign, check_in_opened=campaign.today() if is_open else None)


def set_checked_in(*, actor: Actor, seat: Seat, checked_in: bool) -> Seat:
    """A player checks in while check-in is open. An officer can check anyone in at any time."""
    role = actor.role_in(seat.campaign)
    role.require_acts_for(seat.pk)
    with locked(seat.campaign_id) as campaign:
        seat.refresh_from_db(fields=["removed"])
        if seat.removed:
            raise Refused.outright("seat-removed", f"{seat} has left the campaign.")
        if checked_in and not (role.is_officer or campaign.check_in_is_open):
            message = f"Check-in is closed. Ask the {campaign.officer_title} to check you in."
            raise Refused.outright("check-in-closed", message)
        seat.checked_in_on = campaign.today() if checked_in else None
        seat.save(update_fields=["checked_in_on"])
        return seat

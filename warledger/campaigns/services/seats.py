from django.db import transaction

from warledger.campaigns import links
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import locked
from warledger.campaigns.models import Account, Campaign, Seat
from warledger.campaigns.services import accounts
from warledger.facts import Refused


def add(*, actor: Actor, campaign: Campaign, name: str, username: str = "") -> Seat:
    """A new seat: an existing account's when one is named, otherwise open to an invitation."""
    with locked(campaign.pk):
        actor.role_in(campaign).require_officer()
        account = None
        if username:
            account = Account.objects.filter(username__iexact=username).first()
            if account is None:
                message = f"No account is called “{username}”. Leave it out to get a link to send."
                raise Refused.outright("unknown-account", message)
            _require_unseated(campaign, account)
        return Seat.objects.create(campaign=campaign, name=name, account=account)


def rename(*, actor: Actor, seat: Seat, name: str) -> Seat:
    actor.role_in(seat.campaign).require_acts_for(seat.pk)
    seat.name = name
    seat.save(update_fields=["name"])
    return seat


def renew_link(*, actor: Actor, seat: Seat) -> Seat:
    """Kill the seat's invitation link and make another."""
    with locked(seat.campaign_id):
        actor.role_in(seat.campaign).require_officer()
        seat.refresh_from_db()
        seat.link_version += 1
        seat.save(update_fields=["link_version"])
        return seat


def accept_invitation(*, account: Account, token: str) -> Seat:
    with locked(links.invited_seat(token).campaign_id):
        seat = links.invited_seat(token)
        if seat.account_id == account.pk:
            return seat
        if seat.account_id:
            raise Refused.outright("seat-taken", "Someone has already accepted this invitation.")
        _require_unseated(seat.campaign, account)
        seat.account = account
        seat.save(update_fields=["account"])
        return seat


@transaction.atomic
def register_by_invitation(*, account: Account, token: str) -> Seat:
    return accept_invitation(account=accounts.register(account=account), token=token)


def _require_unseated(campaign: Campaign, account: Account) -> None:
    if campaign.seats.filter(account=account).exists():
        message = f"{account.username} already has a seat in this campaign."
        raise Refused.outright("already-seated", message)

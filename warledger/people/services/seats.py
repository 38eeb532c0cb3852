from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.core.names import name_key
from warledger.ledger.games import game_of
from warledger.ledger.locks import locked
from warledger.models import Account, Campaign, Seat
from warledger.people import links
from warledger.people.services import accounts

MOST_AT_ONCE = 500


def add(*, actor: Actor, campaign: Campaign, name: str, username: str = "", **details: Any) -> Seat:
    """A new seat: an existing account's when one is named, otherwise open to an invitation."""
    with locked(campaign.pk):
        actor.role_in(campaign).require_officer()
        require_free_name(campaign.seats.filter(removed=False), name)
        account = None
        if username:
            account = Account.objects.filter(username__iexact=username).first()
            if account is None:
                message = f"No account is called “{username}”. Leave it out to get a link to send."
                raise Refused.outright("unknown-account", message)
            require_unseated(campaign, account)
            campaign.claims.filter(account=account).delete()
        seat = Seat.objects.create(campaign=campaign, name=name, account=account)
        if details:
            game_of(campaign).enlist(actor, seat, details)
        return seat


def add_many(*, actor: Actor, campaign: Campaign, names: Iterable[str]) -> list[Seat]:
    """A seat for each name that has none yet, so that pasting a list twice adds nothing."""
    with locked(campaign.pk):
        actor.role_in(campaign).require_officer()
        taken = {name_key(seat.name) for seat in campaign.seats.filter(removed=False)}
        added = []
        for name in names:
            if name_key(name) not in taken:
                taken.add(name_key(name))
                added.append(campaign.seats.create(name=name))
        return added


def appoint(*, actor: Actor, seat: Seat, is_officer: bool) -> Seat:
    with _managing(actor, seat) as role:
        role.require_chief()
        if seat.is_chief:
            raise Refused.outright("last-officer", "Hand the campaign over first.")
        _require_account(seat)
        seat.is_officer = is_officer
        seat.save()
        return seat


def hand_over(*, actor: Actor, seat: Seat) -> Seat:
    """Make another player the chief. The one who hands over stays on as a deputy."""
    with _managing(actor, seat) as role:
        role.require_chief()
        _require_account(seat)
        role.campaign.seats.update(is_chief=False)
        seat.is_officer = seat.is_chief = True
        seat.save()
        return seat


def release(*, actor: Actor, seat: Seat, removed: bool) -> Seat:
    """Part a seat from its account and its link. Its records stay, whether or not it is removed."""
    with _managing(actor, seat) as role:
        if seat.is_chief:
            raise Refused.outright("last-officer", "Hand the campaign over first.")
        if seat.is_officer and not role.holds(seat.pk):
            role.require_chief()
        if seat.removed and not removed:
            require_free_name(role.campaign.seats.filter(removed=False), seat.name)
        seat.account = None
        seat.is_officer = False
        seat.removed = removed
        _kill_link(seat)
        seat.notices.all().delete()
        seat.claims.update(declined=True, seat=None)
        return seat


@contextmanager
def _managing(actor: Actor, seat: Seat) -> Iterator[Role]:
    with locked(seat.campaign_id, even_frozen=True) as campaign:
        role = actor.role_in(campaign)
        role.require_acts_for(seat.pk)
        seat.refresh_from_db()
        yield role


def _require_account(seat: Seat) -> None:
    if seat.account_id is None:
        raise Refused.outright("account-needed", f"{seat} needs an account to be an officer.")


def rename(*, actor: Actor, seat: Seat, name: str) -> Seat:
    with _managing(actor, seat) as role:
        if name_key(name) != name_key(seat.name):
            # Removed seats too: the log still shows their names.
            require_free_name(role.campaign.seats.all(), name)
        seat.name = name
        seat.save(update_fields=["name"])
        game_of(role.campaign).seat_renamed(role.campaign)
        return seat


def named(seats: Iterable[Seat], name: str) -> list[Seat]:
    return [seat for seat in seats if name_key(seat.name) == name_key(name)]


def require_free_name(seats: Iterable[Seat], name: str) -> None:
    if taken := named(seats, name):
        message = f"There is already a seat called {taken[0]}. Give another name."
        raise Refused.outright("name-taken", message, "name")


def renew_link(*, actor: Actor, seat: Seat) -> Seat:
    """Kill the seat's link, shutting out every browser that opened it, and make another."""
    with _managing(actor, seat) as role:
        role.require_officer()
        _kill_link(seat)
        return seat


def _kill_link(seat: Seat) -> None:
    seat.link_version += 1
    seat.link_opened = None
    seat.save()


def note_link_in_use(seats: QuerySet[Seat]) -> None:
    seats.update(link_opened=timezone.now())


def accept_invitation(*, account: Account, token: str) -> Seat:
    with locked(links.invited_seat(token).campaign_id):
        seat = links.invited_seat(token)
        if seat.account_id == account.pk:
            return seat
        return occupy(seat, account)


def occupy(seat: Seat, account: Account) -> Seat:
    """Give an open seat, with its history, to an account. Call it under the lock."""
    if seat.account_id or seat.removed:
        raise Refused.outright("seat-taken", f"The seat of {seat} has been taken or removed.")
    require_unseated(seat.campaign, account)
    seat.account = account
    seat.save()
    seat.campaign.claims.filter(account=account).delete()
    seat.claims.update(declined=True, seat=None)
    return seat


@transaction.atomic
def register_by_invitation(*, account: Account, token: str) -> Seat:
    return accept_invitation(account=accounts.register(account=account), token=token)


def require_unseated(campaign: Campaign, account: Account) -> None:
    if campaign.seats.filter(account=account).exists():
        message = f"{account.username} already has a seat in this campaign."
        raise Refused.outright("already-seated", message)

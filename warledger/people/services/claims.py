"""The join link for a club's chat. Whoever follows it asks for a seat, and an officer decides."""

from datetime import datetime

from django.utils import timezone

from warledger.access import Actor
from warledger.core.facts import Problem, Refused
from warledger.ledger.locks import locked
from warledger.models import Campaign, Claim, Seat
from warledger.people import links
from warledger.people.services import seats

ALREADY_SETTLED = "That claim has already been answered or withdrawn."


def join_link(*, actor: Actor, campaign: Campaign) -> str:
    actor.role_in(campaign).require_officer()
    actor.require_full_access("a join link")
    return links.join_link(campaign)


def renew_join_link(*, actor: Actor, campaign: Campaign) -> None:
    with locked(campaign.pk, even_frozen=True) as campaign:
        actor.role_in(campaign).require_officer()
        campaign.join_link_version += 1
        campaign.save(update_fields=["join_link_version"])


def ask(*, actor: Actor, token: str, name: str) -> Claim:
    """Claim the open seat with this name, or else ask for a new one. A later claim replaces it."""
    account = actor.require_account()
    with locked(links.campaign_to_join(token).pk) as campaign:
        seats.require_unseated(campaign, account)
        named = seats.named(campaign.seats.filter(removed=False), name)
        seat = next((seat for seat in named if seat.account_id is None), None)
        if named and seat is None:
            raise Refused.outright(
                "seat-taken", f"Someone already plays as {named[0]}. Give another name."
            )
        # With a new id, so that a desk which still shows the old claim cannot approve this one.
        campaign.claims.filter(account=account).delete()
        return campaign.claims.create(account=account, seat=seat, name=name)


def who_is_shut_out(claim: Claim) -> str:
    """A warning for the officer: a private link stops working when an account takes its seat."""
    used = _link_last_used(claim.seat) if claim.seat else None
    if used is None:
        return ""
    day = timezone.localdate(used, claim.campaign.zone)
    return (
        f"Someone plays as {claim.seat} by private link, last used on {day.day} {day:%B %Y}. "
        f"Unless that is {claim.account}, approving locks them out."
    )


def _link_last_used(seat: Seat) -> datetime | None:
    if seat.link_opened or seat.link_version:
        return seat.link_opened
    # The seat has only ever had this link and no account, so its entries were made by the link.
    return seat.entries.values_list("at", flat=True).last()


def approve(*, actor: Actor, claim: Claim, override: str = "") -> Seat:
    with locked(claim.campaign_id) as campaign:
        actor.role_in(campaign).require_officer()
        claim = _still_open(claim)
        warning = who_is_shut_out(claim)
        if warning and not override:
            raise Refused([Problem("seat-in-use", warning)])
        seat = claim.seat or seats.add(actor=actor, campaign=campaign, name=claim.name)
        return seats.occupy(seat, claim.account)


def decline(*, actor: Actor, claim: Claim) -> None:
    """The claim stays on its account's home page, to say so."""
    with locked(claim.campaign_id, even_frozen=True) as campaign:
        actor.role_in(campaign).require_officer()
        campaign.claims.filter(pk=_still_open(claim).pk).update(declined=True)


def withdraw(*, actor: Actor, claim: Claim) -> None:
    actor.require_account().claims.filter(pk=claim.pk).delete()


def _still_open(claim: Claim) -> Claim:
    found = Claim.objects.filter(pk=claim.pk, declined=False).first()
    if found is None:
        raise Refused.outright("already-settled", ALREADY_SETTLED)
    return found

"""The join link for a club's chat. Whoever follows it asks for a seat, and an officer decides."""

from django.shortcuts import get_object_or_404

from warledger.campaigns import links
from warledger.campaigns.access import Actor
from warledger.campaigns.ledger import locked
from warledger.campaigns.models import Campaign, Claim, Seat
from warledger.campaigns.services import seats
from warledger.facts import Refused


def join_link(*, actor: Actor, campaign: Campaign) -> str:
    actor.role_in(campaign).require_officer()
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
        named = [
            s for s in campaign.seats.filter(removed=False) if s.name.casefold() == name.casefold()
        ]
        seat = next((seat for seat in named if seat.account_id is None), None)
        if named and seat is None:
            raise Refused.outright(
                "seat-taken", f"Someone already plays as {named[0]}. Give another name."
            )
        return campaign.claims.update_or_create(
            account=account, defaults={"seat": seat, "name": name}
        )[0]


def approve(*, actor: Actor, claim: Claim) -> Seat:
    with locked(claim.campaign_id) as campaign:
        actor.role_in(campaign).require_officer()
        claim = get_object_or_404(Claim, pk=claim.pk)
        return seats.occupy(claim.seat or campaign.seats.create(name=claim.name), claim.account)


def decline(*, actor: Actor, claim: Claim) -> None:
    actor.role_in(claim.campaign).require_officer()
    claim.delete()

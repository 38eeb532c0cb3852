"""Secret links. Each is signed from an id and a counter, so it can be shown again or revoked."""

from django.contrib.auth.tokens import default_token_generator
from django.core.signing import BadSignature, Signer
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from warledger.models import Account, Campaign, Seat


def first_account_link() -> str:
    return reverse("first-account", args=[sign("first-account", "host")])


def check_first_account(token: str) -> None:
    unsign("first-account", token)
    if Account.objects.exists():
        raise Http404


def invitation_link(seat: Seat) -> str:
    return reverse("invitation", args=[sign("invitation", f"{seat.pk.hex}.{seat.link_version}")])


def invited_seat(token: str) -> Seat:
    seat_id, version = unsign("invitation", token).split(".")
    seats = Seat.objects.select_related("campaign")
    return get_object_or_404(seats, pk=seat_id, link_version=int(version), removed=False)


def join_link(campaign: Campaign) -> str:
    return reverse("join", args=[sign("join", f"{campaign.pk.hex}.{campaign.join_link_version}")])


def campaign_to_join(token: str) -> Campaign:
    campaign_id, version = unsign("join", token).split(".")
    return get_object_or_404(Campaign, pk=campaign_id, join_link_version=int(version))


def password_reset_link(account: Account) -> str:
    """Django's own: it dies when it is used, when its owner signs in, or after three days."""
    who = urlsafe_base64_encode(str(account.pk).encode())
    return reverse("password-reset", args=[who, default_token_generator.make_token(account)])


def token_of(link: str) -> str:
    return link.rstrip("/").rpartition("/")[2]


def sign(purpose: str, value: str) -> str:
    return Signer(salt=purpose, sep="~").sign(value)


def unsign(purpose: str, token: str) -> str:
    try:
        return Signer(salt=purpose, sep="~").unsign(token)
    except BadSignature:
        raise Http404 from None

from django.conf import settings
from django.db import transaction
from django.db.models import F
from knox.models import AuthToken

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.models import Account, ApiToken, Installation, Receipt, Seat
from warledger.people import links


def lock_installation() -> Installation:
    return Installation.objects.select_for_update().get_or_create(pk=1)[0]


def signup_is_open() -> bool:
    """Never before the host has an account, or a stranger could become the host."""
    return settings.OPEN_SIGNUP and Account.objects.exists()


@transaction.atomic
def register(*, account: Account, as_host: bool = False) -> Account:
    """Save a new account. The first one is the host, and takes over the sample campaigns."""
    lock_installation()
    first = not Account.objects.exists()
    if as_host and not first:
        raise Refused.outright("host-exists", "This site already has its first account.")
    if Account.objects.filter(username__iexact=account.username).exists():
        raise Refused.outright("name-taken", "That user name is taken.")
    if first:
        account.is_host = account.may_create_campaigns = True
    account.save()
    give_samples_to_host()
    return account


def give_samples_to_host() -> None:
    if host := Account.objects.filter(is_host=True).first():
        officers = Seat.objects.filter(campaign__is_sample=True, is_officer=True, account=None)
        officers.exclude(campaign__seats__account=host).update(account=host)


def allow_campaigns(*, actor: Actor, account: Account, allowed: bool) -> Account:
    actor.require_host()
    account.may_create_campaigns = allowed or account.is_host
    account.save(update_fields=["may_create_campaigns"])
    return account


def password_reset_link(*, actor: Actor, account: Account) -> str:
    actor.require_host()
    actor.require_full_access("a password link")
    return links.password_reset_link(account)


@transaction.atomic
def delete(*, actor: Actor, password: str) -> None:
    """Delete one's own account. Its seats stay, with their records, for others to claim."""
    account = actor.require_account()
    if not account.check_password(password):
        raise Refused.outright("wrong-password", "That is not your password.")
    if account.is_host:
        raise Refused.outright(
            "host-account", "The host’s account runs this site, so it cannot be deleted."
        )
    chief_of = list(account.seats.filter(is_chief=True).values_list("campaign__name", flat=True))
    if chief_of:
        message = f"Hand over or delete these first: {', '.join(chief_of)}."
        raise Refused.outright("last-officer", message)
    account.seats.update(is_officer=False, link_version=F("link_version") + 1)
    Receipt.objects.filter(actor=actor.key).delete()
    account.delete()


@transaction.atomic
def create_token(*, actor: Actor, name: str, read_only: bool = False) -> tuple[ApiToken, str]:
    """A new API token, with its text. Only a hash is stored, so the text is given only here."""
    account = actor.require_account()
    secret, text = AuthToken.objects.create(account)
    token = ApiToken.objects.create(account=account, secret=secret, name=name, read_only=read_only)
    return token, text


def revoke_token(*, token: ApiToken) -> None:
    token.secret.delete()

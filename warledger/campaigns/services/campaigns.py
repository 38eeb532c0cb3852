from typing import Any

from django.db import transaction

from warledger.campaigns.access import Actor
from warledger.campaigns.games import GAMES, Summons
from warledger.campaigns.ledger import locked
from warledger.campaigns.models import Account, Campaign, Seat
from warledger.campaigns.services import accounts, descriptions


def start(*, actor: Actor, name: str, system: str, **settings: Any) -> Campaign:
    account = actor.require_campaign_creator()
    return _start(account, account.username, name=name, system=system, **settings).campaign


def start_sample(*, name: str, system: str, briefing: str) -> Seat:
    """A published campaign for a game to play its sample in. Gives the officer's seat."""
    settings = {"briefing": briefing, "published": True, "is_sample": True}
    return _start(None, "Sample officer", name=name, system=system, **settings)


@transaction.atomic
def _start(account: Account | None, officer: str, *, system: str, **settings: Any) -> Seat:
    rules = GAMES[system].default_rules()
    campaign = Campaign.objects.create(system=system, rules=rules, **settings)
    return Seat.objects.create(campaign=campaign, account=account, name=officer, is_officer=True)


def edit(*, actor: Actor, campaign: Campaign, version: int | None, **changes: Any) -> Campaign:
    with locked(campaign.pk):
        actor.role_in(campaign).require_officer()
        return descriptions.edit(campaign, version, changes)


def delete(*, actor: Actor, campaign: Campaign) -> None:
    with locked(campaign.pk):
        actor.role_in(campaign).require_officer()
        campaign.delete()


@transaction.atomic
def load_samples() -> None:
    """Play each game's sample, once for the installation: a deleted sample stays deleted."""
    installation = accounts.lock_installation()
    if not installation.sample_loaded:
        for game in GAMES.values():
            game.load_sample()
        accounts.give_samples_to_host()
        installation.sample_loaded = True
        installation.save()


def waiting_on(seats: list[Seat]) -> list[Summons]:
    return [
        summons
        for game in GAMES.values()
        if (own := [seat for seat in seats if seat.campaign.system == game.slug])
        for summons in game.waiting_on(own)
    ]

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, Q

from warledger.access import Actor, Role
from warledger.campaigns.services import descriptions
from warledger.core.facts import Refused
from warledger.ledger.games import GAMES, game_of
from warledger.ledger.locks import locked
from warledger.models import Account, Campaign, Seat
from warledger.models.event_day import with_only_tables
from warledger.pictures import services as pictures


@transaction.atomic
def start(
    *,
    actor: Actor,
    name: str,
    system: str,
    book: str | None = None,
    codexes: bool = False,
    **settings: Any,
) -> Campaign:
    account = actor.require_campaign_creator()
    _check_time_zone(settings.get("time_zone", ""))
    campaign = _start(account, account.username, name=name, system=system, **settings).campaign
    if book or codexes:
        GAMES[system].choose_packs(actor, campaign, book or "", codexes)
        campaign.refresh_from_db()
    return campaign


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())


def _check_time_zone(name: str) -> None:
    if name and name not in time_zones():
        message = f"No time zone is called “{name}”. Give one like America/New_York."
        raise Refused.outright("unknown-time-zone", message, "time_zone")


def start_sample(*, name: str, system: str) -> Seat:
    """A published campaign for a game to play its sample in. Gives the officer's seat."""
    return _start(None, "Sample officer", name=name, system=system, published=True, is_sample=True)


@transaction.atomic
def _start(account: Account | None, officer: str, *, system: str, **settings: Any) -> Seat:
    campaign = Campaign(system=system, **settings)
    campaign.rules = GAMES[system].default_rules()
    campaign.save(force_insert=True)
    return Seat.objects.create(
        campaign=campaign, account=account, name=officer, is_officer=True, is_chief=True
    )


def edit(*, actor: Actor, campaign: Campaign, version: int | None, **changes: Any) -> Campaign:
    with locked(campaign.pk, even_frozen=True):
        actor.role_in(campaign).require_officer()
        _check_time_zone(changes.get("time_zone", ""))
        if changes.get("shared_links") is False:
            _kill_shared_links(campaign)
        return descriptions.edit(campaign, version, changes)


def _kill_shared_links(campaign: Campaign) -> None:
    """They stay dead if sharing is allowed again."""
    sharing = Campaign.objects.filter(pk=campaign.pk, shared_links=True)
    sharing.update(shared_links_version=F("shared_links_version") + 1)


def delete(*, actor: Actor, campaign: Campaign) -> None:
    with locked(campaign.pk, even_frozen=True):
        actor.role_in(campaign).require_chief()
        # Left to the cascade, every entry would be read first, because it protects its seat.
        campaign.entries.all().delete()
        campaign.delete()


def require_may_continue(role: Role) -> None:
    """A deputy may start the next season if either they or the chief may create campaigns."""
    role.require_officer()
    officers = role.campaign.seats.filter(Q(is_chief=True) | Q(pk=role.require_seat().pk))
    if not officers.filter(account__may_create_campaigns=True).exists():
        raise PermissionDenied("The host has not allowed your account to start campaigns.")


def next_season(
    *, actor: Actor, campaign: Campaign, name: str, carry_over: bool = False, override: str = ""
) -> Campaign:
    """A new campaign with the same rules, seats and roles. This one stays as it is."""
    with locked(campaign.pk, even_frozen=True) as old:
        require_may_continue(actor.role_in(old))
        if carry_over:
            refusal = Refused(game_of(old).lost_by_carrying_over(old))
            if refusal.problems and not (override and refusal.overridable):
                raise refusal
        new = Campaign.objects.create(
            name=name,
            system=old.system,
            rules_copy=old.rules_copy,
            briefing=old.briefing,
            app_dice_only=old.app_dice_only,
            time_zone=old.time_zone,
            stored_event_day=with_only_tables(old.event_day.tables),
        )
        seats = {
            seat.pk: new.seats.create(
                name=seat.name,
                account_id=seat.account_id,
                is_officer=seat.is_officer,
                is_chief=seat.is_chief,
            )
            for seat in old.seats.filter(removed=False)
        }
        pictures.carry_over(old, new, {old.pk: new.pk})
        game_of(old).next_season(actor, old, new, seats, carry_over)
        new.refresh_from_db()
        return new

"""The round clock. Only the server's time counts."""

from datetime import timedelta

from django.utils import timezone

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.event_day.services.day import as_officer, store
from warledger.models import Campaign
from warledger.models.event_day import Clock

# Pages show the hours as one digit.
MOST_MINUTES = 9 * 60


def start(*, actor: Actor, campaign: Campaign, minutes: int, label: str = "") -> Campaign:
    with as_officer(actor, campaign) as campaign:
        clock = campaign.event_day.clock
        if clock and clock.seconds_left:
            message = f"The clock has {clock.time_left} left. Stop it before you start another."
            raise Refused.outright("clock-started", message)
        ends = timezone.now() + timedelta(minutes=minutes)
        return store(campaign, last_clock=Clock(label=label, ends=ends))


def pause(*, actor: Actor, campaign: Campaign) -> Campaign:
    with as_officer(actor, campaign) as campaign:
        clock = _require_clock(campaign)
        return _set(campaign, clock, clock.seconds_left, running=False)


def resume(*, actor: Actor, campaign: Campaign) -> Campaign:
    with as_officer(actor, campaign) as campaign:
        clock = _require_clock(campaign)
        return _set(campaign, clock, clock.seconds_left, running=True)


def add_time(*, actor: Actor, campaign: Campaign, minutes: int) -> Campaign:
    """Negative minutes take time off. A clock that has run out starts again from zero."""
    with as_officer(actor, campaign) as campaign:
        clock = _require_clock(campaign)
        seconds = max(0, clock.seconds_left + minutes * 60)
        if seconds > MOST_MINUTES * 60:
            message = f"The clock holds at most {MOST_MINUTES} minutes."
            raise Refused.outright("clock-full", message, "minutes")
        return _set(campaign, clock, seconds, running=clock.running)


def stop(*, actor: Actor, campaign: Campaign) -> Campaign:
    with as_officer(actor, campaign) as campaign:
        return store(campaign, last_clock=None)


def _require_clock(campaign: Campaign) -> Clock:
    if clock := campaign.event_day.clock:
        return clock
    raise Refused.outright("no-clock", "The clock has been stopped, or was never started.")


def _set(campaign: Campaign, clock: Clock, seconds: int, *, running: bool) -> Campaign:
    now = timezone.now()
    ends = now + timedelta(seconds=seconds)
    paused_at = None if running else now
    return store(campaign, last_clock=Clock(label=clock.label, ends=ends, paused_at=paused_at))

"""What an officer tells the whole room."""

from uuid import UUID, uuid4

from django.utils import timezone

from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.event_day.services.day import as_officer, store
from warledger.models import Campaign
from warledger.models.event_day import Announcement

MOST_AT_ONCE = 5
LENGTH = 280


def post(*, actor: Actor, campaign: Campaign, text: str) -> Announcement:
    with as_officer(actor, campaign) as campaign:
        standing = campaign.event_day.announcements
        if len(standing) >= MOST_AT_ONCE:
            message = f"At most {MOST_AT_ONCE} announcements show at once. Withdraw one first."
            raise Refused.outright("too-many-announcements", message)
        announcement = Announcement(id=uuid4(), text=text, posted=timezone.now())
        store(campaign, announcements=(announcement, *standing))
        return announcement


def withdraw(*, actor: Actor, campaign: Campaign, announcement_id: UUID) -> None:
    """Withdrawing one that has gone does nothing."""
    with as_officer(actor, campaign) as campaign:
        standing = campaign.event_day.announcements
        others = tuple(each for each in standing if each.id != announcement_id)
        store(campaign, announcements=others)

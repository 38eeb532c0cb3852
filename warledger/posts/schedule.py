"""Which posts may be sent at this moment.

A time further ahead than any wait can reach was written before the clock was set back, so it counts
as past.
"""

from datetime import UTC, datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from warledger.models import Post, Webhook

LONGEST_WAIT_SECONDS = 3600
# Each is beyond the longest of its kind, with room for servers whose clocks disagree a little.
BEYOND_ANY_WAIT = timedelta(seconds=LONGEST_WAIT_SECONDS + 60)
BEYOND_ANY_LEASE = timedelta(minutes=2)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def free_webhooks() -> QuerySet[Webhook]:
    now = timezone.now()
    stale_wait = Q(busy_until__gt=now + BEYOND_ANY_WAIT)
    stale_lease = Q(lease__isnull=False, busy_until__gt=now + BEYOND_ANY_LEASE)
    return Webhook.objects.filter(Q(busy_until__lte=now) | stale_wait | stale_lease, active=True)


def due_posts() -> QuerySet[Post]:
    now = timezone.now()
    return Post.objects.filter(Q(due__lte=now) | Q(due__gt=now + BEYOND_ANY_WAIT), sent=None)


def end_of_wait(seconds: float) -> datetime:
    """With no wait it is long ago, so that a clock set back does not make one."""
    return timezone.now() + timedelta(seconds=seconds) if seconds else LONG_AGO

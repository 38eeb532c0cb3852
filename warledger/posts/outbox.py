"""Queues posts in the transaction of the write that they tell of. Nothing here sends."""

import json
from dataclasses import asdict
from datetime import timedelta

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import DateTimeField, Value
from django.db.models.functions import Least
from django.utils import timezone

from warledger.models import Campaign, Post, Webhook
from warledger.posts.news import News

NO_HOLD = timedelta(0)
MOST_WAITING = 1000


def queue(
    campaign: Campaign, news: News, *, hold: timedelta = NO_HOLD, amend: bool = False
) -> None:
    """Queue news for each webhook that wants it. Call it under the campaign's lock.

    It replaces a post of the same key that has not gone out, unless only one is a correction.
    With `amend`, it also takes the place of one that has: Discord edits that message.
    A `hold` leaves time for such a replacement. It ends early if a later post is due.
    """
    for webhook in _listening(campaign):
        if wanted := news.for_topics(webhook.topics):
            add(webhook, wanted, hold=hold, amend=amend)


def add(webhook: Webhook, news: News, *, hold: timedelta = NO_HOLD, amend: bool = False) -> None:
    """As `queue`, for one webhook, whatever its topics."""
    stored = json.loads(json.dumps(asdict(news), cls=DjangoJSONEncoder))
    due = timezone.now() + hold
    earlier = webhook.posts.filter(key=news.key).last() if news.key else None
    if earlier and earlier.news["correction"] == news.correction:
        if earlier.sent and amend and earlier.news == stored:
            return
        # The sender may be taking it at this moment, so the update itself checks.
        untouched = Post.objects.filter(pk=earlier.pk, attempted=False)
        if untouched.update(news=stored, due=Least("due", Value(due, DateTimeField()))):
            return
    amends = amend and earlier is not None
    webhook.posts.create(key=news.key, news=stored, amends=amends, due=due)
    _drop_overflow(webhook)


def _listening(campaign: Campaign) -> list[Webhook]:
    if not campaign.has_webhooks:
        return []
    return list(campaign.webhooks.filter(active=True))


def _drop_overflow(webhook: Webhook) -> None:
    newest_first = webhook.posts.filter(sent=None).order_by("-pk").values_list("pk", flat=True)
    if overflow := list(newest_first[MOST_WAITING:]):
        Post.objects.filter(pk__in=overflow).delete()

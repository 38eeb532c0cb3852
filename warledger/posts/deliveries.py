"""Sends one webhook's posts in order. A lease keeps every other sender away meanwhile."""

import logging
import traceback
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import DatabaseError, transaction
from django.utils import timezone

from warledger.models import Post, Webhook
from warledger.posts import discord, schedule, signed_json, transport
from warledger.posts.attempts import Attempt, Verdict

# Longer than any one attempt. A killed sender's post waits this long.
LEASE = timedelta(seconds=transport.TIMEOUT_SECONDS + 5)
LONGEST_BACK_OFF_SECONDS = 60
# About three days of trying. Time for which no server runs does not count.
MOST_FAILURES = 3 * 24 * 60
KEPT_FOR = timedelta(days=30)
MOST_KEPT = 1000

logger = logging.getLogger(__name__)


def send_due(webhook_id: UUID) -> None:
    """Send until nothing is due, the address has to wait, or another sender has the lease."""
    while webhook := _take_lease(webhook_id):
        post = _begin_next_post(webhook)
        if post is None:
            _release(webhook, wait=0)
            return
        _record(webhook, post, _attempt(webhook, post))


def log_failure(error: Exception) -> None:
    """Leaves out the exception's message, which might quote an address."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Sending posts failed with %s\n%s", type(error).__name__, frames)


@transaction.atomic
def _take_lease(webhook_id: UUID) -> Webhook | None:
    free = schedule.free_webhooks().filter(pk=webhook_id)
    webhook = free.select_for_update(no_key=True).first()
    if webhook:
        webhook.lease = uuid4()
        webhook.busy_until = timezone.now() + LEASE
        webhook.save(update_fields=["lease", "busy_until"])
    return webhook


def _begin_next_post(webhook: Webhook) -> Post | None:
    """The oldest, even if it is held back: a later one that is due must not overtake it."""
    waiting = webhook.posts.filter(sent=None)
    oldest = waiting.first()
    if oldest is None or not schedule.due_posts().filter(webhook=webhook).exists():
        return None
    row = waiting.filter(pk=oldest.pk)
    row.update(attempted=True)
    # Read again, because it could be replaced or dropped until it was marked.
    return row.first()


def _attempt(webhook: Webhook, post: Post) -> Attempt:
    deliver = discord.deliver if webhook.kind == Webhook.Kind.DISCORD else signed_json.deliver
    try:
        return deliver(webhook, post)
    except transport.Unreachable as error:
        return Attempt(Verdict.FAILED, str(error))
    except DatabaseError:
        raise
    except Exception as error:
        log_failure(error)
        return Attempt(Verdict.FAILED, "Warledger could not send a post. Its log says why.")


@transaction.atomic
def _record(webhook: Webhook, post: Post, attempt: Attempt) -> None:
    now = timezone.now()
    # What an address answered says nothing of one that the officer has since put in its place.
    same_address = Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
    row = Post.objects.filter(pk=post.pk, webhook__url=webhook.url)
    wait = attempt.wait
    match attempt.verdict:
        case Verdict.SENT:
            same_address.update(problem="", failures=0, failing_since=None, last_sent=now)
            row.update(sent=now, message_id=attempt.message_id, thread_id=attempt.thread_id)
            _forget_old_posts(webhook)
        case Verdict.REFUSED:
            same_address.update(problem=attempt.problem, failures=0, failing_since=None)
            row.delete()
        case Verdict.DEAD:
            same_address.update(problem=attempt.problem, active=False)
        case Verdict.FAILED:
            same_address.update(
                problem=attempt.problem,
                failures=webhook.failures + 1,
                failing_since=webhook.failing_since or now,
            )
            same_address.filter(failures__gte=MOST_FAILURES).update(active=False)
            wait = max(wait, min(2**webhook.failures, LONGEST_BACK_OFF_SECONDS))
    _release(webhook, wait)


def _release(webhook: Webhook, wait: float) -> None:
    held = Webhook.objects.filter(pk=webhook.pk, lease=webhook.lease)
    held.update(lease=None, busy_until=schedule.end_of_wait(wait))


def _forget_old_posts(webhook: Webhook) -> None:
    sent = webhook.posts.exclude(sent=None)
    sent.filter(sent__lt=timezone.now() - KEPT_FOR).delete()
    if surplus := list(sent.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:]):
        Post.objects.filter(pk__in=surplus).delete()

"""Posts the difference between what was news before a write, and what is news after it.

Each webhook compares only its own topics, so a change to something else tells it nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from warledger.models import Campaign, Post, Topic, Webhook
from warledger.posts import outbox
from warledger.posts.news import News

CORRECTED = "The record has been corrected. It now reads:"
VOIDED = "This has been voided, and counts for nothing:"
UNDONE = "This has been undone, and counts for nothing:"
PARTLY_UNDONE = "An entry has been undone. The record now reads:"
NOT_SO = "The record has been corrected, and this is no longer so:"
MERGED = "Two reports of this battle have been merged. The record now reads:"


@dataclass(frozen=True, kw_only=True)
class Cause:
    """What kind of write changed the news."""

    # It adds to what was posted, as a battle's second half does, and so corrects nothing.
    completes: bool = False
    undoes: bool = False
    # The key of the news that takes in, and speaks for, whatever this write withdraws.
    merged_into: str = ""
    # How long a first post waits for the rest of its news.
    hold: timedelta = outbox.NO_HOLD

    def why_changed(self, news: News) -> str:
        if news.key == self.merged_into:
            return MERGED
        return PARTLY_UNDONE if self.undoes else CORRECTED

    @property
    def why_withdrawn(self) -> str:
        return UNDONE if self.undoes else VOIDED


def post_changes(
    campaign: Campaign, before: Sequence[News], after: Sequence[News], cause: Cause
) -> None:
    """News is matched by its key. Call it under the campaign's lock."""
    if not (before or after):
        return
    standing = {news.key for news in after}
    for webhook in campaign.webhooks.filter(active=True):
        old = _wanted_by(webhook, before)
        new = _wanted_by(webhook, after)
        for key, news in old.items():
            if key not in new:
                why = NOT_SO if key in standing else cause.why_withdrawn
                _withdraw(webhook, news, why, quietly=bool(cause.merged_into))
        for key, news in new.items():
            _post(webhook, old.get(key), news, cause)


def _wanted_by(webhook: Webhook, all_news: Sequence[News]) -> dict[str, News]:
    """By key. A part of the data that is named for a topic goes only with that topic."""
    unticked = set(Topic.values) - set(webhook.topics)
    wanted = {}
    for news in all_news:
        if ticked := news.for_topics(webhook.topics):
            data = {name: part for name, part in news.data.items() if name not in unticked}
            wanted[news.key] = replace(ticked, data=data)
    return wanted


def _post(webhook: Webhook, old: News | None, new: News, cause: Cause) -> None:
    last = webhook.posts.filter(key=new.key).last()
    if last and _is_first_and_waiting(last):
        # Nobody has read it, so there is nothing to correct. This also ends its hold.
        outbox.add(webhook, new, hold=cause.hold, amend=True)
    elif old is None and last is None:
        outbox.add(webhook, new, hold=cause.hold)
    elif old == new and new.key != cause.merged_into:
        return
    elif not cause.completes:
        outbox.add(webhook, _as_correction(new, cause.why_changed(new)))
    elif old is None:
        outbox.add(webhook, new, hold=cause.hold)
    elif last:
        amended = _as_correction(new, CORRECTED) if last.news["correction"] else new
        outbox.add(webhook, amended, amend=True)


def _is_first_and_waiting(post: Post) -> bool:
    return not (post.attempted or post.amends or post.news["correction"])


def _withdraw(webhook: Webhook, news: News, why: str, quietly: bool) -> None:
    """Drop what has not gone out, and take back what has, unless `quietly`."""
    posts = webhook.posts.filter(key=news.key)
    last = posts.last()
    dropped, _ = posts.filter(attempted=False).delete()
    was_never_read = dropped and last and _is_first_and_waiting(last)
    if not (was_never_read or quietly):
        withdrawn = replace(news, data={**news.data, "withdrawn": True})
        outbox.add(webhook, _as_correction(withdrawn, why))


def _as_correction(news: News, why: str) -> News:
    return replace(news, correction=True, lines=[why, *news.lines])

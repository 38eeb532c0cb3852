"""News of the fixtures. One change is one post, whether it moves a game or pairs a season."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from crusade.services.fixtures import checks
from warledger import posts
from warledger.models import Campaign
from warledger.posts import News, Topic


class Terms(NamedTuple):
    """A fixture without its id, so that pairing the same game again is no news."""

    date: datetime.date
    time: datetime.time | None
    first: UUID
    first_name: str
    second: UUID
    second_name: str
    points_limit: int | None
    territory: str | None
    table: int | None

    def in_words(self, campaign: Campaign) -> str:
        words = f"{self.first_name} v {self.second_name}"
        if self.time is not None:
            words += f" at {self.time:%H:%M}"
        if self.points_limit:
            words += f", {self.points_limit:,} points"
        if self.territory:
            words += f", for {self.territory}"
        table = campaign.event_day.table_label(self.table)
        return f"Table {table}: {words}" if table else words


@contextmanager
def posting(campaign: Campaign) -> Iterator[None]:
    """Post what the block does to the fixtures. Enter it under the campaign's lock."""
    if not campaign.has_webhooks:
        yield
        return
    before = _to_come(campaign)
    yield
    after = _to_come(campaign)
    added = _without(after, before)
    cancelled = _without(before, after)
    if added or cancelled:
        posts.queue(campaign, _news(campaign, added, cancelled))


def _to_come(campaign: Campaign) -> list[Terms]:
    """A challenge is its players' own business until it is accepted."""
    fixtures = campaign.fixtures.in_play().without_challenges().filter(date__gte=campaign.today())
    rows = fixtures.values_list(
        "date",
        "time",
        "first",
        "first__name",
        "second",
        "second__name",
        "points_limit",
        "territory__name",
        "table",
    )
    return [Terms._make(row) for row in rows]


def _without(fixtures: Sequence[Terms], others: Sequence[Terms]) -> list[Terms]:
    left_out = set(others)
    return [fixture for fixture in fixtures if fixture not in left_out]


def _news(campaign: Campaign, added: Sequence[Terms], cancelled: Sequence[Terms]) -> News:
    if added and cancelled:
        title = "The fixtures have changed"
    elif cancelled:
        title = "Called off"
    else:
        title = "Battle lines are drawn"
    first_day = min(fixture.date for fixture in added or cancelled)
    return News(
        topic=Topic.FIXTURES,
        title=title,
        lines=[
            *_listed(campaign, added, "To be fought on"),
            *_listed(campaign, cancelled, "Called off for"),
        ],
        path=reverse("fixtures", args=[campaign.pk], query={"day": str(first_day)}),
        correction=bool(cancelled),
        data={
            "added": [fixture._asdict() for fixture in added],
            "cancelled": [fixture._asdict() for fixture in cancelled],
        },
    )


def _listed(campaign: Campaign, fixtures: Sequence[Terms], heading: str) -> list[str]:
    """The first night in full, and the rest in a line."""
    if not fixtures:
        return []
    first_day = fixtures[0].date
    lines = [f"{heading} {checks.in_words(first_day)}:"]
    lines += [fixture.in_words(campaign) for fixture in fixtures if fixture.date == first_day]
    if later := [fixture for fixture in fixtures if fixture.date != first_day]:
        lines.append(f"And {len(later)} more, up to {checks.in_words(later[-1].date)}.")
    return lines

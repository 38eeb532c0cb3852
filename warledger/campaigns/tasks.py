"""What campaigns are waiting for their players to do."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from warledger.campaigns.game_pages import GAME_PAGES
from warledger.campaigns.prompts import PlayerTask
from warledger.models import Claim, CorrectionRequest, Notice, Seat


class Message(NamedTuple):
    """An unread notice, or an unanswered claim or request for a correction."""

    # The seat that a notice is for, or the campaign whose desk the others are on.
    to: UUID
    text: str
    id: UUID
    created: datetime


def for_seats(seats: Iterable[Seat]) -> list[PlayerTask]:
    playing = [seat for seat in seats if not seat.campaign.frozen]
    if not playing:
        return []
    tasks = list(_from_messages(playing))
    for system, pages in GAME_PAGES.items():
        in_this_game = [seat for seat in playing if seat.campaign.system == system]
        if in_this_game:
            tasks += pages.tasks(in_this_game)
    return tasks


def _from_messages(seats: Sequence[Seat]) -> Iterator[PlayerTask]:
    messages = sorted(_messages(seats), key=lambda message: message.created)
    for seat in seats:
        for notice in messages:
            if notice.to == seat.pk:
                url = reverse("notice-read", args=[seat.campaign_id, notice.id])
                title = "You have a message."
                yield PlayerTask(seat, title, notice.text, "Got it", url, post=True)
        on_the_desk = sum(message.to == seat.campaign_id for message in messages)
        if on_the_desk:
            players = "A player is" if on_the_desk == 1 else f"{on_the_desk} players are"
            yield PlayerTask(
                seat,
                f"{players} waiting for your answer.",
                "Requests to join and requests for corrections are on your desk.",
                "Open the desk",
                reverse("desk", args=[seat.campaign_id]),
            )


def _messages(seats: Sequence[Seat]) -> list[Message]:
    """In one query, because every visit to a campaign's page asks."""
    notices = Notice.objects.filter(seat__in=seats).order_by()
    rows = notices.values_list("seat", "text", "pk", "created")
    desks = [seat.campaign_id for seat in seats if seat.is_officer]
    if desks:
        claims = Claim.objects.filter(campaign__in=desks, declined=False).order_by()
        requests = CorrectionRequest.objects.filter(campaign__in=desks, closed=False).order_by()
        rows = rows.union(
            claims.values_list("campaign", "name", "pk", "created"),
            requests.values_list("campaign", "note", "pk", "created"),
            all=True,
        )
    return [Message(*row) for row in rows]

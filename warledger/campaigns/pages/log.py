from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from warledger.access import Role
from warledger.ledger import discretion
from warledger.models import Entry, Seat
from warledger.web.rendering import enter, page

LINES_A_PAGE = 50
SHOWN = ("campaign", "fact", "action", "seat", "for_seats", "undoes", "at", "summary", "reason")


def activity(role: Role) -> QuerySet[Entry]:
    entries = role.campaign.entries.exclude(summary="").order_by("-sequence")
    # For a stranger, the payload says which part of a summary is a reason.
    return entries.only(*SHOWN) if role.seat else entries


def lines(
    role: Role, entries: Iterable[Entry], seats: Iterable[Seat], newest: bool = True
) -> list[dict[str, Any]]:
    """The log's lines. If these are the `newest` entries, the reader's latest one offers Undo."""
    names = {str(seat.pk): seat.name for seat in seats}
    entries = discretion.without_reasons(role, entries)
    own_latest = next((entry for entry in entries if role.holds(entry.seat_id)), None)
    may_undo = newest and role.may_write
    return [
        {
            "url": entry.get_absolute_url(),
            "summary": entry.summary,
            "reason": entry.reason,
            "at": entry.at,
            "by": names[str(entry.seat_id)],
            "for": [names[seat] for seat in entry.for_seats],
            "undo_url": _undo_url(entry) if may_undo and entry is own_latest else "",
        }
        for entry in entries
    ]


def _undo_url(entry: Entry) -> str:
    return "" if entry.undoes else reverse("undo", args=[entry.campaign_id, entry.action])


@login_not_required
def log(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    shown = Paginator(activity(role), LINES_A_PAGE).get_page(request.GET.get("page"))
    entries = lines(role, shown, role.campaign.seats.all(), newest=shown.number == 1)
    return page(request, "campaigns/log.html", role, tab="log", entries=entries, page=shown)

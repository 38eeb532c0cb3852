"""Opens the busiest pages as a worker starts, so that no player waits for what they first load."""

import logging

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, OuterRef, Q, Subquery
from django.http import HttpRequest
from django.urls import resolve

from warledger.campaigns.game_pages import GAME_PAGES
from warledger.models import Account, Campaign, Entry, Seat

logger = logging.getLogger(__name__)


def warm_up() -> None:
    for system, pages in GAME_PAGES.items():
        campaign = _last_played(system)
        if campaign is None:
            continue
        member = Account.objects.filter(seats__campaign=campaign).first()
        try:
            for path in [campaign.get_absolute_url(), *pages.busiest_paths(campaign)]:
                _open(path, member)
        except Exception:
            logger.exception("A page of campaign %s cannot be opened.", campaign.pk)


def _last_played(system: str) -> Campaign | None:
    taken_seats = Seat.objects.exclude(account=None)
    has_a_reader = Q(published=True) | Q(pk__in=taken_seats.values("campaign"))
    campaigns = Campaign.objects.filter(has_a_reader, system=system, frozen=False)
    last_entry = Entry.objects.filter(campaign=OuterRef("pk")).order_by("-sequence")
    last_played = Subquery(last_entry.values("at")[:1])
    return campaigns.alias(at=last_played).order_by(F("at").desc(nulls_last=True)).first()


def _open(path: str, reader: Account | None) -> None:
    """It calls the view alone, so no session is made. The answer is thrown away."""
    request = HttpRequest()
    request.method = "GET"
    request.path = path
    request.user = reader or AnonymousUser()
    match = resolve(path)
    match.func(request, **match.kwargs)

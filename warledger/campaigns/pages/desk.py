from uuid import UUID

from django.http import HttpRequest, HttpResponse

from warledger.campaigns import desk, desk_count
from warledger.campaigns.game_pages import pages_of
from warledger.web.rendering import enter, page


def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    rows = desk.rows(role)
    return page(
        request,
        "campaigns/desk.html",
        role,
        tab="desk",
        rows=rows,
        count=desk.count(rows),
        archive_holds_secrets=pages_of(role.campaign).archive_holds_secrets(role.campaign),
    )


def count(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The navigation fetches this once a page has loaded, so that no page waits for the desk."""
    role = enter(request, pk)
    return HttpResponse(str(desk_count.current(role)), content_type="text/plain")

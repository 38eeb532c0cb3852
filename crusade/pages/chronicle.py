from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from crusade.pages import lookups
from crusade.services import chronicles, standings
from warledger.models import Campaign
from warledger.web.rendering import page


class ChapterQuery(forms.Form):
    chapter = forms.IntegerField(min_value=0)


@login_not_required
def chronicle(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    campaign = role.campaign
    chronicle = chronicles.read(campaign, _page_number(request, campaign))
    table = standings.table(campaign)
    return page(
        request,
        "crusade/chronicle.html",
        role,
        tab="standings",
        chronicle=chronicle,
        chapters=chronicles.by_chapter(campaign, chronicle),
        leaders=[force for position, force in table if position == 1 and force.battle_tally],
    )


def _page_number(request: HttpRequest, campaign: Campaign) -> int | str | None:
    """The URL names a page, or else a chapter, to open at the page where that begins."""
    query = ChapterQuery(request.GET)
    if "page" not in request.GET and query.is_valid():
        return chronicles.page_of_chapter(campaign, query.cleaned_data["chapter"])
    return request.GET.get("page")

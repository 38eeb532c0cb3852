from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from crusade.pages import lookups
from crusade.services import chronicles, standings
from crusade.services.war import phase_accounts
from warledger.event_day.services import prizes
from warledger.models import Campaign
from warledger.web.rendering import page


class OpeningQuery(forms.Form):
    chapter = forms.IntegerField(min_value=0, required=False)
    battle = forms.UUIDField(required=False)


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
        endings=phase_accounts.endings(campaign),
        shared_prizes=prizes.announced_in(campaign),
        leaders=[force for position, force in table if position == 1 and force.battle_tally],
    )


def _page_number(request: HttpRequest, campaign: Campaign) -> int | str | None:
    """The URL names a page, or else a battle or a chapter to open at."""
    query = OpeningQuery(request.GET)
    if "page" not in request.GET and query.is_valid():
        if battle_id := query.cleaned_data["battle"]:
            return chronicles.page_of_battle(campaign, battle_id)
        if chapter := query.cleaned_data["chapter"]:
            return chronicles.page_of_chapter(campaign, chapter)
    return request.GET.get("page")

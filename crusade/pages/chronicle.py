from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.dateformat import format as format_date

from crusade.models import rules_of
from crusade.pages import lookups
from crusade.services import chronicles, standings
from warledger.web.charts import line_chart
from warledger.web.rendering import page


class ChapterForm(forms.Form):
    chapter = forms.IntegerField(min_value=0)


@login_not_required
def table(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    forces = standings.table(role.campaign, "scores")
    days, running = standings.over_time(forces)
    labels = ["Start", *(format_date(day, "j M") for day in days)]
    series = [(force.name, [0, *line]) for force, line in running.items()]
    return page(
        request,
        "crusade/standings.html",
        role,
        tab="standings",
        forces=forces,
        teams=standings.teams(forces),
        scoring=rules_of(role.campaign).scoring,
        chart=line_chart(labels, series) if days else None,
    )


@login_not_required
def chronicle(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    campaign = role.campaign
    asked = ChapterForm(request.GET)
    number: int | str | None = request.GET.get("page")
    if number is None and asked.is_valid():
        number = chronicles.page_of_chapter(campaign, asked.cleaned_data["chapter"])
    told = chronicles.read(campaign, number)
    table = standings.table(campaign)
    return page(
        request,
        "crusade/chronicle.html",
        role,
        tab="standings",
        chronicle=told,
        chapters=chronicles.by_chapter(campaign, told),
        leaders=[force for place, force in table if place == 1 and force.battle_tally],
    )

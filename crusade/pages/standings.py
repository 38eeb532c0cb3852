"""The standings, and the teams that they add up."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.dateformat import format as format_date

from crusade.models import rules_of
from crusade.pages import lookups
from crusade.services import forces, standings
from warledger.access import Actor
from warledger.web.charts import Series, line_chart
from warledger.web.fields import Suggesting, name_field
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit


@login_not_required
def table(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    table = standings.table(role.campaign, "scores")
    days, running_totals = standings.over_time(table)
    labels = ["Start", *(format_date(day, "j M") for day in days)]
    series = [
        Series(force.name, force.colour, [0, *totals]) for force, totals in running_totals.items()
    ]
    return page(
        request,
        "crusade/standings.html",
        role,
        tab="standings",
        forces=table,
        teams=standings.teams(table),
        scoring=rules_of(role.campaign).scoring,
        chart=line_chart(labels, series) if days else None,
    )


def teams(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    playing = role.campaign.forces.filter(void=False).defer("history")
    force_by_field = {str(force.pk): force for force in playing}
    team_names = sorted({force.team for force in playing if force.team})
    form = ChangesForm(posted(request))
    for name, force in force_by_field.items():
        form.fields[name] = name_field(
            label=force.name, initial=force.team, required=False, widget=Suggesting(team_names)
        )

    def save() -> Done:
        for name, team in form.changes.items():
            force = force_by_field[name]
            forces.edit(actor=Actor.of(request), force=force, version=None, team=team)
        return Done(reverse("standings", args=[pk]), "Teams saved.")

    return submit(request, form, save) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title="Teams",
        lead="Forces with the same team name add up their campaign points.",
        submit="Save",
    )

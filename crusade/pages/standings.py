"""The standings, and the teams that they add up."""

from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.dateformat import format as format_date

from crusade.models import rules_of, war_of
from crusade.pages import lookups
from crusade.services import standings
from crusade.services.war import teams as war_teams
from warledger.access import Actor
from warledger.web.charts import Series, line_chart
from warledger.web.fields import Suggesting, name_field
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit

ABOUT_TEAMS = "Forces with the same team name add up their campaign points."
ABOUT_ALLIANCES = (
    "A force’s first alliance counts from the start of the phase. "
    "If it changes sides, what it has scored stays with the old one."
)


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
        counts_territories=any(force.territory_points for _, force in table),
        chart=line_chart(labels, series) if days else None,
    )


def teams(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    playing = role.campaign.forces.filter(void=False).defer("history")
    force_by_field = {str(force.pk): force for force in playing}
    team_names = sorted({force.team for force in playing if force.team})
    war = war_of(role.campaign)
    alliances = list(war.alliance_names.values()) if war and war.is_under_way else []
    form = ChangesForm(posted(request))
    for name, force in force_by_field.items():
        widget = _alliance_select(alliances, force.team) if alliances else Suggesting(team_names)
        form.fields[name] = name_field(
            label=force.name, initial=force.team, required=False, widget=widget
        )

    def save() -> Done:
        changed = {force_by_field[name].pk: team for name, team in form.changes.items()}
        war_teams.assign(actor=Actor.of(request), campaign=role.campaign, teams=changed)
        return Done(reverse("war" if alliances else "standings", args=[pk]), "Teams saved.")

    return submit(request, form, save) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title="Alliances" if alliances else "Teams",
        lead=ABOUT_ALLIANCES if alliances else ABOUT_TEAMS,
        submit="Save",
    )


def _alliance_select(alliances: list[str], team: str) -> forms.Select:
    """A team that is no alliance stays on offer to the force that is in it."""
    names = {name: name for name in [*alliances, team]} | {"": "No alliance"}
    return forms.Select(choices=list(names.items()))

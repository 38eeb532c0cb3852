"""A player's own rosters, and fitting out their vehicles."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from vehicles import services
from vehicles.engine.charts import NUMBERS
from vehicles.pages.forms import AddVehicleForm, LoadoutForm, ResetForm, RosterForm
from vehicles.pages.lookups import get_roster, get_vehicle
from warledger.access import Actor
from warledger.web.submission import Done, posted, submit, submit_button


def index(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request)
    form = RosterForm(posted(request))

    def create() -> Done:
        roster = services.create_roster(actor=actor, **form.answers)
        return Done(roster.get_absolute_url())

    context = {"rosters": services.rosters_of(actor), "form": form, "part": "rosters"}
    return submit(request, form, create) or render(request, "vehicles/rosters.html", context)


def detail(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = get_roster(request, pk)
    form = AddVehicleForm(posted(request))

    def add_vehicle() -> Done:
        row = services.add_vehicle(actor=Actor.of(request), roster=roster, **form.answers)
        return Done(reverse("roster-vehicle-edit", args=[row.pk]))

    context = {"roster": roster, "form": form, "part": "rosters"}
    return submit(request, form, add_vehicle) or render(request, "vehicles/roster.html", context)


def on_paper(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = get_roster(request, pk)
    context = {"roster": roster, "back": roster, "numbers": NUMBERS}
    return render(request, "vehicles/paper.html", context)


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = get_roster(request, pk)
    initial = {"name": roster.name, "equipment_price": roster.equipment_price}
    form = RosterForm(posted(request), initial=initial)

    def save() -> Done:
        services.edit_roster(actor=Actor.of(request), roster=roster, **form.changes)
        return Done(roster.get_absolute_url())

    context = {
        "form": form,
        "back": roster,
        "title": "The roster",
        "submit": "Save",
        "delete": reverse("vehicle-roster-delete", args=[pk]),
    }
    return submit(request, form, save) or render(request, "vehicles/edit.html", context)


def reset(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = get_roster(request, pk)
    form = ResetForm(posted(request))

    def wipe() -> Done:
        digest = form.answers.get("shown")
        services.reset_roster(actor=Actor.of(request), roster=roster, digest=digest)
        return Done(roster.get_absolute_url(), "Every vehicle is repaired.")

    in_play = [row for row in roster.vehicles.all() if row.events]
    context = {
        "form": form,
        "back": roster,
        "in_play": in_play,
        "shown": services.game_digest(in_play),
        "title": "Reset for the next game",
        "lead": "All of this is wiped, and cannot be brought back. The vehicles stay as fitted.",
        "submit": "Wipe this game",
    }
    return submit(request, form, wipe) or render(request, "vehicles/reset.html", context)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = get_roster(request, pk)
    next_url = reverse("vehicle-rosters")

    def delete_roster() -> Done:
        services.delete_roster(actor=Actor.of(request), roster=roster)
        return Done(next_url, f"{roster} is deleted.")

    return submit_button(request, delete_roster, next_url)


def refit(request: HttpRequest, pk: UUID) -> HttpResponse:
    row = get_vehicle(request, pk)
    form = LoadoutForm(posted(request), row)

    def save() -> Done:
        name = form.changes.get("name", "")
        services.refit(actor=Actor.of(request), pk=pk, name=name, loadout=form.loadout())
        return Done(row.roster.get_absolute_url())

    context = {
        "form": form,
        "back": row.roster,
        "title": f"Fit out the {row.chart.name}",
        "submit": "Save",
        "delete": reverse("roster-vehicle-delete", args=[pk]),
    }
    return submit(request, form, save) or render(request, "vehicles/edit.html", context)


@require_POST
def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    row = get_vehicle(request, pk)
    next_url = row.roster.get_absolute_url()

    def remove_vehicle() -> Done:
        services.remove_vehicle(actor=Actor.of(request), pk=pk)
        return Done(next_url, f"{row} is deleted.")

    return submit_button(request, remove_vehicle, next_url)

"""A player's own rosters, and fitting out their vehicles."""

from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from vehicles import services
from vehicles.engine import loadouts
from vehicles.engine.charts import NUMBERS, charts
from vehicles.models import RosterVehicle, VehicleRoster
from warledger.access import Actor
from warledger.web.fields import LinesField, name_field, number
from warledger.web.forms import ActionForm, ChangesForm
from warledger.web.submission import Done, posted, submit, submit_button

DISPOSABLES = [weapon for weapon in charts().weapons if weapon.grade == "disposable"]


class RosterForm(ChangesForm):
    name = name_field()
    equipment_price = number(
        0,
        services.DEAREST_EQUIPMENT,
        initial=NUMBERS.equipment_price,
        label="Points for an Equipment card",
    )


class AddForm(ActionForm):
    vehicle = forms.ChoiceField(
        choices=[
            (army, [(one.id, f"{one.name}, {one.points} pts") for one in vehicles])
            for army, vehicles in groupby(charts().vehicles, lambda vehicle: vehicle.army)
        ]
    )


class ResetForm(ActionForm):
    shown = forms.CharField(required=False)


class LoadoutForm(ChangesForm):
    name = name_field()

    def __init__(self, data: Any, row: RosterVehicle) -> None:
        super().__init__(data, initial={"name": row.name})
        self.mounts, fitted = row.chart.mounts, row.fitted
        for n, mount in enumerate(self.mounts):
            choices = [
                (one.id, f"{one.name} ({one.dice})") for one in loadouts.options(row.chart, mount)
            ]
            if len(choices) > 1:
                is_open = loadouts.is_open(mount)
                self.fields[f"mount-{n}"] = forms.ChoiceField(
                    label=f"Mount {n + 1}: {f'a {mount} weapon' if is_open else mount}",
                    choices=[("", "Empty"), *choices] if is_open else choices,
                    required=False,
                    initial=fitted.weapons[n] if n < len(fitted.weapons) else "",
                )
        for weapon in DISPOSABLES:
            held = fitted.disposables.count(weapon.id)
            self.fields[weapon.id] = number(
                0, loadouts.MOST_CARDS, label=f"{weapon.name}s", initial=held
            )
        self.fields["equipment"] = LinesField(
            loadouts.MOST_CARDS,
            label="Equipment cards",
            initial=fitted.equipment,
            help_text=f"One to a line, at {row.roster.equipment_price} points each. "
            f"{NUMBERS.disposables_a_card} disposable weapons cost as much as a card.",
        )

    def loadout(self) -> dict[str, Any]:
        """What the vehicle has now, with the changes."""
        data = {field.name: field.initial for field in self} | self.changes
        return {
            "weapons": [data.get(f"mount-{n}", "") for n in range(len(self.mounts))],
            "disposables": [one.id for one in DISPOSABLES for _ in range(data[one.id])],
            "equipment": data["equipment"],
        }


def _roster(request: HttpRequest, pk: UUID) -> VehicleRoster:
    return get_object_or_404(services.rosters_of(Actor.of(request)), pk=pk)


def index(request: HttpRequest) -> HttpResponse:
    actor, form = Actor.of(request), RosterForm(posted(request))
    context = {"rosters": services.rosters_of(actor), "form": form, "part": "rosters"}
    return submit(
        request, form, lambda: Done(services.start(actor=actor, **form.answers).get_absolute_url())
    ) or render(request, "vehicles/rosters.html", context)


def roster(request: HttpRequest, pk: UUID) -> HttpResponse:
    shown, form = _roster(request, pk), AddForm(posted(request))

    def add() -> Done:
        added = services.add(actor=Actor.of(request), roster=shown, **form.answers)
        return Done(reverse("roster-vehicle-edit", args=[added.pk]))

    context = {"roster": shown, "form": form, "part": "rosters"}
    return submit(request, form, add) or render(request, "vehicles/roster.html", context)


def on_paper(request: HttpRequest, pk: UUID) -> HttpResponse:
    shown = _roster(request, pk)
    return render(
        request, "vehicles/paper.html", {"roster": shown, "back": shown, "numbers": NUMBERS}
    )


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    shown = _roster(request, pk)
    form = RosterForm(posted(request), initial=vars(shown))

    def save() -> Done:
        services.edit(actor=Actor.of(request), roster=shown, **form.changes)
        return Done(shown.get_absolute_url())

    words = {
        "title": "The roster",
        "submit": "Save",
        "delete": reverse("vehicle-roster-delete", args=[pk]),
    }
    return submit(request, form, save) or render(
        request, "vehicles/edit.html", {"form": form, "back": shown, **words}
    )


def reset(request: HttpRequest, pk: UUID) -> HttpResponse:
    roster = _roster(request, pk)
    form = ResetForm(posted(request))

    def start_afresh() -> Done:
        services.reset(actor=Actor.of(request), roster=roster, **form.answers)
        return Done(roster.get_absolute_url(), "Every vehicle is whole again.")

    in_play = [row for row in roster.vehicles.all() if row.events]
    context = {
        "form": form,
        "back": roster,
        "in_play": in_play,
        "shown": services.digest_of(in_play),
        "title": "Reset for the next game",
        "lead": "All of this is wiped, and cannot be brought back. The vehicles stay as fitted.",
        "submit": "Wipe this game",
    }
    return submit(request, form, start_afresh) or render(request, "vehicles/reset.html", context)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _deleting(request, _roster(request, pk), reverse("vehicle-rosters"))


def refit(request: HttpRequest, pk: UUID) -> HttpResponse:
    actor = Actor.of(request)
    row = get_object_or_404(services.vehicles_of(actor), pk=pk)
    form = LoadoutForm(posted(request), row)

    def save() -> Done:
        name = form.changes.get("name", "")
        services.refit(actor=actor, pk=pk, name=name, loadout=form.loadout())
        return Done(row.roster.get_absolute_url())

    words = {
        "title": f"Fit out the {row.chart.name}",
        "submit": "Save",
        "delete": reverse("roster-vehicle-delete", args=[pk]),
    }
    return submit(request, form, save) or render(
        request, "vehicles/edit.html", {"form": form, "back": row.roster, **words}
    )


@require_POST
def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    row = get_object_or_404(services.vehicles_of(Actor.of(request)), pk=pk)
    return _deleting(request, row, row.roster.get_absolute_url())


def _deleting(request: HttpRequest, row: VehicleRoster | RosterVehicle, then: str) -> HttpResponse:
    def delete() -> Done:
        row.delete()
        return Done(then, f"{row} is deleted.")

    return submit_button(request, delete, then)

"""One vehicle in a game."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from vehicles import services
from vehicles.engine.play import AnyEvent, Carrying, Event
from vehicles.engine.shooting import Shoot
from vehicles.models import RosterVehicle
from warledger.access import Actor
from warledger.core.facts import parsed
from warledger.web.fields import number
from warledger.web.forms import ChangesForm
from warledger.web.submission import KEYS, Done, posted, submit, submit_button
from warledger.web.value_forms import ValueForm

LISTS = ("weapons", "equipment")


class PassengersForm(ChangesForm):
    def __init__(self, data: Any, row: RosterVehicle) -> None:
        self.aboard = row.state.passengers
        super().__init__(data, initial=self.aboard.model_dump())
        for size in self.aboard.by_size:
            self.fields[size] = number(0, 99, required=False, attrs={"class": "number"})
        if row.chart.carries_a_rhino:
            self.fields["rhino"] = forms.BooleanField(required=False, label="A Rhino instead")

    def sizes(self) -> list[forms.BoundField]:
        return [self[size] for size in self.aboard.by_size]

    def event(self) -> Carrying:
        """Those who are aboard now, with the changes."""
        changes = {name: value or 0 for name, value in self.changes.items()}
        return Carrying.model_validate(self.aboard.model_dump() | changes)


def _vehicle(request: HttpRequest, pk: UUID) -> RosterVehicle:
    return get_object_or_404(services.vehicles_of(Actor.of(request)), pk=pk)


def vehicle(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Each small form on the page is one event, with that event's own field names."""
    row = _vehicle(request, pk)
    actor = Actor.of(request)
    boarding = request.POST.get("kind") == "carrying"
    passengers = PassengersForm(request.POST if boarding else None, row)

    def record() -> Done:
        if "undo" in request.POST:
            services.undo(actor=actor, pk=pk, shown=request.POST["undo"])
        else:
            event = passengers.event() if boarding else _event_in(request)
            services.record(actor=actor, pk=pk, event=event)
        return Done(request.path)

    if request.method == "POST" and not boarding:
        return submit_button(request, record, request.path)
    context = {
        "row": row,
        "state": row.state,
        "passengers": passengers,
        "shown": services.digest_of([row]),
        "part": "rosters",
    }
    return submit(request, passengers, record) or render(request, "vehicles/vehicle.html", context)


def _event_in(request: HttpRequest) -> Event:
    told = {
        name: values if name in LISTS else values[-1]
        for name, values in request.POST.lists()
        if name not in KEYS and values[-1]
    }
    return parsed(AnyEvent, told).root


def fire(request: HttpRequest, pk: UUID, weapon: int) -> HttpResponse:
    row = _vehicle(request, pk)
    if weapon >= len(row.state.weapons):
        raise Http404
    mounted = row.state.weapons[weapon].mounted
    unasked = [
        "weapon",
        "dice",
        "boarded",
        *([] if mounted.profile and mounted.profile.or_two_shots else ["two_shots"]),
    ]
    form = ValueForm(posted(request), Shoot, without=unasked)

    def shoot() -> Done:
        verdict = services.fire(actor=Actor.of(request), pk=pk, weapon=weapon, **form.value())
        return Done(row.get_absolute_url(), " ".join([f"{verdict.headline}.", *verdict.working]))

    words = {
        "title": f"Fire the {mounted.name}",
        "lead": mounted.profile and mounted.profile.dice,
        "submit": "Fire",
    }
    return submit(request, form, shoot) or render(
        request, "forms/page.html", {"form": form, "back": row, **words}
    )

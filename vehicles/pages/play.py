"""One vehicle in a game."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from vehicles import services
from vehicles.engine.play import AnyEvent
from vehicles.engine.shooting import Shoot
from vehicles.models import RosterVehicle
from warledger.campaigns.access import Actor
from warledger.campaigns.pages.submitting import KEYS, Done, posted, press, submit
from warledger.campaigns.pages.value_fields import ValueForm
from warledger.facts import parsed

LISTS = ("weapons", "equipment")


def _vehicle(request: HttpRequest, pk: UUID) -> RosterVehicle:
    return get_object_or_404(services.vehicles_of(Actor.of(request)), pk=pk)


def vehicle(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Each small form on the page is one event, with that event's own field names."""
    row, actor = _vehicle(request, pk), Actor.of(request)
    if request.method != "POST":
        return render(
            request, "vehicles/vehicle.html", {"row": row, "state": row.state, "part": "rosters"}
        )

    def record() -> Done:
        told: dict[str, Any] = {
            name: values if name in LISTS else values[-1]
            for name, values in request.POST.lists()
            if name not in KEYS and values[-1]
        }
        if "undo" in told:
            services.undo(actor=actor, pk=pk)
        else:
            services.record(actor=actor, pk=pk, event=parsed(AnyEvent, told).root)
        return Done(request.path)

    return press(request, record, request.path)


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

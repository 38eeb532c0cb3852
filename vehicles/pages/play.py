"""One vehicle in a game."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from vehicles import services
from vehicles.engine.events import AnyEvent, Event
from vehicles.engine.shots import Shoot
from vehicles.pages.forms import PassengersForm
from vehicles.pages.lookups import get_vehicle
from warledger.access import Actor
from warledger.core.facts import parsed
from warledger.web.submission import KEYS, Done, posted, submit, submit_button
from warledger.web.value_forms import ValueForm

# The fields of an event that a page sends as several checkboxes.
LIST_FIELDS = ("weapons", "equipment")


def vehicle(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Each small form on the page is one event, with that event's own field names."""
    row = get_vehicle(request, pk)
    actor = Actor.of(request)
    # Only the passengers' form shows its own errors. The others are sent as lone buttons are.
    sets_passengers = request.POST.get("kind") == "carrying"
    passengers = PassengersForm(request.POST if sets_passengers else None, row)

    def save() -> Done:
        if "undo" in request.POST:
            services.undo(actor=actor, pk=pk, digest=request.POST["undo"])
        elif sets_passengers:
            services.add_event(actor=actor, pk=pk, event=passengers.event())
        else:
            services.add_event(actor=actor, pk=pk, event=_posted_event(request))
        return Done(request.path)

    if request.method == "POST" and not sets_passengers:
        return submit_button(request, save, request.path)
    context = {
        "row": row,
        "state": row.state,
        "passengers": passengers,
        "shown": services.game_digest([row]),
        "part": "rosters",
    }
    return submit(request, passengers, save) or render(request, "vehicles/vehicle.html", context)


def _posted_event(request: HttpRequest) -> Event:
    data: dict[str, object] = {}
    for name, value in request.POST.items():
        if name in KEYS or not value:
            continue
        data[name] = request.POST.getlist(name) if name in LIST_FIELDS else value
    return parsed(AnyEvent, data).root


def fire(request: HttpRequest, pk: UUID, weapon: int) -> HttpResponse:
    row = get_vehicle(request, pk)
    weapons = row.state.weapons
    if weapon >= len(weapons):
        raise Http404
    mounted = weapons[weapon].mounted
    profile = mounted.profile
    not_asked = ["weapon", "dice", "boarded"]
    if not (profile and profile.or_two_shots):
        not_asked.append("two_shots")
    form = ValueForm(posted(request), Shoot, without=not_asked)

    def shoot() -> Done:
        verdict = services.fire(actor=Actor.of(request), pk=pk, weapon=weapon, **form.value())
        message = " ".join([f"{verdict.headline}.", *verdict.working])
        return Done(row.get_absolute_url(), message)

    context = {
        "form": form,
        "back": row,
        "title": f"Fire the {mounted.name}",
        "lead": profile.dice if profile else "",
        "submit": "Fire",
    }
    return submit(request, form, shoot) or render(request, "forms/page.html", context)

"""The pages that need no account: the charts, the odds and the resolvers."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from vehicles import services
from vehicles.engine.charts import NUMBERS, charts
from vehicles.engine.resolvers import RESOLVERS
from vehicles.engine.shooting import Aim
from warledger.core.facts import Refused, Value, parsed
from warledger.web.submission import posted
from warledger.web.value_forms import ValueForm

V = TypeVar("V", bound=Value)
EXAMPLE_SHOT = QueryDict("weapon=lascannon&armour=2&range=0")


def _with_the_last_choice(asked: QueryDict) -> QueryDict:
    """Without script, a form can hold a weapon and dice. The one that it came with is the older."""
    asked = asked.copy()
    given = [name for name in ("weapon", "dice") if asked.get(name)]
    older = asked.get("aimed_by", "")
    if len(given) > 1 and older in given:
        asked[older] = ""
        given.remove(older)
    asked["aimed_by"] = given[0] if len(given) == 1 else ""
    return asked


def _answer(form: ValueForm, shape: type[V], work_out: Callable[[V], object]) -> Any:
    if not form.is_valid():
        return None
    try:
        return work_out(parsed(shape, form.value()))
    except Refused as refusal:
        form.refuse(refusal, None)
        return None


@login_not_required
def index(request: HttpRequest) -> HttpResponse:
    army = request.GET.get("army") if request.GET.get("army") in charts().armies else None
    vehicles = [vehicle for vehicle in charts().vehicles if army in (None, vehicle.army)]
    weapons = [weapon for weapon in charts().weapons if any(map(weapon.suits, vehicles))]
    context = {"charts": charts(), "army": army, "vehicles": vehicles, "weapons": weapons}
    return render(request, "vehicles/charts.html", context | {"numbers": NUMBERS, "part": "charts"})


@login_not_required
def odds(request: HttpRequest) -> HttpResponse:
    form = ValueForm(_with_the_last_choice(request.GET or EXAMPLE_SHOT), Aim)
    context: dict[str, Any] = {"form": form, "part": "odds"}
    if found := _answer(form, Aim, Aim.odds):
        tallest = max(found.hits.values())
        context["odds"] = found
        context["bars"] = [
            (
                count,
                float(100 * chance),
                round(100 * chance / tallest),
                float(100 * sum(list(found.hits.values())[count:])),
            )
            for count, chance in found.hits.items()
        ]
        context |= {"fail": float(100 * found.fail), "mean": float(found.mean)}
    return render(request, "vehicles/odds.html", context)


@login_not_required
def resolver(request: HttpRequest, resolver: str) -> HttpResponse:
    if (shape := RESOLVERS.get(resolver)) is None:
        raise Http404
    typed = posted(request)
    form = ValueForm(typed and _with_the_last_choice(typed), shape)
    if request.GET.get("vehicle") in charts().vehicle:
        form.initial["vehicle"] = request.GET["vehicle"]
    context = {
        "form": form,
        "verdict": _answer(form, shape, services.resolve),
        "title": shape.title,
        "resolvers": {slug: one.title for slug, one in RESOLVERS.items()},
        "part": "resolve",
    }
    return render(request, "vehicles/resolver.html", context)

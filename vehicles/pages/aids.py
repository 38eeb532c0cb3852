"""The table aids that need no account: the charts, the odds and the resolvers."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from vehicles import services
from vehicles.engine.charts import NUMBERS, charts
from vehicles.engine.resolvers import RESOLVERS
from vehicles.engine.shots import Aim, Odds
from warledger.core.facts import Refused, Value, parsed
from warledger.web.submission import posted
from warledger.web.value_forms import ValueForm

Question = TypeVar("Question", bound=Value)
Answer = TypeVar("Answer")
EXAMPLE_SHOT = QueryDict("weapon=lascannon&armour=2&range=0")


class Bar(NamedTuple):
    """One row of the odds. All but `hits` are percentages."""

    hits: int
    chance: float
    length: int
    at_least: float


@login_not_required
def index(request: HttpRequest) -> HttpResponse:
    army_names = [army.name for army in charts().armies]
    army = request.GET.get("army")
    if army not in army_names:
        army = None
    vehicles = [vehicle for vehicle in charts().vehicles if army in (None, vehicle.army_name)]
    weapons = [weapon for weapon in charts().weapons if any(map(weapon.suits, vehicles))]
    context = {
        "charts": charts(),
        "numbers": NUMBERS,
        "army_names": army_names,
        "army": army,
        "vehicles": vehicles,
        "weapons": weapons,
        "part": "charts",
    }
    return render(request, "vehicles/charts.html", context)


@login_not_required
def odds(request: HttpRequest) -> HttpResponse:
    form = ValueForm(_with_weapon_or_dice(request.GET or EXAMPLE_SHOT), Aim)
    context: dict[str, Any] = {"form": form, "part": "odds"}
    if odds := _answer_or_refuse(form, Aim, Aim.odds):
        context |= {
            "odds": odds,
            "bars": _bars(odds),
            "fail": float(100 * odds.fail),
            "mean": float(odds.mean),
        }
    return render(request, "vehicles/odds.html", context)


def _bars(odds: Odds) -> list[Bar]:
    likeliest = max(odds.hits.values())
    return [
        Bar(
            hits=hits,
            chance=float(100 * chance),
            length=round(100 * chance / likeliest),
            at_least=float(100 * odds.at_least(hits)),
        )
        for hits, chance in odds.hits.items()
    ]


@login_not_required
def resolver(request: HttpRequest, resolver: str) -> HttpResponse:
    resolver_class = RESOLVERS.get(resolver)
    if resolver_class is None:
        raise Http404
    data = posted(request)
    if data:
        data = _with_weapon_or_dice(data)
    form = ValueForm(data, resolver_class)
    if request.GET.get("vehicle") in charts().vehicle:
        form.initial["vehicle"] = request.GET["vehicle"]
    context = {
        "form": form,
        "verdict": _answer_or_refuse(form, resolver_class, services.resolve),
        "title": resolver_class.title,
        "resolvers": {other.id: other.title for other in RESOLVERS.values()},
        "part": "resolve",
    }
    return render(request, "vehicles/resolver.html", context)


def _with_weapon_or_dice(data: QueryDict) -> QueryDict:
    """Without script, a form can come back with both a weapon and dice. The newer one counts.

    The hidden field `aimed_by` names the one that the form held when it was shown.
    """
    data = data.copy()
    filled = [name for name in ("weapon", "dice") if data.get(name)]
    older = data.get("aimed_by", "")
    if len(filled) > 1 and older in filled:
        data[older] = ""
        filled.remove(older)
    data["aimed_by"] = filled[0] if len(filled) == 1 else ""
    return data


def _answer_or_refuse(
    form: ValueForm, question_class: type[Question], answer: Callable[[Question], Answer]
) -> Answer | None:
    """The answer to what the form asks. If there is none, the form's errors say why."""
    if not form.is_valid():
        return None
    try:
        return answer(parsed(question_class, form.value()))
    except Refused as refusal:
        form.refuse(refusal, None)
        return None

"""Adding a unit: finding its datasheet, then equipping it or typing it in."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from crusade import limits
from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.pages import lookups, wargear_forms
from crusade.pages.wargear_forms import PickerForm
from crusade.services import cards
from crusade.services.loadouts import Picker, Size
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.datasheets import Datasheet, armies
from warledger.web.fields import name_field, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit

MOST_FOUND = 20
NAME_HELP = "Leave it empty to use the datasheet’s name."


class DatasheetQuery(forms.Form):
    q = name_field(required=False)
    everywhere = forms.BooleanField(required=False)
    datasheet = name_field(required=False)
    faction = name_field(required=False)
    models = number(1, limits.MODELS, required=False)
    by_hand = forms.BooleanField(required=False)


class PickedUnitForm(PickerForm):
    name = name_field(required=False, help_text=NAME_HELP)
    outside_progression = wargear_forms.outside_progression()

    def __init__(self, data: Any, picker: Picker, models: int | None) -> None:
        super().__init__(data)
        is_offered = any(size.models == models for size in picker.sizes)
        self.offer(picker, picker.sizes, models if models and is_offered else picker.models)

    def profile(self) -> facts.Profile:
        return cards.profile_from(
            self.picker,
            self.swaps,
            models=self.cleaned_data["models"],
            outside_progression=self.cleaned_data["outside_progression"],
            **self.own_price,
        )


class TypedUnitForm(ActionForm):
    name = name_field(required=False, help_text=NAME_HELP)

    def __init__(
        self, data: Any, force: OrderOfBattle, typed_name: str, picker: Picker | None
    ) -> None:
        super().__init__(data, initial={"datasheet": typed_name, "models": 1})
        self.force = force
        self.picker = picker
        self.fields |= wargear_forms.profile_fields(picker.datasheet.keywords if picker else ())
        if picker:
            default = cards.profile_from(picker, points=0)
            self.initial = wargear_forms.with_weapon_lines(default) | {"points": None}
        if picker and picker.datasheet.prices:
            self.fields["points"].required = False
            self.fields["points"].help_text = "Leave it empty for its datasheet’s price."

    def profile(self) -> facts.Profile:
        answers = wargear_forms.with_weapon_counts(self.answers)
        given = {key: value for key, value in answers.items() if value is not None}
        del given["name"]
        datasheet = given.pop("datasheet")
        if self.picker and self.picker.datasheet.name == datasheet:
            return cards.profile_from(self.picker, **given)
        serving = [card.datasheet for card in self.force.serving]
        return cards.profile_for(self.force.faction, datasheet, serving=serving, **given)


@dataclass(frozen=True)
class Listing:
    datasheet: Datasheet
    # One size at each price: the smallest of all, then the largest at each higher price.
    sizes: list[Size]
    copy: int


def add(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The datasheets to choose from, and once the URL names one, the form for the unit."""
    force, role = lookups.require_own_force(request, pk)
    query_form = DatasheetQuery(request.GET)
    query_form.is_valid()
    query = query_form.cleaned_data
    name = query.get("datasheet", "")
    if not (name or query["by_hand"]):
        return _browse(request, role, force, query)

    datasheet = datasheets.find(name, query.get("faction") or force.faction)
    picker = Picker.for_force(force, datasheet) if datasheet else None
    form: PickedUnitForm | TypedUnitForm
    if picker and not query["by_hand"]:
        form = PickedUnitForm(posted(request), picker, query.get("models"))
    else:
        form = TypedUnitForm(posted(request), force, name, picker)

    def act() -> Done:
        profile = form.profile()
        card = cards.add(
            actor=Actor.of(request),
            force=force,
            name=form.cleaned_data["name"] or profile.datasheet,
            profile=profile,
            options=form.write_options,
        ).row
        message = f"{card} has joined the Order of Battle, for {card.points:,} points."
        return Done(force.get_absolute_url(), message)

    response = None if "refresh" in request.POST else submit(request, form, act, role)
    return response or page(
        request,
        "crusade/picker.html" if isinstance(form, PickerForm) else "forms/page.html",
        role,
        form=form,
        back=force,
        title=f"Add {name or 'a unit by hand'}",
        lead=f"{force.supply_free:,} points of supply are free.",
        submit="Add unit",
        credit=True,
    )


def _browse(
    request: HttpRequest, role: Role, force: OrderOfBattle, query: dict[str, Any]
) -> HttpResponse:
    text = query.get("q", "")
    faction = query.get("faction") or force.faction
    is_known = datasheets.find_faction(faction) is not None
    everywhere = query["everywhere"] or not is_known
    if text and everywhere:
        found = datasheets.search(text, faction, MOST_FOUND)
    else:
        found = armies.available(faction, text)
    groups = {"": found[:MOST_FOUND]} if text else armies.grouped(found, faction)

    template = "crusade/unit_search.html"
    if request.headers.get("HX-Request"):
        template += "#found"
    return page(
        request,
        template,
        role,
        force=force,
        q=text,
        everywhere=everywhere,
        factions=[] if is_known else datasheets.factions(),
        groups=[
            (title, [_listing(force, datasheet) for datasheet in members])
            for title, members in groups.items()
        ],
    )


def _listing(force: OrderOfBattle, datasheet: Datasheet) -> Listing:
    picker = Picker.for_force(force, datasheet)
    by_price = {datasheet.points_for(size.models): size for size in picker.sizes}
    smallest = picker.sizes[0]
    by_price[datasheet.points_for(smallest.models)] = smallest
    return Listing(datasheet, list(by_price.values()), picker.copy)

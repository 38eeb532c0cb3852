"""Changing the size and wargear of a unit that has not fought, which needs no requisition."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crusade.engine.order_of_battle import why_fixed
from crusade.pages import lookups
from crusade.pages.wargear_forms import PickerForm
from crusade.services import cards, ledger, loadouts
from warledger.access import Actor
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit


class LoadoutForm(PickerForm):
    risks_honours = False

    def __init__(self, data: Any, picker: loadouts.CardPicker) -> None:
        super().__init__(data)
        self.offer(picker, picker.sizes, picker.models)


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    state = ledger.read_force(card.force)
    unit = state.cards[card.pk]
    picker = loadouts.picker_for(card.force.faction, state, unit)
    if picker is None or "by_hand" in request.GET:
        return redirect("card-edit", card.pk)
    form = LoadoutForm(posted(request), picker)

    def save() -> Done:
        saved = cards.edit(
            actor=Actor.of(request),
            card=card,
            swaps=form.swaps,
            models=form.cleaned_data["models"],
            options=form.write_options,
            **form.own_price,
        ).row
        return Done(card.get_absolute_url(), f"Saved. {saved} costs {saved.points:,} points.")

    response = None if "refresh" in request.POST else submit(request, form, save, role)
    return response or page(
        request,
        "crusade/picker.html",
        role,
        form=form,
        back=card,
        title="Size and wargear",
        lead=why_fixed(unit) or f"{card.force.supply_free:,} points of supply are free.",
        submit="Save",
    )

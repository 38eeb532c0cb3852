"""Changing the size and wargear of a unit that has not fought, which needs no requisition."""

from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crusade.engine.order_of_battle import why_fixed
from crusade.pages import lookups
from crusade.pages.wargear_forms import PickerForm
from crusade.services import cards, datasheet_changes, ledger, loadouts
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit


class LoadoutForm(PickerForm):
    risks_honours = False

    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, picker: loadouts.CardPicker, stored_version: str) -> None:
        super().__init__(data, initial={"version": stored_version})
        self.offer(picker, picker.sizes, picker.models)

    def refuse(self, refusal: Refused, role: Role | None) -> None:
        super().refuse(refusal, role)
        if self.has_error(NON_FIELD_ERRORS, "edit-conflict"):
            self.add_error(
                None, "What you chose is still here. Save again to replace that change with yours."
            )
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["version"] = self.initial["version"]


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    faction = card.force.faction
    entries = ledger.ledger_of(card.force)
    state = ledger.force_in(entries.state, card.force_id)
    unit = state.cards[card.pk]
    picker = loadouts.picker_for(faction, state, datasheet_changes.repaired(entries, faction, unit))
    if picker is None or "by_hand" in request.GET:
        return redirect("card-edit", card.pk)
    form = LoadoutForm(posted(request), picker, cards.version_of(unit.profile))

    def save() -> Done:
        saved = cards.edit(
            actor=Actor.of(request),
            card=card,
            profile_version=form.cleaned_data["version"] or None,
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

from collections import Counter
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from crusade import limits
from crusade.models import OrderOfBattle
from crusade.pages import fields, opening
from crusade.services import imports
from warledger.campaigns.access import Actor
from warledger.campaigns.models import NAME_LENGTH
from warledger.campaigns.pages.fields import number
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, name_field, posted, submit
from warledger.rosters import Roster, RosterError, read_roster


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Army list",
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false"}),
        help_text="In the Warhammer 40,000 app, open the list and share or export it as text.",
    )

    def clean_text(self) -> str:
        try:
            self.roster = read_roster(self.cleaned_data["text"])
        except RosterError as error:
            raise forms.ValidationError(str(error)) from error
        return str(self.cleaned_data["text"])


class PreviewForm(ActionForm):
    def __init__(self, data: Any, force: OrderOfBattle, roster: Roster) -> None:
        super().__init__(data)
        self.roster = roster
        offers = imports.enhancement_offers(force, roster)
        names = Counter(card.name for card in force.serving)
        self.rows = []
        for index, unit in enumerate(roster.units):
            names[unit.name] += 1
            copy = f" {names[unit.name]}" if names[unit.name] > 1 else ""
            asked: dict[str, forms.Field] = {
                "take": forms.BooleanField(required=False, initial=True),
                "name": name_field(
                    required=False, initial=unit.name[: NAME_LENGTH - len(copy)] + copy
                ),
            }
            if unit.datasheet is None:
                asked["keywords"] = fields.keywords(
                    unit.keywords, initial=unit.keywords, label="Keywords that it has"
                )
            if unit.enhancement and unit.enhancement.points is None:
                label = f"Points of {unit.enhancement.name}"
                asked["enhancement_points"] = number(0, limits.POINTS, required=False, label=label)
            if index in offers:
                label = f"Buy it now with Renowned Heroes ({offers[index]} RP)"
                asked["buy_enhancement"] = forms.BooleanField(required=False, label=label)
            self.fields |= {f"{name}-{index}": field for name, field in asked.items()}
            self.rows.append({"unit": unit, **{name: self[f"{name}-{index}"] for name in asked}})

    def choices(self) -> list[imports.Choice]:
        """The units ticked so far. A field in error counts as unanswered."""
        if not self.is_bound:
            return [imports.Choice(index) for index in range(len(self.rows))]
        self.is_valid()
        data = self.cleaned_data
        return [
            imports.Choice(
                index,
                data.get(f"name-{index}", ""),
                data.get(f"keywords-{index}"),
                data.get(f"enhancement_points-{index}"),
                data.get(f"buy_enhancement-{index}", False),
            )
            for index in range(len(self.rows))
            if data.get(f"take-{index}")
        ]


def paste(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = opening.own_force(request, pk)
    pasted = PasteForm(posted(request))
    if not pasted.is_valid():
        words = {"title": "Paste an army list", "submit": "Preview"}
        return page(request, "crusade/import_paste.html", role, form=pasted, back=force, **words)

    roster, live = pasted.roster, "HX-Request" in request.headers
    form = PreviewForm(request.POST if "previewed" in request.POST else None, force, roster)

    def add() -> Done:
        added = imports.add_units(
            actor=Actor.of(request),
            force=force,
            roster=roster,
            choices=form.choices(),
            terms=form.terms,
        ).row
        left_off = ", ".join(enhancement.name for enhancement in added.enhancements_left_off)
        note = f" Enhancements left off: {left_off}." if left_off else ""
        return Done(force.get_absolute_url(), f"Units added: {len(added.cards)}.{note}")

    if not live and (response := submit(request, form, add, role)):
        return response
    supply = sum(choice.supply(roster.units[choice.index]) for choice in form.choices())
    return page(
        request,
        f"crusade/import_preview.html{'#supply' if live else ''}",
        role,
        force=force,
        form=form,
        roster=roster,
        text=pasted.cleaned_data["text"],
        listed=sum(unit.points for unit in roster.units),
        supply=supply,
        excess=max(0, supply - force.supply_free),
    )

from collections import Counter
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from crusade import limits
from crusade.engine.state import Card, Force
from crusade.pages import fields, opening
from crusade.services import imports, ledger, matching
from warledger.campaigns.access import Actor
from warledger.campaigns.models import NAME_LENGTH
from warledger.campaigns.pages.fields import number
from warledger.campaigns.pages.lists import Carrier, ListForm
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, name_field, submit
from warledger.naming import slugify
from warledger.rosters import Roster, RosterUnit

ROSTER = Carrier(Roster)
# More than any real force has of one datasheet, and a bound on the size of the page.
CARDS_OFFERED = 20


class PreviewForm(ActionForm):
    def __init__(self, data: Any, force: Force, roster: Roster) -> None:
        super().__init__(data)
        self.force, self.roster = force, roster
        self.for_sale = imports.enhancement_offers(force, roster)
        self.names = Counter(card.name for card in force.serving)
        if imports.may_open(force, roster):
            label = "Take its RP, Supply Limit and record too"
            self.fields["keep_standing"] = forms.BooleanField(
                required=False, initial=True, label=label
            )
        matched, self.rows = matching.match(roster.units, force.serving), []
        for index, unit in enumerate(roster.units):
            asked: dict[str, forms.Field] = {
                "take": forms.BooleanField(required=False, initial=True)
            }
            card = force.cards[matched[index]] if index in matched else None
            offers = matching.offers(force, unit, card) if card else []
            asked |= self._about_a_card(unit, card, offers) | self._about_a_recruit(
                index, unit, card
            )
            self.fields |= {f"{name}-{index}": field for name, field in asked.items()}
            self.rows.append(
                {
                    "unit": unit,
                    "barred": [o for o in offers if o.hindrance],
                    **{name: self[f"{name}-{index}"] for name in asked},
                }
            )

    def _about_a_card(
        self, unit: RosterUnit, card: Card | None, offers: list[matching.Offer]
    ) -> dict[str, forms.Field]:
        """A unit can be any card of its datasheet, or one whose datasheet the list lacks."""
        listed = {slugify(matching.datasheet_of(one)) for one in self.roster.units} - {
            slugify(matching.datasheet_of(unit))
        }
        others = [
            one
            for one in self.force.serving
            if one is not card and slugify(one.profile.datasheet) not in listed
        ]
        if not (cards := [*([card] if card else []), *others[:CARDS_OFFERED]]):
            return {}
        asked: dict[str, forms.Field] = {
            "card": fields.card_choice(cards, "A new unit", label="It is", initial=card and card.id)
        }
        if open_offers := [
            (o.kind, f"{o.text} ({f'{o.price} RP' if o.price else 'free'})")
            for o in offers
            if not o.hindrance
        ]:
            asked["accept"] = forms.MultipleChoiceField(
                label="The list differs",
                choices=open_offers,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        return asked

    def _about_a_recruit(
        self, index: int, unit: RosterUnit, card: Card | None
    ) -> dict[str, forms.Field]:
        name = unit.custom_name or unit.name
        self.names[name] += card is None
        copy = f" {self.names[name]}" if self.names[name] > 1 and card is None else ""
        asked: dict[str, forms.Field] = {
            "name": name_field(
                label="Name", required=False, initial=name[: NAME_LENGTH - len(copy)] + copy
            )
        }
        if unit.datasheet is None:
            asked["keywords"] = fields.keywords(
                unit.keywords, initial=unit.keywords, label="Keywords that it has"
            )
        if unit.enhancement and unit.enhancement.points is None:
            asked["enhancement_points"] = number(
                0, limits.POINTS, required=False, label=f"Points of {unit.enhancement.name}"
            )
        if index in self.for_sale:
            label = f"Buy it now with Renowned Heroes ({self.for_sale[index]} RP)"
            asked["buy_enhancement"] = forms.BooleanField(required=False, label=label)
        if record := imports.Choice(index).record(unit):
            held = ", ".join([f"{record.xp} XP", *(award.name for award in record.awards)])
            asked["keep_record"] = forms.BooleanField(
                required=False, initial=True, label="Keep its record", help_text=held
            )
        return asked

    def choices(self) -> list[imports.Choice]:
        """The units ticked so far. A field in error counts as unanswered."""
        self.is_valid()
        data = getattr(self, "cleaned_data", None) or {
            name: field.initial for name, field in self.fields.items()
        }
        asked = (
            "accept",
            "name",
            "keywords",
            "enhancement_points",
            "buy_enhancement",
            "keep_record",
        )
        return [
            imports.Choice(
                index,
                data.get(f"card-{index}"),
                **{k: v for k in asked if (v := data.get(f"{k}-{index}")) is not None},
            )
            for index in range(len(self.rows))
            if data.get(f"take-{index}")
        ]


def paste(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = opening.own_force(request, pk)
    previewed = roster = ROSTER.unpack(request.POST)
    if roster is None:
        if not (pasted := ListForm(request)).is_valid():
            words = {"title": "Import an army list", "submit": "Preview"}
            return page(
                request, "crusade/import_paste.html", role, form=pasted, back=force, **words
            )
        roster = pasted.roster
    live, form = (
        "HX-Request" in request.headers,
        PreviewForm(request.POST if previewed else None, ledger.read(force), roster),
    )

    def add() -> Done:
        keep_standing = form.cleaned_data.get("keep_standing", False)
        added = imports.add_units(
            actor=Actor.of(request),
            force=force,
            roster=roster,
            choices=form.choices(),
            keep_standing=keep_standing,
            terms=form.terms,
        ).row
        left_off = ", ".join(enhancement.name for enhancement in added.enhancements_left_off)
        notes = [
            f"Already here: {len(added.matched)}." if added.matched else "",
            f"Enhancements left off: {left_off}." if left_off else "",
        ]
        return Done(
            force.get_absolute_url(), " ".join([f"Units added: {len(added.cards)}.", *notes])
        )

    if not live and (response := submit(request, form, add, role)):
        return response
    supply = sum(
        choice.supply(roster.units[choice.index]) for choice in form.choices() if not choice.card
    )
    opened = "keep_standing" in form.fields and form["keep_standing"].value() and roster.standing
    free = (opened.supply_limit if opened else None) or force.supply_free
    return page(
        request,
        f"crusade/import_preview.html{'#supply' if live else ''}",
        role,
        force=force,
        form=form,
        roster=roster,
        carried=ROSTER.pack(roster),
        listed=sum(unit.points for unit in roster.units),
        supply=supply,
        free=free,
        excess=max(0, supply - max(0, free)),
    )

"""A unit's Crusade card: its page, and adding, editing, removing or adjusting it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from crusade import limits
from crusade.engine import facts
from crusade.engine.order_of_battle import why_fixed
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.pages import fields, lookups, tasks
from crusade.services import cards, ledger
from crusade.services.secrecy import Secrecy
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import being_corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import LinesField, ProseField, name_field, number
from warledger.web.forms import ActionForm, EditForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit

RECENT_OCCASIONS = 8


def _profile_fields(keywords: Iterable[str]) -> dict[str, forms.Field]:
    return {
        "datasheet": name_field(),
        "models": number(1, limits.MODELS),
        "points": number(0, limits.POINTS),
        "keywords": fields.keywords(keywords),
        "weapons": LinesField(help_text="One to a line. These can take a modification."),
        "wargear": LinesField(help_text="One to a line, as the army list gives it."),
        "outside_progression": forms.BooleanField(
            required=False, label="Summoned or a replacement", help_text="No XP and no tests."
        ),
    }


class NewUnitForm(ActionForm):
    name = name_field(required=False, help_text="Leave it empty to use the datasheet’s name.")

    def __init__(self, data: Any, typed_name: str, datasheet: datasheets.Datasheet | None) -> None:
        super().__init__(data, initial={"datasheet": typed_name, "models": 1})
        self.fields |= _profile_fields(datasheet.keywords if datasheet else ())
        if datasheet:
            self._start_from(datasheet)

    def _start_from(self, datasheet: datasheets.Datasheet) -> None:
        self.initial = {
            "datasheet": datasheet.name,
            "models": datasheet.min_models,
            "keywords": datasheet.keywords,
            "weapons": datasheet.weapons,
        }
        if datasheet.prices:
            prices = [f"{price.points} from {price.min_models}" for price in datasheet.prices]
            points = self.fields["points"]
            points.required = False
            points.help_text = f"Leave it empty for the list price by models: {', '.join(prices)}."


class CardForm(EditForm):
    """The card's name and lore, and its `profile` if the user may change that."""

    name = name_field()
    lore = ProseField(help_text="Markdown works.")

    def __init__(self, data: Any, card: CrusadeCard, profile: facts.Profile | None) -> None:
        initial = dict(profile) if profile else {}
        super().__init__(data, card, **initial)
        if profile:
            self.fields |= _profile_fields(profile.keywords)


class AdjustmentForm(fields.AdjustmentForm):
    xp = fields.change("XP to add")
    kills = fields.change("Kills to add")
    pending_honours = fields.change("Honours to award")


class DatasheetQuery(forms.Form):
    q = name_field(required=False)
    datasheet = name_field(required=False)
    faction = name_field(required=False)


@login_not_required
def card(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.get_card(request, pk)
    may_change = role.may_change(card.force.seat_id)
    history = ledger.history_of(card)
    shown = history if "whole" in request.GET else history[-RECENT_OCCASIONS:]
    return page(
        request,
        "crusade/card.html",
        role,
        card=card,
        history=Secrecy(role).history(shown),
        occasions=len(history),
        force=card.force,
        rules=card.force.rules,
        own=may_change,
        waiting=tasks.for_cards(card.force.seat, [card]) if may_change else [],
    )


def add(request: HttpRequest, pk: UUID) -> HttpResponse:
    """A search for the datasheet, and once the URL names one, the form for the unit."""
    force, role = lookups.require_own_force(request, pk)
    query_form = DatasheetQuery(request.GET)
    query = query_form.cleaned_data if query_form.is_valid() else {}
    datasheet = query.get("datasheet")
    if not datasheet:
        return _search(request, role, force, query.get("q", ""))

    faction = query["faction"] or force.faction
    form = NewUnitForm(posted(request), datasheet, datasheets.find(datasheet, faction))

    def act() -> Done:
        given = {key: value for key, value in form.answers.items() if value is not None}
        name = given.pop("name") or given["datasheet"]
        cards.add(
            actor=Actor.of(request),
            force=force,
            name=name,
            profile=cards.profile_for(faction, **given),
            options=form.write_options,
        )
        return Done(force.get_absolute_url(), f"{name} has joined the Order of Battle.")

    return submit(request, form, act, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=force,
        title=f"Add {datasheet}",
        lead=f"{force.supply_free:,} points of supply are free.",
        submit="Add unit",
        credit=True,
    )


def _search(request: HttpRequest, role: Role, force: OrderOfBattle, text: str) -> HttpResponse:
    found = datasheets.search(text, force.faction) if text else []
    template = "crusade/unit_search.html"
    if request.headers.get("HX-Request"):
        template += "#found"
    return page(request, template, role, force=force, q=text, found=found)


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    unit = ledger.read_force(card.force).cards[card.pk]
    fixed_because = why_fixed(unit)
    may_change_profile = role.is_officer or not fixed_because
    form = CardForm(posted(request), card, unit.profile if may_change_profile else None)

    def save() -> Done:
        cards.edit(actor=Actor.of(request), card=card, options=form.write_options, **form.changes)
        return Done(card.get_absolute_url(), "Saved.")

    return submit(request, form, save, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title="Edit the card",
        lead=fixed_because,
        submit="Save",
    )


def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    form = ActionForm(posted(request))

    def act() -> Done:
        cards.remove(actor=Actor.of(request), card=card, options=form.write_options)
        return Done(card.force.get_absolute_url(), f"{card} has left the Order of Battle.")

    return submit(request, form, act, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title=f"Remove {card}",
        lead=f"This frees {card.points} points of supply. The card stays among the fallen, "
        "and its XP and honours go with it.",
        submit="Remove unit",
    )


def adjust(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.get_card(request, pk)
    role.require_officer()
    earlier = being_corrected(request, role, facts.Adjustment)
    form = AdjustmentForm(posted(request), card.force.rules, "unit", earlier)

    def act(options: WriteOptions) -> WriteResult[CrusadeCard]:
        return cards.adjust(actor=Actor.of(request), card=card, options=options, **form.answers)

    def done(_: CrusadeCard) -> Done:
        return Done(card.get_absolute_url(), "Adjusted.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=card,
        title="Adjust the card",
        lead="A negative number takes away. Caps hold, and ranks gained give honours.",
        submit="Adjust",
    )

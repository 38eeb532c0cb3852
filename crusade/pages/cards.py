from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from crusade import limits
from crusade.engine import facts
from crusade.engine.order_of_battle import why_fixed
from crusade.models import CrusadeCard
from crusade.pages import fields, lookups, tasks
from crusade.services import cards, ledger
from crusade.services.ledger import history_of
from crusade.services.secrecy import Secrecy
from warledger import datasheets
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected
from warledger.web.fields import LinesField, ProseField, name_field, number
from warledger.web.forms import ActionForm, EditForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit


def profile_fields(keywords: Iterable[str]) -> dict[str, forms.Field]:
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


RECENT_OCCASIONS = 8


class NewUnitForm(ActionForm):
    name = name_field(required=False, help_text="Leave it empty to use the datasheet’s name.")

    def __init__(self, data: Any, typed: str, sheet: datasheets.Datasheet | None) -> None:
        super().__init__(data, initial={"datasheet": typed, "models": 1})
        self.fields |= profile_fields(sheet.keywords if sheet else ())
        if sheet is None:
            return
        self.initial = {
            "datasheet": sheet.name,
            "models": sheet.min_models,
            "keywords": sheet.keywords,
            "weapons": sheet.weapons,
        }
        if prices := ", ".join(f"{p.points} from {p.min_models}" for p in sheet.prices):
            self.fields["points"].required = False
            self.fields[
                "points"
            ].help_text = f"Leave it empty for the list price by models: {prices}."


class CardForm(EditForm):
    name = name_field()
    lore = ProseField(help_text="Markdown works.")

    def __init__(self, data: Any, card: CrusadeCard, profile: facts.Profile | None) -> None:
        super().__init__(data, card, **(dict(profile) if profile else {}))
        self.fields |= profile_fields(profile.keywords) if profile else {}


class AdjustmentForm(fields.AdjustmentForm):
    xp = fields.change("XP to add")
    kills = fields.change("Kills to add")
    pending_honours = fields.change("Honours to award")


class SearchForm(forms.Form):
    q = name_field(required=False)
    datasheet = name_field(required=False)
    faction = name_field(required=False)


@login_not_required
def card(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.get_card(request, pk)
    own = role.may_change(card.force.seat_id)
    history = history_of(card)
    recent = history if "whole" in request.GET else history[-RECENT_OCCASIONS:]
    return page(
        request,
        "crusade/card.html",
        role,
        card=card,
        history=Secrecy(role).history(recent),
        occasions=len(history),
        force=card.force,
        rules=card.force.rules,
        own=own,
        waiting=list(tasks.for_card(card.force.seat, card)) if own else [],
    )


def add(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    search = SearchForm(request.GET)
    asked = search.cleaned_data if search.is_valid() else dict.fromkeys(search.fields, "")
    if not asked["datasheet"]:
        found = datasheets.search(asked["q"], force.faction) if asked["q"] else []
        template = (
            f"crusade/unit_search.html{'#found' if request.headers.get('HX-Request') else ''}"
        )
        return page(request, template, role, force=force, q=asked["q"], found=found)

    faction = asked["faction"] or force.faction
    sheet = datasheets.find(asked["datasheet"], faction)
    form = NewUnitForm(posted(request), asked["datasheet"], sheet)

    def act() -> Done:
        given = {key: value for key, value in form.answers.items() if value is not None}
        name = given.pop("name") or given["datasheet"]
        profile = cards.profile_for(faction, **given)
        cards.add(
            actor=Actor.of(request),
            force=force,
            name=name,
            profile=profile,
            options=form.write_options,
        )
        return Done(force.get_absolute_url(), f"{name} has joined the Order of Battle.")

    words = {
        "title": f"Add {asked['datasheet']}",
        "lead": f"{force.supply_free:,} points of supply are free.",
        "submit": "Add unit",
    }
    return submit(request, form, act, role) or page(
        request, "forms/page.html", role, form=form, back=force, credit=True, **words
    )


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    unit = ledger.read_force(card.force).cards[card.pk]
    fixed = why_fixed(unit)
    form = CardForm(posted(request), card, unit.profile if role.is_officer or not fixed else None)

    def save() -> Done:
        cards.edit(actor=Actor.of(request), card=card, options=form.write_options, **form.changes)
        return Done(card.get_absolute_url(), "Saved.")

    words = {"title": "Edit the card", "lead": fixed, "submit": "Save"}
    return submit(request, form, save, role) or page(
        request, "forms/page.html", role, form=form, back=card, **words
    )


def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.require_own_card(request, pk)
    form = ActionForm(posted(request))

    def act() -> Done:
        cards.remove(actor=Actor.of(request), card=card, options=form.write_options)
        return Done(card.force.get_absolute_url(), f"{card} has left the Order of Battle.")

    words = {
        "title": f"Remove {card}",
        "lead": f"This frees {card.points} points of supply. The card stays among the fallen, "
        "and its XP and honours go with it.",
        "submit": "Remove unit",
    }
    return submit(request, form, act, role) or page(
        request, "forms/page.html", role, form=form, back=card, **words
    )


def adjust(request: HttpRequest, pk: UUID) -> HttpResponse:
    card, role = lookups.get_card(request, pk)
    role.require_officer()
    earlier = being_corrected(request, role, facts.Adjustment)
    form = AdjustmentForm(posted(request), card.force.rules, "unit", earlier)
    response = preview_then_submit(
        request,
        form,
        lambda options: cards.adjust(
            actor=Actor.of(request), card=card, options=options, **form.answers
        ),
        lambda _: Done(card.get_absolute_url(), "Adjusted."),
        role,
    )
    lead = "A negative number takes away. Caps hold, and ranks gained give honours."
    words = {"title": "Adjust the card", "lead": lead, "submit": "Adjust"}
    return response or page(request, "forms/page.html", role, form=form, back=card, **words)

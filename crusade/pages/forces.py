"""An Order of Battle: its page and accounts, founding and editing it, and an officer's grants."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from crusade import limits
from crusade.engine import facts
from crusade.models import Colour, OrderOfBattle
from crusade.pages import fields, lookups, steps, tasks
from crusade.services import forces, packs
from crusade.services.secrecy import Secrecy
from crusade.services.war import holdings
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import being_corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.pictures import services as pictures
from warledger.web.fields import ProseField, Suggesting, name_field, number
from warledger.web.forms import ActionForm, EditForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit

RECENT_RESULTS = 7
COLOURS = [
    (colour, format_html('<span><i class="swatch {}"></i>{}</span>', colour, name))
    for colour, name in Colour.choices
]


def _colour_field(choices: Sequence[tuple[str, str]], **options: Any) -> forms.ChoiceField:
    widget = forms.RadioSelect({"class": "keywords"})
    return forms.ChoiceField(choices=choices, widget=widget, label="Army colour", **options)


class NewForceForm(ActionForm):
    name = name_field(label="Name of the force")
    faction = name_field(help_text="Pick one from the list, or type your own.")
    colour = _colour_field([("", "Pick for me"), *COLOURS], required=False)

    def __init__(self, data: Any, role: Role, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["faction"].widget = Suggesting(datasheets.factions())
        if role.is_officer:
            self.fields["seat"] = forms.ModelChoiceField(
                role.campaign.seats.filter(removed=False),
                label="Commanded by",
                initial=role.seat,
                empty_label=None,
            )


class ForceForm(EditForm):
    name = name_field()
    faction = name_field(required=False)
    colour = _colour_field(COLOURS)
    lore = ProseField(help_text="Markdown works.")


class AdjustmentForm(fields.AdjustmentForm):
    requisition_points = fields.change("Requisition Points to add")
    supply_limit = fields.change("Supply to add", limits.POINTS)
    score = fields.change("Campaign points to add")


class CatchUpForm(ActionForm):
    previews = True
    battles = number(1, limits.BATTLES_MISSED, label="Battles missed")
    requisition_points = number(
        0,
        limits.COUNT,
        required=False,
        label="RP",
        help_text="Leave it empty to give the RP for those battles.",
    )
    xp = number(
        0,
        limits.COUNT,
        required=False,
        label="XP for each unit",
        help_text="Leave it empty to give the XP for fighting those battles.",
    )
    supply_limit = number(0, limits.POINTS, initial=0, label="Supply")


def mine(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    force = role.require_seat().forces.filter(void=False).first()
    return redirect(force or reverse("force-new", args=[pk]))


def new(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    own_seat = role.require_seat()
    form = NewForceForm(posted(request), role, request.GET.dict())

    def found() -> Done:
        # Only an officer's form asks for the seat.
        answers: dict[str, Any] = {"seat": own_seat} | form.answers
        force = forces.found(actor=Actor.of(request), **answers).row
        return Done(force.get_absolute_url(), packs.codex_in_words(force))

    return submit(request, form, found) or page(
        request,
        "forms/page.html",
        role,
        tab="force",
        form=form,
        title="Create a force",
        submit="Create force",
        credit=True,
    )


@login_not_required
def order_of_battle(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    may_change = role.may_change(force.seat_id)
    most_rp = force.rules.force.most_rp
    return page(
        request,
        "crusade/force.html",
        role,
        tab="force" if role.holds(force.seat_id) else "",
        force=force,
        rules=force.rules,
        own=may_change,
        may_share=role.acts_for(force.seat_id),
        waiting=tasks.for_cards(force.seat, force.serving) if may_change else [],
        step_form=steps.form_for(force, role),
        # A change by hand is put before the officer, but breaks no rule.
        flags=[flag for flag in force.flags if flag["rule"] != "changed-by-hand"],
        # A pip for each RP that a force can hold, filled if this one has it.
        pips=[pip < force.requisition_points for pip in range(most_rp)],
        form_guide=force.results[-RECENT_RESULTS:],
        territories=holdings.held_by_side_of(force),
        pictures=pictures.of_any_kind(role.campaign, [row.pk for row in [force, *force.serving]]),
        **_breakdown(force),
    )


def _breakdown(force: OrderOfBattle) -> dict[str, int]:
    """The parts that the force's Crusade points are the sum of."""
    honours = (honour for card in force.serving for honour in card.honours)
    honour_points = sum(honour["crusade_points"] for honour in honours)
    return {"honour_points": honour_points, "scar_points": force.crusade_points - honour_points}


@login_not_required
def accounts(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    battles = role.campaign.battles.filter(sides__in=force.sides.filter(reported=True)).listed()
    history = Secrecy(role).history(force.history)
    return page(
        request,
        "crusade/force_accounts.html",
        role,
        force=force,
        battles=battles,
        history=history,
        holdings=holdings.of_force(force) if force.territory_points else [],
    )


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    form = ForceForm(posted(request), force)

    def save() -> Done:
        forces.edit(actor=Actor.of(request), force=force, **form.changes)
        edited, _ = lookups.get_force(request, pk)
        codex = packs.codex_in_words(edited) if "faction" in form.changes else ""
        return Done(force.get_absolute_url(), f"Saved. {codex}".strip())

    return submit(request, form, save) or page(
        request,
        "crusade/force_edit.html",
        role,
        form=form,
        back=force,
        title="Edit the force",
        submit="Save",
    )


def disband(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    form = ActionForm(posted(request))

    def act() -> Done:
        forces.disband(actor=Actor.of(request), force=force)
        return Done(role.campaign.get_absolute_url(), f"{force} is disbanded.")

    return submit(request, form, act) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=force,
        title=f"Disband {force}",
        lead="For a force made by mistake. It leaves the campaign with all of its cards.",
        submit="Disband force",
    )


def adjust(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    role.require_officer()
    earlier = being_corrected(request, role, facts.Adjustment)
    form = AdjustmentForm(posted(request), force.rules, "force", earlier)

    def act(options: WriteOptions) -> WriteResult[OrderOfBattle]:
        return forces.adjust(actor=Actor.of(request), force=force, options=options, **form.answers)

    def done(_: OrderOfBattle) -> Done:
        return Done(force.get_absolute_url(), "Adjusted.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=force,
        title="Adjust the force",
        lead="Use a negative number to subtract.",
        submit="Adjust",
    )


def catch_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    role.require_officer()
    playing = role.campaign.forces.filter(void=False, seat__removed=False).defer("history")
    behind = forces.battles_behind(force, playing)
    form = CatchUpForm(posted(request), initial={"battles": behind or 1})

    def act(options: WriteOptions) -> WriteResult[OrderOfBattle]:
        actor = Actor.of(request)
        return forces.catch_up(actor=actor, force=force, options=options, **form.answers)

    def done(_: OrderOfBattle) -> Done:
        return Done(reverse("desk", args=[force.campaign_id]), f"{force} has caught up.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=force,
        title="A catch-up grant",
        submit="Grant it",
    )

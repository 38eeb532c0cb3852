from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade import limits
from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.pages import fields, lookups, tasks
from crusade.services import forces
from crusade.services.secrecy import Secrecy
from warledger import datasheets
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import being_corrected
from warledger.web.fields import ProseField, Suggesting, name_field
from warledger.web.forms import ActionForm, EditForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit

FORM_GUIDE = 7


class NewForceForm(ActionForm):
    name = name_field(label="Name of the force")
    faction = name_field(help_text="Pick one from the list, or type your own.")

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
    lore = ProseField(help_text="Markdown works.")


class AdjustmentForm(fields.AdjustmentForm):
    requisition_points = fields.change("Requisition Points to add")
    supply_limit = fields.change("Supply to add", limits.POINTS)
    score = fields.change("Campaign points to add")


def mine(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    force = role.require_seat().forces.filter(void=False).first()
    return redirect(force or reverse("force-new", args=[pk]))


def new(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    seat, form = role.require_seat(), NewForceForm(posted(request), role, request.GET.dict())

    def found() -> Done:
        answers: dict[str, Any] = {"seat": seat} | form.answers
        force = forces.found(actor=Actor.of(request), **answers).row
        return Done(force.get_absolute_url())

    words = {"title": "Found a force", "submit": "Found force", "credit": True}
    return submit(request, form, found) or page(
        request, "forms/page.html", role, form=form, tab="force", **words
    )


@login_not_required
def order_of_battle(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    own = role.may_change(force.seat_id)
    return page(
        request,
        "crusade/force.html",
        role,
        tab="force" if role.holds(force.seat_id) else "",
        force=force,
        rules=force.rules,
        own=own,
        waiting=[s for card in force.serving if own for s in tasks.for_card(force.seat, card)],
        pips=[held < force.requisition_points for held in range(force.rules.force.most_rp)],
        form_guide=force.results[-FORM_GUIDE:],
        **_working(force),
    )


def _working(force: OrderOfBattle) -> dict[str, int]:
    lines = (line for occasion in force.history for line in occasion["lines"])
    rp = [line["amount"] for line in lines if line["total"] == "requisition_points"]
    honours = sum(h["crusade_points"] for card in force.serving for h in card.honours)
    return {
        "rp_gained": sum(amount for amount in rp if amount > 0),
        "rp_gone": -sum(amount for amount in rp if amount < 0),
        "honour_points": honours,
        "scar_points": force.crusade_points - honours,
    }


@login_not_required
def accounts(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    battles = role.campaign.battles.filter(sides__in=force.sides.filter(reported=True)).listed()
    history = Secrecy(role).history(force.history)
    return page(
        request, "crusade/force_accounts.html", role, force=force, battles=battles, history=history
    )


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    form = ForceForm(posted(request), force)

    def save() -> Done:
        forces.edit(actor=Actor.of(request), force=force, **form.changes)
        return Done(force.get_absolute_url(), "Saved.")

    words = {"title": "Edit the force", "submit": "Save"}
    return submit(request, form, save) or page(
        request, "crusade/force_edit.html", role, form=form, back=force, **words
    )


def disband(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    form = ActionForm(posted(request))

    def act() -> Done:
        forces.disband(actor=Actor.of(request), force=force)
        return Done(role.campaign.get_absolute_url(), f"{force} is disbanded.")

    words = {
        "title": f"Disband {force}",
        "lead": "For a force made by mistake. It leaves the campaign with all of its cards.",
        "submit": "Disband force",
    }
    return submit(request, form, act) or page(
        request, "forms/page.html", role, form=form, back=force, **words
    )


def adjust(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    role.require_officer()
    form = AdjustmentForm(
        posted(request), force.rules, "force", being_corrected(request, role, facts.Adjustment)
    )
    response = preview_then_submit(
        request,
        form,
        lambda options: forces.adjust(
            actor=Actor.of(request), force=force, options=options, **form.answers
        ),
        lambda _: Done(force.get_absolute_url(), "Adjusted."),
        role,
    )
    words = {
        "title": "Adjust the force",
        "lead": "A negative number takes away.",
        "submit": "Adjust",
    }
    return response or page(request, "forms/page.html", role, form=form, back=force, **words)

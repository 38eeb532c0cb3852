"""The second page before a battle: the army's Blessings and Agendas."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade import limits
from crusade.engine import facts
from crusade.engine.muster import army_of
from crusade.engine.orders import agendas_allowed
from crusade.engine.rules import Rules
from crusade.engine.tables import Agenda, Blessing
from crusade.pages import concurrent_edits, lookups
from crusade.services.battles.orders import give_orders, odds_for
from crusade.services.ledger import read_force
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor
from warledger.web.fields import described, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, submit


class OpponentForm(forms.Form):
    opponent_crusade_points = number(
        -limits.COUNT,
        limits.COUNT,
        required=False,
        label="Their army’s Crusade points",
        help_text="Ask your opponent: their army is not in the app.",
    )


class OrdersForm(ActionForm, OpponentForm):
    def __init__(self, data: Any, rules: Rules, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["blessings"] = _checkboxes(rules.blessings)
        self.fields["agendas"] = _checkboxes(rules.agendas)


def _checkboxes(entries: Iterable[Agenda | Blessing]) -> forms.Field:
    return forms.MultipleChoiceField(
        choices=[(entry.id, described(entry.name, entry.effect)) for entry in entries],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


def orders(request: HttpRequest, pk: UUID) -> HttpResponse:
    """htmx asks again by GET as the form changes, for how many of each may be chosen."""
    side, force, role = lookups.require_own_side(request, pk)
    plan = side.muster
    if not isinstance(plan, facts.Plan) or side.battle.void:
        return redirect("muster", pk)
    require_no_secret(role, side)

    odds = odds_for(side, _stated_opponent_points(request))
    stored = {}
    if plan.orders:
        stored = {"agendas": plan.orders.agendas, "blessings": plan.orders.blessings}
    merged = concurrent_edits.merge(request, stored)
    initial: dict[str, Any] = {**stored, "opponent_crusade_points": odds.opponent}
    template = "crusade/orders.html"
    if "HX-Request" in request.headers:
        template += "#live"
        initial["blessings"] = request.GET.getlist("blessings")
    form = OrdersForm(merged.data, force.rules, initial)

    def save() -> Done:
        give_orders(actor=Actor.of(request), side=side, **form.answers)
        if side.battle.recorded:
            return Done(reverse("report", args=[pk]))
        return Done(side.battle.get_absolute_url())

    state = read_force(force)
    ticked = form["blessings"].value() or ()
    unticked = [blessing for blessing in force.rules.blessings if blessing.id not in ticked]
    giving_more_agendas = [blessing for blessing in unticked if blessing.extra_agendas]
    return submit(request, form, save) or page(
        request,
        template,
        role,
        tab="battles",
        side=side,
        form=form,
        odds=odds,
        merged=merged,
        agendas=agendas_allowed(state, army_of(state, plan.units), ticked),
        giving_more=giving_more_agendas if odds.blessings else [],
        opponent_mustered=any(other.muster for other in side.opponents),
    )


def _stated_opponent_points(request: HttpRequest) -> int | None:
    form = OpponentForm(request.POST or request.GET)
    return form.cleaned_data["opponent_crusade_points"] if form.is_valid() else None

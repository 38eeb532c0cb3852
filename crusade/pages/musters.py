"""The two pages before a battle: the army, then its Blessings and Agendas."""

import re
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade import limits
from crusade.engine import facts, muster
from crusade.engine import orders as orders_rules
from crusade.engine.rules import Rules
from crusade.engine.state import Force
from crusade.pages import concurrent_edits, fields, lookups
from crusade.services import ledger
from crusade.services.battles import musters
from crusade.services.battles.orders import give_orders, odds_for
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor
from warledger.web.fields import described, name_field, number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, submit
from warledger.web.uploads import ListForm

CHOICES = ("agendas", "blessings")
NEWER_ARMY = "The army had changed since you opened that page. Only your own changes were applied."


class MusterForm(ActionForm):
    detachment = name_field(required=False)

    def __init__(self, data: Any, force: Force, start: facts.Plan) -> None:
        super().__init__(data, initial={"detachment": start.detachment, "warlord": start.warlord})
        if force.rules.army.eleventh_edition:
            self.fields["detachment_points"] = forms.RegexField(
                r"^\d(\s*[,+ ]\s*\d){0,5}$",
                required=False,
                label="Detachment Points",
                initial=", ".join(map(str, start.detachment_points)),
                help_text="The cost of each detachment, as in “2” or “1, 1”.",
            )
        self.start, fielded = start, {unit.card: unit for unit in start.units}
        self.fields["warlord"] = fields.card_choice(
            [c for c in force.serving if muster.may_lead(c)], "Not chosen"
        )
        self.rows: list[dict[str, Any]] = []
        for card in force.serving:
            unit, others = fielded.get(card.id), [c for c in force.serving if c is not card]
            asked: dict[str, forms.Field] = {
                "take": forms.BooleanField(required=False, initial=unit is not None)
            }
            if muster.may_lead(card) and (
                bodyguards := [c for c in others if not muster.may_lead(c)]
            ):
                asked["attached_to"] = fields.card_choice(
                    bodyguards, "Nobody", label="Leads", initial=unit and unit.attached_to
                )
            if muster.must_carry(card):
                asked["carries"] = fields.card_choice(
                    others, "Nobody", label="Carries", initial=unit and unit.carries
                )
            self.fields |= {f"{name}-{card.id}": field for name, field in asked.items()}
            self.rows.append({"card": card, **{name: self[f"{name}-{card.id}"] for name in asked}})

    def plan(self) -> facts.Plan:
        if not self.is_bound:
            return self.start
        self.is_valid()
        data = self.cleaned_data
        units = [
            facts.Fielded(
                card=pk,
                attached_to=data.get(f"attached_to-{pk}"),
                carries=data.get(f"carries-{pk}"),
            )
            for pk in (row["card"].id for row in self.rows)
            if data.get(f"take-{pk}")
        ]
        return facts.Plan(
            units=tuple(units),
            warlord=data.get("warlord"),
            detachment=data.get("detachment", ""),
            detachment_points=tuple(map(int, re.findall(r"\d", data.get("detachment_points", "")))),
        )


def _as_typed(plan: facts.Plan) -> dict[str, Any]:
    typed: dict[str, Any] = {
        "warlord": plan.warlord,
        "detachment": plan.detachment,
        "detachment_points": ", ".join(map(str, plan.detachment_points)),
    }
    for unit in plan.units:
        typed[f"take-{unit.card}"] = True
        typed[f"attached_to-{unit.card}"] = unit.attached_to
        typed[f"carries-{unit.card}"] = unit.carries
    return typed


class OpponentForm(forms.Form):
    opponent_crusade_points = number(
        -limits.COUNT,
        limits.COUNT,
        required=False,
        label="Their army’s Crusade points",
        help_text="Ask your opponent: they have not mustered here.",
    )


class OrdersForm(ActionForm, OpponentForm):
    def __init__(self, data: Any, rules: Rules, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        for name, cards in (("blessings", rules.blessings), ("agendas", rules.agendas)):
            self.fields[name] = forms.MultipleChoiceField(
                choices=[(card.id, described(card.name, card.effect)) for card in cards],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )


def army(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, force, role = lookups.require_own_side(request, pk)
    if side.reported or side.battle.void:
        return redirect(side.battle)
    state, live = ledger.read_force(force), "HX-Request" in request.headers
    start = musters.suggested_army(side, state)
    merged = concurrent_edits.merge(request, _as_typed(start))
    form = MusterForm(merged.data, state, start)
    plan = form.plan()

    def save() -> Done:
        musters.set_muster(
            actor=Actor.of(request),
            side=side,
            units=plan.units,
            warlord=plan.warlord,
            detachment=plan.detachment,
            detachment_points=plan.detachment_points,
        )
        return Done(reverse("orders", args=[pk]), NEWER_ARMY if merged.updated else "")

    if not live and (response := submit(request, form, save)):
        return response
    cards = muster.army_of(state, plan.units)
    return page(
        request,
        f"crusade/muster.html{'#live' if live else ''}",
        role,
        tab="battles",
        side=side,
        form=form,
        merged=merged,
        rules=state.rules,
        points=sum(card.points for card in cards),
        crusade_points=muster.crusade_points(cards),
        warnings=list(muster.problems(state, plan, side.battle.points_limit)),
    )


def orders(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, force, role = lookups.require_own_side(request, pk)
    if not isinstance(plan := side.muster, facts.Plan) or side.battle.void:
        return redirect("muster", pk)
    require_no_secret(role, side)
    stated = OpponentForm(request.POST or request.GET)
    odds = odds_for(
        side, stated.cleaned_data["opponent_crusade_points"] if stated.is_valid() else None
    )
    initial = (dict(plan.orders) if plan.orders else {}) | {
        "opponent_crusade_points": odds.opponent
    }
    merged = concurrent_edits.merge(request, {name: initial.get(name) for name in CHOICES})
    live = "HX-Request" in request.headers
    if live:
        initial["blessings"] = request.GET.getlist("blessings")
    form = OrdersForm(merged.data, force.rules, initial)
    blessings = form["blessings"].value() or ()
    unpicked = [one for one in force.rules.blessings if one.id not in blessings]

    def save() -> Done:
        give_orders(actor=Actor.of(request), side=side, **form.answers)
        return Done(
            reverse("report", args=[pk]) if side.battle.recorded else side.battle.get_absolute_url()
        )

    return submit(request, form, save) or page(
        request,
        f"crusade/orders.html{'#live' if live else ''}",
        role,
        tab="battles",
        side=side,
        form=form,
        odds=odds,
        merged=merged,
        agendas=orders_rules.agendas_allowed(force.rules, blessings),
        giving_more=[one for one in unpicked if one.extra_agendas and odds.blessings],
        opponent_mustered=any(other.muster for other in side.opponents),
    )


def from_list(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)
    form = ListForm(request)

    def act() -> Done:
        missing = musters.muster_from_list(actor=Actor.of(request), side=side, roster=form.roster)
        note = (
            f" Not in the Order of Battle, so left out: {', '.join(missing):.500}."
            if missing
            else ""
        )
        return Done(reverse("muster", args=[pk]), f"The list’s units are ticked.{note}")

    words = {"title": "Muster from a list", "submit": "Tick its units", "credit": True}
    return submit(request, form, act) or page(
        request, "forms/page.html", role, form=form, back=side.battle, **words
    )

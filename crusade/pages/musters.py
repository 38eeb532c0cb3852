"""The first page before a battle: which units take the field."""

import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade.engine import facts, muster
from crusade.engine.state import Card, Force
from crusade.models import OrderOfBattle
from crusade.pages import concurrent_edits, fields, lookups, steps
from crusade.services import leaders, ledger
from crusade.services.battles import musters
from warledger.access import Actor
from warledger.web.fields import name_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, submit
from warledger.web.uploads import ListForm

NEWER_ARMY = "The army had changed since you opened that page. Only your own changes were applied."
LONGEST_LIST_OF_NAMES = 500
# The groups of a Leader's choices, by whether it can lead them. None is for a unit of no datasheet.
HEADINGS = {True: "Can lead", None: "Other units", False: "Needs the officer’s permission"}


@dataclass(frozen=True)
class UnitFields:
    card: Card
    take: forms.BoundField
    attached_to: forms.BoundField | None
    carries: forms.BoundField | None


class MusterForm(ActionForm):
    detachment = name_field(required=False)

    def __init__(self, data: Any, row: OrderOfBattle, force: Force, start: facts.Plan) -> None:
        super().__init__(data, initial=_as_typed(start))
        self.start = start
        self.faction = row.faction
        self.allowed_pairs = leaders.allowed_pairs(row, force)
        if force.rules.army.eleventh_edition:
            self.fields["detachment_points"] = forms.RegexField(
                r"^\d(\s*[,+ ]\s*\d){0,5}$",
                required=False,
                label="Detachment Points",
                help_text="The cost of each detachment, as in “2” or “1, 1”.",
            )
        characters = [card for card in force.serving if muster.may_lead(card)]
        self.fields["warlord"] = fields.card_choice(characters, "Not chosen")
        self.rows = [self._add_unit(force, card) for card in force.serving]

    def _add_unit(self, force: Force, card: Card) -> UnitFields:
        others = [other for other in force.serving if other is not card]
        bodyguards = [other for other in others if not muster.may_lead(other)]
        take = self._add_field(f"take-{card.id}", forms.BooleanField(required=False))
        attached_to = None
        if bodyguards and leaders.is_leader(self.faction, card):
            field = self._bodyguard_choice(card, bodyguards)
            attached_to = self._add_field(f"attached_to-{card.id}", field)
        carries = None
        if muster.must_carry(card):
            field = fields.card_choice(others, "Nobody", label="Carries")
            carries = self._add_field(f"carries-{card.id}", field)
        return UnitFields(card, take, attached_to, carries)

    def _bodyguard_choice(self, leader: Card, bodyguards: list[Card]) -> forms.Field:
        """Every unit is offered, and those that the Leader can lead come first."""
        groups: dict[bool | None, fields.Choices] = {verdict: [] for verdict in HEADINGS}
        for bodyguard in bodyguards:
            is_allowed = muster.Pair(leader.id, bodyguard.id) in self.allowed_pairs
            verdict = is_allowed or leaders.can_lead(self.faction, leader, bodyguard)
            groups[verdict].append((str(bodyguard.id), bodyguard.name))

        field = fields.card_choice(bodyguards, "Nobody", label="Leads")
        if groups[True] or groups[False]:
            filled = [(HEADINGS[verdict], units) for verdict, units in groups.items() if units]
            field.choices = [("", "Nobody"), *filled]
        return field

    def _add_field(self, name: str, field: forms.Field) -> forms.BoundField:
        self.fields[name] = field
        return self[name]

    def plan(self) -> facts.Plan:
        """The army as it is ticked so far. A field in error counts as unanswered."""
        if not self.is_bound:
            return self.start
        self.is_valid()
        data = self.cleaned_data
        units = [
            facts.Fielded(
                card=row.card.id,
                attached_to=data.get(f"attached_to-{row.card.id}"),
                carries=data.get(f"carries-{row.card.id}"),
            )
            for row in self.rows
            if data.get(row.take.name)
        ]
        costs = re.findall(r"\d", data.get("detachment_points", ""))
        return facts.Plan(
            units=tuple(units),
            warlord=data.get("warlord"),
            detachment=data.get("detachment", ""),
            detachment_points=tuple(int(cost) for cost in costs),
        )


def _as_typed(plan: facts.Plan) -> dict[str, Any]:
    """A muster as the values of the form's fields."""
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


def army(request: HttpRequest, pk: UUID) -> HttpResponse:
    """htmx posts each change, for new sums and warnings. Only the page's button saves."""
    side, force, role = lookups.require_own_side(request, pk)
    if side.reported or side.battle.void:
        return redirect(side.battle)
    state = ledger.read_force(force)
    start = musters.suggested_army(side, state)
    merged = concurrent_edits.merge(request, _as_typed(start))
    form = MusterForm(merged.data, force, state, start)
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
        force.refresh_from_db(fields=["steps_open"])
        url = steps.on_the_way_to(reverse("orders", args=[pk]), force)
        return Done(url, NEWER_ARMY if merged.updated else "")

    template = "crusade/muster.html"
    if "HX-Request" in request.headers:
        template += "#live"
    elif response := submit(request, form, save):
        return response

    cards = muster.army_of(state, plan.units)
    return page(
        request,
        template,
        role,
        tab="battles",
        side=side,
        form=form,
        merged=merged,
        rules=state.rules,
        points=sum(card.points for card in cards),
        most_points=muster.most_points(state, cards, side.battle.points_limit),
        crusade_points=muster.crusade_points(state, cards),
        warnings=musters.problems(force, state, plan, side.battle.points_limit),
    )


def from_list(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)
    form = ListForm(request)

    def act() -> Done:
        left_out = musters.muster_from_list(actor=Actor.of(request), side=side, roster=form.roster)
        message = "The list’s units are ticked."
        if left_out:
            names = ", ".join(left_out)[:LONGEST_LIST_OF_NAMES]
            message += f" Not in the Order of Battle, so left out: {names}."
        return Done(reverse("muster", args=[pk]), message)

    return submit(request, form, act) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=side.battle,
        title="Muster from a list",
        submit="Tick its units",
        credit=True,
    )

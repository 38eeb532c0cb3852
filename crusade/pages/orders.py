"""The second page before a battle: the army's Blessings and Agendas."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.forms.boundfield import BoundWidget
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade import limits
from crusade.engine import facts, published
from crusade.engine.orders import agendas_of, blessings_of
from crusade.engine.state import Force
from crusade.engine.tables import Agenda, Blessing
from crusade.models.packs import copy_in
from crusade.pages import concurrent_edits, lookups
from crusade.services.battles.orders import (
    Choices,
    choices_for,
    force_in_battle,
    give_orders,
    odds_for,
)
from crusade.services.secrecy import require_no_secret
from warledger.access import Actor
from warledger.core.names import by_id
from warledger.models import Campaign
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


class AgendaGroup(NamedTuple):
    title: str
    is_extra_slot: bool
    boxes: list[BoundWidget]


class OrdersForm(ActionForm, OpponentForm):
    """What was chosen earlier stays on it, so that its player can see it and untick it."""

    def __init__(self, data: Any, force: Force, choices: Choices, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.force = force
        chosen_agendas = agendas_of(force.rules, initial.get("agendas", ()))
        chosen_blessings = blessings_of(force.rules, initial.get("blessings", ()))
        self.agendas = by_id(choices.agendas + chosen_agendas)
        self.fields["blessings"] = _checkboxes(by_id(choices.blessings + chosen_blessings).values())
        self.fields["agendas"] = _checkboxes(self.agendas.values())

    def agenda_groups(self, campaign: Campaign) -> list[AgendaGroup]:
        """The Agendas by where they come from, and then each extra slot's."""
        sources = _agenda_sources(campaign, self.force)
        groups: dict[str, AgendaGroup] = {}
        for box in self["agendas"].subwidgets:
            agenda = self.agendas[box.data["value"]]
            title = agenda.extra_slot or sources[agenda.id]
            group = groups.setdefault(title, AgendaGroup(title, bool(agenda.extra_slot), []))
            group.boxes.append(box)
        return sorted(groups.values(), key=lambda group: group.is_extra_slot)


def _agenda_sources(campaign: Campaign, force: Force) -> dict[str, str]:
    """The heading of each Agenda, by its id. A house rule's stands with the book's."""
    shared = "Agendas"
    if book := copy_in(campaign, campaign.packs.get("book_digest", "")):
        shared = f"{published.from_copy(book).name} Agendas"
    sources = dict.fromkeys(force.rules.agenda, shared)
    if force.codex:
        codex = published.from_copy(force.codex)
        sources |= dict.fromkeys(by_id(codex.agendas), f"{codex.name} Agendas")
    return sources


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
    state = force_in_battle(force, side.battle_id)
    ticked = merged.data.getlist("blessings") if merged.data else initial.get("blessings", ())
    choices = choices_for(state, plan.units, ticked)
    form = OrdersForm(merged.data, state, choices, initial)

    def save() -> Done:
        give_orders(actor=Actor.of(request), side=side, **form.answers)
        if side.battle.recorded:
            return Done(reverse("report", args=[pk]))
        return Done(side.battle.get_absolute_url())

    unticked = [blessing for blessing in choices.blessings if blessing.id not in ticked]
    giving_more_agendas = [blessing for blessing in unticked if blessing.agendas_given]
    return submit(request, form, save) or page(
        request,
        template,
        role,
        tab="battles",
        side=side,
        form=form,
        odds=odds,
        merged=merged,
        agendas=choices.agendas_allowed,
        agenda_groups=form.agenda_groups(role.campaign),
        giving_more=giving_more_agendas if odds.blessings else [],
        opponent_mustered=any(other.muster for other in side.opponents),
    )


def _stated_opponent_points(request: HttpRequest) -> int | None:
    form = OpponentForm(request.POST or request.GET)
    return form.cleaned_data["opponent_crusade_points"] if form.is_valid() else None

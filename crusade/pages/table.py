"""A Crusade army at the table: on a phone, or on paper."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade.engine import facts, orders
from crusade.pages import lookups, missions
from crusade.services import stat_blocks
from crusade.services.battles import tally_sheets
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.core.readings import NO_SHEET, Reading
from warledger.core.taps import Tap
from warledger.web import taps
from warledger.web.offline import opens_offline
from warledger.web.rendering import page


@opens_offline
def table(request: HttpRequest, pk: UUID) -> HttpResponse:
    taps_url = reverse("table-taps", args=[pk])
    return _tally_sheet_page(request, pk, "crusade/table.html", taps_url=taps_url, credit=True)


def table_taps(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)

    def read_if_changed(seen_revision: str) -> Reading | None:
        try:
            reading = tally_sheets.of_side(role, side).reading
        except Refused:
            return NO_SHEET
        if reading.revision == seen_revision and reading.shape == request.GET.get("shape"):
            return None
        return reading

    def send(sent: Sequence[Tap]) -> Reading:
        return tally_sheets.tap(actor=Actor.of(request), side=side, sent=sent).reading

    return taps.exchange(request, read_if_changed, send, lambda: reverse("table", args=[pk]))


def tally_sheet_on_paper(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _tally_sheet_page(request, pk, "crusade/paper/tally_sheet.html")


@login_not_required
def force_on_paper(request: HttpRequest, pk: UUID, template: str) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    return page(
        request, f"crusade/paper/{template}.html", role, force=force, rules=force.rules, back=force
    )


def _tally_sheet_page(
    request: HttpRequest, pk: UUID, template: str, **context: Any
) -> HttpResponse:
    side, force, role = lookups.require_own_side(request, pk)
    if side.reported or side.battle.void:
        return redirect(side.battle)
    plan = side.muster
    if not isinstance(plan, facts.Plan):
        return redirect("muster", pk)

    sheet = tally_sheets.of_side(role, side)
    cards = {card.pk: card for card in force.serving}
    army = [cards[unit.card.id] for unit in sheet.units]
    return page(
        request,
        template,
        role,
        tab="battles",
        side=side,
        rules=force.rules,
        reading=sheet.reading,
        agendas=sheet.agendas,
        blessings=orders.blessings_of(force.rules, plan.orders.blessings) if plan.orders else [],
        units=list(zip(sheet.units, army, strict=True)),
        played_stats=stat_blocks.played(army, force.rules),
        **missions.mission_context(role, side.battle),
        **context,
    )

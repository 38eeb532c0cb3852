"""A Crusade army at the table: on a phone, or on paper."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade.engine import facts, orders
from crusade.pages import lookups
from crusade.services.battles import tally_sheets
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.core.readings import Reading, shape_of
from warledger.core.taps import Rules, Tap
from warledger.web import taps
from warledger.web.offline import opens_offline
from warledger.web.rendering import page


def _army(request: HttpRequest, pk: UUID, template: str, **more: Any) -> HttpResponse:
    side, force, role = lookups.require_own_side(request, pk)
    if side.reported or side.battle.void:
        return redirect(side.battle)
    if not isinstance(plan := side.muster, facts.Plan):
        return redirect("muster", pk)
    sheet, rows = tally_sheets.of_side(role, side), {card.pk: card for card in force.serving}
    return page(
        request,
        template,
        role,
        tab="battles",
        side=side,
        rules=force.rules,
        reading=sheet.reading,
        agendas=sheet.agendas,
        blessings=orders.blessings_of(force.rules, plan.orders.blessings if plan.orders else ()),
        units=[(unit, rows[unit.card.id]) for unit in sheet.units],
        **more,
    )


@opens_offline
def table(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _army(request, pk, "crusade/table.html", taps_url=reverse("table-taps", args=[pk]))


def table_taps(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)

    def read(seen: str) -> Reading | None:
        try:
            reading = tally_sheets.of_side(role, side).reading
        except Refused:
            # The page has no sheet any more, and will lead on when it is fetched again.
            return Reading("", shape_of(), {}, Rules())
        return (
            None
            if (reading.revision, reading.shape) == (seen, request.GET.get("shape"))
            else reading
        )

    def send(sent: Sequence[Tap]) -> Reading:
        return tally_sheets.tap(actor=Actor.of(request), side=side, sent=sent).reading

    return taps.exchange(request, read, send, lambda: reverse("table", args=[pk]))


def tally_sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _army(request, pk, "crusade/paper/tally_sheet.html")


@login_not_required
def force_on_paper(request: HttpRequest, pk: UUID, template: str) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    return page(
        request, f"crusade/paper/{template}.html", role, force=force, rules=force.rules, back=force
    )

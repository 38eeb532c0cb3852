"""The score sheet at the table, which both sides of a battle share."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade.engine.missions.sheet import Column, ObjectiveCells
from crusade.models import Battle, BattleSide, rules_of
from crusade.pages import lookups
from crusade.services.battles import score_sheets
from crusade.services.battles.sides import takes_part
from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.core.readings import NO_SHEET, Reading
from warledger.core.taps import Tap
from warledger.web import taps
from warledger.web.offline import opens_offline
from warledger.web.rendering import page
from warledger.web.score_sheets import pages, shown


class Panel(NamedTuple):
    column: Column
    objectives: list[ObjectiveCells]


@opens_offline
@login_not_required
def of_battle(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    try:
        sheet = score_sheets.of_battle(battle)
    except Refused:
        return redirect(battle)

    own_side = _own_side(role, battle)
    _, second_team = battle.teams
    reading = sheet.reading
    return page(
        request,
        "crusade/score_sheet.html",
        role,
        tab="battles",
        battle=battle,
        rules=rules_of(role.campaign),
        briefing=sheet.briefing,
        layout=sheet.layout,
        reading=reading,
        own_side=own_side if own_side and not own_side.reported else None,
        may_tap=sheet.is_open and role.may_write and takes_part(role, battle),
        taps_url=reverse("battle-score-taps", args=[pk]),
        shown=shown(request, reading.cells, own_side=int(own_side in second_team)),
        pages=pages(sheet.layout.columns, _panel),
    )


@login_not_required
def battle_taps(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, _ = lookups.get_battle(request, pk)

    def read_if_changed(seen_revision: str) -> Reading | None:
        try:
            sheet = score_sheets.of_battle(battle)
        except Refused:
            return NO_SHEET
        if str(sheet.row.revision) == seen_revision and sheet.shape == request.GET.get("shape"):
            return None
        return sheet.reading

    def send(sent: Sequence[Tap]) -> Reading:
        return score_sheets.tap(actor=Actor.of(request), battle=battle, sent=sent).reading

    return taps.exchange(request, read_if_changed, send, lambda: reverse("battle-score", args=[pk]))


def _own_side(role: Role, battle: Battle) -> BattleSide | None:
    return next((side for side in battle.armies if role.holds(side.seat_id)), None)


def _panel(column: Column, number: int) -> Panel:
    return Panel(column, column.objectives_on(number))

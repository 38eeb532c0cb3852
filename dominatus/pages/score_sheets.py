"""The score sheet at the table, for a campaign game or a one-off."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from dominatus.engine import secondaries
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.sheet import Column
from dominatus.pages import lookups, maps
from dominatus.services import games, one_offs, sheets, sides
from warledger.access import Actor
from warledger.core.readings import Reading
from warledger.core.sheet_pages import END_PAGE, ROUNDS
from warledger.core.taps import Tap
from warledger.web import score_sheets, taps
from warledger.web.addresses import absolute_url
from warledger.web.offline import opens_offline
from warledger.web.rendering import page
from warledger.web.submission import Done, submit_button


@opens_offline
@login_not_required
@lookups.unless_called_off
def of_game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.get_game(request, pk)
    sheet = sheets.of_game(game)
    own_side = 1 if role.holds(game.second_id) else 0
    return page(
        request,
        "dominatus/sheet.html",
        role,
        game=game,
        sides=sides.seen_by(role, game),
        may_tap=games.may_change(role, game),
        obstacle=games.obstacle(role, game),
        taps_url=reverse("score-taps", args=[pk], query={"pairing": sheet.pairing}),
        **_context(request, sheet, own_side),
    )


@login_not_required
def game_taps(request: HttpRequest, pk: UUID) -> HttpResponse:
    actor = Actor.of(request)

    def read(seen: str) -> Reading | None:
        if sheets.is_current(actor, pk, seen):
            return None
        game, _ = lookups.get_game(request, pk)
        sheet = sheets.of_game(game)
        return None if sheet.revision == seen else sheet.reading

    def send(sent: Sequence[Tap]) -> Reading:
        pairing = request.GET.get("pairing", "")
        return sheets.tap(actor=actor, game_id=pk, sent=sent, pairing=pairing).reading

    return taps.exchange(request, read, send, lambda: reverse("score-sheet", args=[pk]))


@require_POST
@lookups.unless_called_off
def finish(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, _ = lookups.get_game(request, pk)
    revision = sheets.Revision.sheet_part_of(request.POST.get("revision", ""))
    shape = request.POST.get("shape", "")

    def act() -> Done:
        result = sheets.finish(actor=Actor.of(request), game=game, revision=revision, shape=shape)
        return Done(game.get_absolute_url(), f"{result.row.verdict}.")

    return submit_button(request, act, reverse("score-sheet", args=[pk], query={"page": END_PAGE}))


@opens_offline
@login_not_required
def one_off(request: HttpRequest, token: UUID) -> HttpResponse:
    sheet = one_offs.find(token)
    context = _context(request, sheet, own_side=0) | {
        "link": absolute_url(request, sheet.row.get_absolute_url()),
        "may_tap": True,
        "taps_url": reverse("one-off-taps", args=[token]),
    }
    return render(request, "dominatus/sheet.html", context)


@login_not_required
def one_off_taps(request: HttpRequest, token: UUID) -> HttpResponse:
    def read(seen: str) -> Reading | None:
        sheet = one_offs.find(token)
        return None if sheet.revision == seen else sheet.reading

    def send(sent: Sequence[Tap]) -> Reading:
        return one_offs.tap(secret=token, sent=sent).reading

    return taps.exchange(request, read, send, lambda: reverse("one-off", args=[token]))


@dataclass(frozen=True)
class Slot:
    """Where a Secondary Mission goes on the page, if the player holds it.

    A slot is sent empty unless its card is held. The script fills it from the card's `blank`.
    """

    secondary: secondaries.CardInRound
    fixed: bool

    @property
    def held(self) -> str:
        return self.secondary.battle_names.fixed if self.fixed else self.secondary.names.in_hand

    @property
    def in_deck(self) -> str:
        return self.secondary.battle_names.in_deck

    @property
    def blank(self) -> str:
        """The id of the `<template>` element for this card."""
        kind = "fixed" if self.fixed else "tactical"
        return f"{kind}-{self.secondary.card.id}"


def _context(request: HttpRequest, sheet: sheets.Sheet, own_side: int) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "setup": sheet.setup,
        "reading": sheet.reading,
        "offered": {cell.name for cell in sheet.offered},
        "numbers": sheet.numbers,
        "scoring": mission_deck().scoring,
        "map": maps.map_of(sheet.setup),
        "credit": True,
        # The last round has every line, in words that are true of any round.
        "blanks": _slots(side=0, number=ROUNDS[-1]),
        "shown": score_sheets.shown(request, sheet.row.marks, own_side),
        "pages": score_sheets.pages(sheet.columns, partial(_panel, sheet)),
    }


def _panel(sheet: sheets.Sheet, column: Column, number: int) -> dict[str, Any]:
    return {
        "side": column.side,
        "player": sheet.setup.sides[column.side],
        "mission": column.mission,
        "general": column.general(number),
        "primary": column.primary(number),
        "first_conditions": column.conditions("first"),
        "second_conditions": column.conditions("second"),
        "fixing": secondaries.fixing_cells(column.side),
        "slots": _slots(column.side, number),
    }


def _slots(side: int, number: int) -> list[Slot]:
    if number not in ROUNDS:
        return []
    cards = secondaries.cards_in_round(side, number)
    fixed = [Slot(secondary, fixed=True) for secondary in cards if secondary.card.fixed]
    return fixed + [Slot(secondary, fixed=False) for secondary in cards]

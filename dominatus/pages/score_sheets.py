"""The score sheet at the table, for a campaign game or a one-off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from dominatus.engine import secondaries
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import deck
from dominatus.engine.lines import AFTER, BEFORE, PAGES, ROUNDS
from dominatus.engine.secondaries import Place
from dominatus.engine.sheet import Column
from dominatus.pages import lookups, maps
from dominatus.pages.games import UpgradesForm
from dominatus.services import games, one_offs, sheets, sides
from warledger.access import Actor
from warledger.core.readings import Reading
from warledger.core.taps import Tap
from warledger.web import taps
from warledger.web.addresses import absolute_url
from warledger.web.offline import opens_offline
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit, submit_button

STASH_COOKIE = "stash"
STASH_KEPT = 365 * 24 * 60 * 60


@dataclass(frozen=True)
class Slot:
    """Where a Secondary would lie. The script fills an empty one from that card's blank."""

    secondary: Place
    fixed: bool

    @property
    def held(self) -> str:
        if self.fixed:
            return secondaries.fixing(self.secondary.side, self.secondary.card).name
        return self.secondary.in_hand

    @property
    def blank(self) -> str:
        return f"{'fixed' if self.fixed else 'tactical'}-{self.secondary.card.id}"

    @property
    def in_deck(self) -> str:
        return secondaries.in_deck(self.secondary.side, self.secondary.card)


def _slots(side: int, number: int) -> list[Slot]:
    places = secondaries.places(side, number) if number in ROUNDS else []
    fixed = [Slot(place, fixed=True) for place in places if place.card.fixed]
    return fixed + [Slot(place, fixed=False) for place in places]


def _panel(sheet: sheets.Sheet, column: Column, number: int) -> dict[str, Any]:
    return {
        "side": column.side,
        "player": sheet.setup.sides[column.side],
        "mission": column.mission,
        "general": column.general(number),
        "primary": column.primary(number),
        "conditions": [column.conditions(card) for card in ("first", "second")],
        "fixing": [secondaries.fixing(column.side, card) for card in secondaries.fixable()],
        "slots": _slots(column.side, number),
    }


def _context(request: HttpRequest, sheet: sheets.Sheet, own_side: int) -> dict[str, Any]:
    reached = max((int(name.split(".")[1]) for name in sheet.row.marks), default=BEFORE)
    titles = {BEFORE: "Set-up", AFTER: "End"}

    def asked(name: str, options: Sequence[int], default: int) -> int:
        return next((one for one in options if str(one) == request.GET.get(name)), default)

    return {
        "sheet": sheet,
        "setup": sheet.setup,
        "reading": sheet.reading,
        "offered": {cell.name for cell in sheet.offered},
        "numbers": sheet.numbers,
        "scoring": mission_deck().scoring,
        "map": maps.chart(sheet.setup),
        "credit": True,
        # The last round has every line, in words that are true of any round.
        "blanks": _slots(0, ROUNDS[-1]),
        "shown": asked("page", PAGES, reached),
        "shown_side": asked("player", (0, 1), own_side),
        "pages": [
            {
                "number": number,
                "is_round": number in ROUNDS,
                "tab": titles.get(number, number),
                "title": titles.get(number, f"Round {number}"),
                "panels": [_panel(sheet, column, number) for column in sheet.columns],
            }
            for number in PAGES
        ],
    }


@opens_offline
@login_not_required
@lookups.unless_called_off
def of_game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.game(request, pk)
    sheet = sheets.of_game(game)
    return page(
        request,
        "dominatus/sheet.html",
        role,
        game=game,
        standings=sides.seen_by(role, game),
        may_tap=any(map(role.may_change, game.seat_ids)),
        obstacle=games.obstacle(role, game),
        taps_url=reverse("score-taps", args=[pk], query={"pairing": sheet.pairing}),
        **_context(request, sheet, own_side=int(role.holds(game.second_id))),
    )


@login_not_required
def game_taps(request: HttpRequest, pk: UUID) -> HttpResponse:
    actor = Actor.of(request)

    def read(seen: str) -> Reading | None:
        if sheets.is_current(actor, pk, seen):
            return None
        sheet = sheets.of_game(lookups.game(request, pk)[0])
        return None if sheet.revision == seen else sheet.reading

    def send(sent: Sequence[Tap]) -> Reading:
        pairing = request.GET.get("pairing", "")
        return sheets.tap(actor=actor, game_id=pk, sent=sent, pairing=pairing).reading

    return taps.exchange(request, read, send, lambda: reverse("score-sheet", args=[pk]))


@require_POST
@lookups.unless_called_off
def finish(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, _ = lookups.game(request, pk)
    seen = request.POST.get("revision", "").partition(".")[0][:9]
    shape = request.POST.get("shape", "")

    def file() -> Done:
        revision = int(seen) if seen.isdecimal() else None
        filed = sheets.finish(
            actor=Actor.of(request), game=game, revision=revision, shape=shape
        ).row
        return Done(game.get_absolute_url(), f"{filed.verdict}.")

    return submit_button(request, file, f"{reverse('score-sheet', args=[pk])}?page={AFTER}")


@opens_offline
@login_not_required
def one_off(request: HttpRequest, token: UUID) -> HttpResponse:
    sheet = one_offs.find(token)
    own = {
        "link": absolute_url(request, sheet.row.get_absolute_url()),
        "may_tap": True,
        "taps_url": reverse("one-off-taps", args=[token]),
    }
    return render(request, "dominatus/sheet.html", _context(request, sheet, own_side=0) | own)


@login_not_required
def one_off_taps(request: HttpRequest, token: UUID) -> HttpResponse:
    def read(seen: str) -> Reading | None:
        sheet = one_offs.find(token)
        return None if sheet.revision == seen else sheet.reading

    def send(sent: Sequence[Tap]) -> Reading:
        return one_offs.tap(secret=token, sent=sent).reading

    return taps.exchange(request, read, send, lambda: reverse("one-off", args=[token]))


@login_not_required
def one_off_upgrades(request: HttpRequest, token: UUID, side: int) -> HttpResponse:
    """The visitor's stash is remembered by their own browser."""
    sheet = one_offs.find(token)
    if side >= len(sheet.setup.sides):
        raise Http404
    player, cookie = sheet.setup.sides[side], f"{STASH_COOKIE}-{side}"
    form = UpgradesForm(posted(request), deck().upgrades, player.upgrades)
    stash = [*request.COOKIES.get(cookie, "").split("."), *(one.card for one in player.upgrades)]
    form.fields["stash"] = forms.MultipleChoiceField(
        choices=[(slug, slug) for slug in deck().upgrade], initial=stash, required=False
    )

    def save() -> Done:
        given = [one for one in form.given() if one["card"] in form.cleaned_data["stash"]]
        one_offs.give_upgrades(secret=token, side=side, upgrades=given)
        return Done(f"{sheet.row.get_absolute_url()}?page={BEFORE}&player={side}")

    if response := submit(request, form, save):
        kept = ".".join(form.cleaned_data["stash"])
        response.set_cookie(cookie, kept, STASH_KEPT, path=reverse("missions"), samesite="Lax")
        return response
    lead = (
        "Tick the cards that you own. Then name a CHARACTER for up to "
        f"{sheet.setup.upgrades_allowed(sheet.numbers)} of them, each in a different unit."
    )
    words = {"title": f"Upgrades for {player.name}", "lead": lead, "submit": "Save"}
    return render(request, "dominatus/one_off_upgrades.html", {"form": form, **words})

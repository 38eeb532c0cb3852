"""The score sheet at the table, for a campaign game or a one-off."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from dominatus.engine import lines
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import deck
from dominatus.engine.lines import AFTER, BEFORE, PAGES
from dominatus.engine.secondaries import Hand, Held, Shuffle
from dominatus.engine.sheet import Column
from dominatus.pages import maps, opening
from dominatus.pages.games import UpgradesForm
from dominatus.services import games, one_offs, sheets
from warledger.campaigns import links
from warledger.campaigns.access import Actor
from warledger.campaigns.pages import taps
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import Done, posted, press, submit
from warledger.campaigns.services.taps import Reading
from warledger.taps import Tap

BLANK_ROUND = 2
STASH_COOKIE, STASH_KEPT = "stash", 365 * 24 * 60 * 60


def _tactical(hand: Hand, held: Held, number: int) -> dict[str, Any]:
    return {
        "card": held.card,
        "lines": lines.of_tactical(hand.side, number, held.card.slug),
        "fates": hand.fates(held, number),
        "drawn": hand.drawing(held.card, number) if held.drawn == number else None,
    }


def _panel(column: Column, number: int, shuffle: Shuffle) -> dict[str, Any]:
    hand, side = column.hand, column.side
    cards: list[dict[str, Any]] = [
        {"card": card, "lines": lines.of_fixed(side, number, card.slug)} for card in hand.fixed
    ]
    cards += [_tactical(hand, held, number) for held in hand.tactical if held.in_hand(number)]
    return {
        "side": side,
        "player": column.setup.sides[side],
        "mission": column.mission,
        "general": column.general(number),
        "primary": column.primary(number),
        "conditions": [column.conditions(card) for card in ("first", "second")],
        "fixing": hand.cells(BEFORE) if number == BEFORE else [],
        "cards": cards,
        "deck": hand.upcoming(number, shuffle),
        "to_draw": hand.to_draw(number),
        "undrawn": [] if hand.fixed else [hand.drawing(card, number) for card in hand.undrawn],
    }


def _context(request: HttpRequest, sheet: sheets.Sheet) -> dict[str, Any]:
    reached = max((int(name.split(".")[1]) for name in sheet.row.marks), default=BEFORE)
    titles = {BEFORE: "Set-up", AFTER: "End"}
    return {
        "sheet": sheet,
        "setup": sheet.setup,
        "reading": sheet.reading,
        "numbers": sheet.numbers,
        "scoring": mission_deck().scoring,
        "map": maps.chart(sheet.setup),
        "credit": True,
        # For the script to copy into any round of either hand.
        "blanks": [
            _tactical(Hand(0, {}), Held(card, BLANK_ROUND, None), BLANK_ROUND)
            for card in deck().secondaries
        ],
        "blank_place": f"0.{BLANK_ROUND}.",
        "shown": next((n for n in PAGES if str(n) == request.GET.get("page")), reached),
        "pages": [
            {
                "number": number,
                "tab": titles.get(number, number),
                "title": titles.get(number, f"Round {number}"),
                "panels": [_panel(column, number, sheet.shuffled) for column in sheet.columns],
            }
            for number in PAGES
        ],
    }


@never_cache
@login_not_required
def of_game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = opening.game(request, pk)
    return page(
        request,
        "dominatus/sheet.html",
        role,
        game=game,
        standings=games.standings(role, game),
        may_tap=any(map(role.may_change, game.seat_ids)),
        own_side=int(role.holds(game.second_id)),
        taps_url=reverse("score-taps", args=[pk]),
        **_context(request, sheets.of_game(game)),
    )


@login_not_required
def game_taps(request: HttpRequest, pk: UUID) -> HttpResponse:
    actor = Actor.of(request)

    def read(seen: str) -> Reading | None:
        if sheets.is_current(actor, pk, seen):
            return None
        sheet = sheets.of_game(opening.game(request, pk)[0])
        return None if sheet.revision == seen else sheet.reading

    def send(sent: Sequence[Tap]) -> Reading:
        return sheets.tap(actor=actor, game_id=pk, sent=sent).reading

    return taps.exchange(request, read, send, lambda: reverse("score-sheet", args=[pk]))


@require_POST
def finish(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, _ = opening.game(request, pk)
    seen = request.POST.get("revision", "")[:9]

    def file() -> Done:
        revision = int(seen) if seen.isdecimal() else None
        filed = sheets.finish(actor=Actor.of(request), game=game, revision=revision).row
        return Done(game.get_absolute_url(), f"{filed.verdict}.")

    return press(request, file, f"{reverse('score-sheet', args=[pk])}?page={AFTER}")


@never_cache
@login_not_required
def one_off(request: HttpRequest, token: UUID) -> HttpResponse:
    sheet = one_offs.find(token)
    own = {
        "link": links.to_share(request, sheet.url),
        "may_tap": True,
        "own_side": 0,
        "taps_url": reverse("one-off-taps", args=[token]),
    }
    return render(request, "dominatus/sheet.html", _context(request, sheet) | own)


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
        return Done(f"{sheet.url}?page={BEFORE}")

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

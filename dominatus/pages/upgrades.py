"""Giving Upgrades to units, for a campaign game or a one-off."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from dominatus.engine.cards import Upgrade, deck
from dominatus.engine.facts import Given
from dominatus.models import Player
from dominatus.pages import lookups
from dominatus.services import games, one_offs, sides, upgrades
from warledger.access import Actor
from warledger.core.sheet_pages import SET_UP_PAGE
from warledger.web.fields import Suggesting, name_field
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit

ASKED_KEYWORDS = ("WARLORD", "EPIC HERO", "INFANTRY", "MOUNTED", "MONSTER", "VEHICLE")
STASH_COOKIE_SECONDS = 365 * 24 * 60 * 60
# Between the ids in that cookie. No id has one.
STASH_SEPARATOR = "."


class CardFields(NamedTuple):
    card: Upgrade
    unit: forms.BoundField
    # None if no keyword matters to the card.
    keywords: forms.BoundField | None


class UpgradesForm(ChangesForm):
    def __init__(
        self,
        data: Any,
        stash: Sequence[Upgrade],
        declared: Sequence[Given],
        units: Sequence[str] = (),
    ) -> None:
        super().__init__(data)
        by_card = {given.card: given for given in declared}
        self.rows = [
            self._add_fields(card, by_card.get(card.id), units)
            for card in stash
            if not card.kept_back
        ]

    def _add_fields(self, card: Upgrade, given: Given | None, units: Sequence[str]) -> CardFields:
        self.fields[card.id] = name_field(
            label=f"Unit for {card.name}",
            required=False,
            initial=given.unit if given else None,
            widget=Suggesting(list(units)),
        )
        asked = [word for word in ASKED_KEYWORDS if word in (*card.not_for, *card.bonus_for)]
        self.fields[f"{card.id}-keywords"] = forms.MultipleChoiceField(
            label="The model is",
            choices=[(word, word) for word in asked],
            initial=given.keywords if given else None,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
        )
        return CardFields(card, self[card.id], self[f"{card.id}-keywords"] if asked else None)

    def given(self, values: dict[str, Any]) -> list[dict[str, Any]]:
        """The cards that have a unit, among these values of the form's fields."""
        cards = [row.card.id for row in self.rows]
        return [
            {"card": card, "unit": values[card], "keywords": values[f"{card}-keywords"]}
            for card in cards
            if values[card]
        ]

    @property
    def merged_with_stored(self) -> dict[str, Any]:
        """A field that was left alone takes the value that is stored, which may be newer."""
        stored = {name: self[name].initial or () for name in self.answers}
        return stored | self.changes


@lookups.unless_called_off
def for_game(request: HttpRequest, pk: UUID, seat: UUID) -> HttpResponse:
    game, role = lookups.get_game(request, pk)
    games.require_taking_part(role, game)
    side = next((side for side in sides.seen_by(role, game) if side.seat == seat), None)
    if side is None:
        raise Http404
    role.require_acts_for(seat)
    if side.secret and (side.declared or side.declares_again):
        raise PermissionDenied(upgrades.STILL_SECRET)
    player = Player.objects.get(pk=seat)
    characters = [unit["name"] for unit in player.units if "CHARACTER" in unit["keywords"]]
    form = UpgradesForm(posted(request), player.upgrades, side.upgrades, characters)

    def save() -> Done:
        given = form.given(form.merged_with_stored)
        upgrades.give_upgrades(actor=Actor.of(request), game=game, seat=seat, upgrades=given)
        return Done(game.get_absolute_url(), "Upgrades declared.")

    lead = (
        f"Give up to {upgrades.limit(role, game)}, each to a CHARACTER in a different unit. "
        "They are secret until both sides have declared."
    )
    return submit(request, form, save) or page(
        request,
        "dominatus/upgrades.html",
        role,
        form=form,
        back=game,
        title=f"Upgrades for {side.name}",
        lead=lead,
        submit="Declare",
        credit=True,
    )


@login_not_required
def for_one_off(request: HttpRequest, token: UUID, side: int) -> HttpResponse:
    """A visitor has no stash on the server, so a cookie remembers the cards that they ticked."""
    sheet = one_offs.find(token)
    if side >= len(sheet.setup.sides):
        raise Http404
    player = sheet.setup.sides[side]
    cookie = f"stash-{side}"
    stash = request.COOKIES.get(cookie, "").split(STASH_SEPARATOR)
    stash += [given.card for given in player.upgrades]
    form = UpgradesForm(posted(request), deck().upgrades, player.upgrades)
    form.fields["stash"] = forms.MultipleChoiceField(
        choices=[(card, card) for card in deck().upgrade], initial=stash, required=False
    )

    def save() -> Done:
        ticked = form.cleaned_data["stash"]
        given = [upgrade for upgrade in form.given(form.answers) if upgrade["card"] in ticked]
        one_offs.give_upgrades(secret=token, side=side, upgrades=given)
        return Done(f"{sheet.row.get_absolute_url()}?page={SET_UP_PAGE}&player={side}")

    if response := submit(request, form, save):
        value = STASH_SEPARATOR.join(form.cleaned_data["stash"])
        path = reverse("missions")
        response.set_cookie(cookie, value, STASH_COOKIE_SECONDS, path=path, samesite="Lax")
        return response
    lead = (
        "Tick the cards that you own. Then name a CHARACTER for up to "
        f"{sheet.setup.upgrades_allowed(sheet.numbers)} of them, each in a different unit."
    )
    context = {"form": form, "title": f"Upgrades for {player.name}", "lead": lead, "submit": "Save"}
    return render(request, "dominatus/one_off_upgrades.html", context)

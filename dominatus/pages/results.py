"""Typing in a game's result, and correcting it."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from dominatus import limits
from dominatus.models import numbers_of
from dominatus.pages import lookups
from dominatus.services import games, results, sheets
from dominatus.services.sides import GameSide, seen_by
from warledger.access import Actor
from warledger.campaigns.pages.corrections import corrected
from warledger.web.fields import number
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class ResultForm(ChangesForm):
    def __init__(self, data: Any, sides: list[GameSide], agenda_cards: int) -> None:
        super().__init__(data)
        self.sides = sides
        self.fields["winner"] = forms.ChoiceField(
            label="Who won?",
            choices=[("0", sides[0].name), ("draw", "A draw"), ("1", sides[1].name)],
            initial={"win": "0", "draw": "draw", "loss": "1"}.get(sides[0].result or ""),
            widget=forms.RadioSelect,
        )
        self.rows = []
        for n, side in enumerate(sides):
            asked = self._questions(side, agenda_cards)
            self.fields |= {f"{name}-{n}": field for name, field in asked.items()}
            self.rows.append({"side": side, **{name: self[f"{name}-{n}"] for name in asked}})

    def _questions(self, side: GameSide, agenda_cards: int) -> dict[str, forms.Field]:
        asked: dict[str, forms.Field] = {
            "vp": number(0, limits.VP, required=False, label="VP", initial=side.victory_points),
            "achieved": forms.TypedChoiceField(
                label="Agenda Achieved cards",
                choices=[(count, count) for count in range(agenda_cards + 1)],
                coerce=int,
                required=False,
                initial=side.agenda_achieved,
                widget=forms.RadioSelect,
            ),
        }
        if side.mission and not side.attempts_agenda:
            label = "The Agenda was declined by mistake"
            asked["attempts"] = forms.BooleanField(label=label, required=False)
        return asked

    def radios_as_shown(self) -> list[str]:
        """The page draws its radio buttons one by one, which leaves these out."""
        return [field.as_hidden(only_initial=True) for field in self if field.use_fieldset]

    def told(self, only_changes: bool) -> list[dict[str, Any]]:
        data = self.answers
        if only_changes:
            data = {name: self[name].initial for name in data} | self.changes
        return [
            {
                "seat": side.seat,
                "result": {"draw": "draw", str(n): "win"}.get(data["winner"], "loss"),
                "agenda_achieved": data[f"achieved-{n}"] or 0,
                "victory_points": data[f"vp-{n}"],
                "attempts_agenda": data.get(f"attempts-{n}") or None,
            }
            for n, side in enumerate(self.sides)
        ]


@lookups.unless_called_off
def result(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.game(request, pk)
    games.require_taking_part(role, game)
    if obstacle := games.obstacle(role, game):
        messages.error(request, obstacle)
        return redirect(game)
    # The form's fields go by side, so one from before a swap would credit the newcomer.
    if request.POST.getlist("seat") not in ([], [str(seat) for seat in game.seat_ids]):
        messages.error(request, f"Nothing was saved, because this game is now {game}.")
        return redirect("game-result", pk)

    numbers = numbers_of(role.campaign)
    sides = seen_by(role, game)
    from_sheet = request.GET.get("from") == "sheet"
    if from_sheet:
        scored = sheets.of_game(game).results
        sides = [replace(side, **told) for side, told in zip(sides, scored, strict=True)]
    form = ResultForm(posted(request), sides, numbers.phases[game.phase.number - 1].agenda_cards)
    if role.is_officer and (game.result or game.phase.ending or "apply" in request.POST):
        form.change_the_past()
    amends = role.is_officer and game.result is not None and not from_sheet
    url = (game if any(map(role.holds, game.seat_ids)) else role.campaign).get_absolute_url()
    return preview_then_submit(
        request,
        form,
        lambda options: results.report(
            actor=Actor.of(request), game=game, sides=form.told(amends), options=options
        ),
        lambda row: corrected(role, url) if form.previews else Done(url, f"{row.verdict}."),
        role,
    ) or page(
        request,
        "dominatus/result.html",
        role,
        form=form,
        back=game,
        numbers=numbers,
        title="The result",
        submit="Apply" if form.previews else "Save result",
    )

"""Typing in a game's result, and correcting it."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from dominatus import limits
from dominatus.models import Game, numbers_of
from dominatus.pages import lookups
from dominatus.services import games, results, sheets
from dominatus.services.sides import GameSide, seen_by
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import corrected
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import number
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit

# The value of the `winner` field, by the first side's result.
WINNER = {"win": "0", "draw": "draw", "loss": "1"}


class ResultForm(ChangesForm):
    def __init__(self, data: Any, sides: list[GameSide], agenda_cards: int) -> None:
        super().__init__(data)
        self.sides = sides
        first, second = sides
        self.fields["winner"] = forms.ChoiceField(
            label="Who won?",
            choices=[("0", first.name), ("draw", "A draw"), ("1", second.name)],
            initial=WINNER.get(first.result or ""),
            widget=forms.RadioSelect,
        )
        self.rows = []
        for index, side in enumerate(sides):
            row: dict[str, Any] = {"side": side}
            for name, field in _fields_for(side, agenda_cards).items():
                self.fields[f"{name}-{index}"] = field
                row[name] = self[f"{name}-{index}"]
            self.rows.append(row)

    def radios_as_shown(self) -> list[str]:
        """The page draws radio buttons one by one, which leaves out their hidden first values."""
        return [field.as_hidden(only_initial=True) for field in self if field.use_fieldset]

    def side_inputs(self, only_changes: bool) -> list[dict[str, Any]]:
        """With `only_changes`, a field that was left alone takes the value that is stored."""
        values = self.answers
        if only_changes:
            values = {name: self[name].initial for name in values} | self.changes
        return [
            {
                "seat": side.seat,
                "result": _result_of(index, values["winner"]),
                "agenda_achieved": values[f"achieved-{index}"] or 0,
                "victory_points": values[f"vp-{index}"],
                "attempts_agenda": values.get(f"attempts-{index}") or None,
            }
            for index, side in enumerate(self.sides)
        ]


def _fields_for(side: GameSide, agenda_cards: int) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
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
        fields["attempts"] = forms.BooleanField(label=label, required=False)
    return fields


def _result_of(index: int, winner: str) -> str:
    if winner == "draw":
        return "draw"
    return "win" if winner == str(index) else "loss"


@lookups.unless_called_off
def result(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.get_game(request, pk)
    games.require_taking_part(role, game)
    if obstacle := games.obstacle(role, game):
        messages.error(request, obstacle)
        return redirect(game)
    # The fields go by side, so a form from before a swap would credit the substitute.
    posted_seats = request.POST.getlist("seat")
    if posted_seats and posted_seats != [str(seat) for seat in game.seat_ids]:
        messages.error(request, f"Nothing was saved, because this game is now {game}.")
        return redirect("game-result", pk)

    numbers = numbers_of(role.campaign)
    from_sheet = request.GET.get("from") == "sheet"
    sides = _sides_as_scored(role, game) if from_sheet else seen_by(role, game)
    form = ResultForm(posted(request), sides, numbers.phases[game.phase.number - 1].agenda_cards)
    if role.is_officer and (game.result or game.phase.ending or "apply" in request.POST):
        form.change_the_past()
    is_correction = role.is_officer and game.result is not None

    def act(options: WriteOptions) -> WriteResult[Game]:
        inputs = form.side_inputs(only_changes=is_correction and not from_sheet)
        return results.report(actor=Actor.of(request), game=game, sides=inputs, options=options)

    def done(filed: Game) -> Done:
        next_page = game if games.plays_in(role, game) else role.campaign
        url = next_page.get_absolute_url()
        return corrected(role, url) if form.previews else Done(url, f"{filed.verdict}.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "dominatus/result.html",
        role,
        form=form,
        back=game,
        numbers=numbers,
        title="The result",
        lead=f"The result is already in: {game.verdict}." if is_correction else "",
        submit="Apply" if form.previews else "Save result",
    )


def _sides_as_scored(role: Role, game: Game) -> list[GameSide]:
    """The game's sides, with the result that its score sheet gives."""
    pairs = zip(seen_by(role, game), sheets.of_game(game).results, strict=True)
    return [replace(side, **scored._asdict()) for side, scored in pairs]

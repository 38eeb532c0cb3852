from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from dominatus import limits
from dominatus.engine import battles
from dominatus.engine.cards import Agenda, Upgrade
from dominatus.engine.facts import Given
from dominatus.models import Game, Player, numbers_of
from dominatus.pages import maps, opening
from dominatus.services import games, sheets, waiting
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.pages.corrections import corrected
from warledger.campaigns.pages.fields import Suggesting, number
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import (
    ActionForm,
    Done,
    decide,
    name_field,
    posted,
    submit,
)

ASKED_KEYWORDS = ("WARLORD", "EPIC HERO", "INFANTRY", "MOUNTED", "MONSTER", "VEHICLE")


class UpgradesForm(ActionForm):
    def __init__(
        self,
        data: Any,
        stash: Sequence[Upgrade],
        before: Sequence[Given],
        units: Sequence[str] = (),
    ) -> None:
        super().__init__(data)
        given, self.rows = {one.card: one for one in before}, []
        for card in (card for card in stash if not card.kept_back):
            was = given.get(card.slug)
            self.fields[card.slug] = name_field(
                label=f"Unit for {card.name}",
                required=False,
                initial=was and was.unit,
                widget=Suggesting(list(units)),
            )
            asked = [word for word in ASKED_KEYWORDS if word in (*card.not_for, *card.bonus_for)]
            self.fields[f"{card.slug}-keywords"] = forms.MultipleChoiceField(
                label="The model is",
                choices=[(word, word) for word in asked],
                initial=was and was.keywords,
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
            )
            self.rows.append(
                (card, self[card.slug], self[f"{card.slug}-keywords"] if asked else None)
            )

    def given(self) -> list[dict[str, Any]]:
        data = self.cleaned_data
        return [
            {"card": card.slug, "unit": data[card.slug], "keywords": data[f"{card.slug}-keywords"]}
            for card, _, _ in self.rows
            if data[card.slug]
        ]


class ResultForm(ActionForm):
    def __init__(self, data: Any, sides: list[games.Standing], agenda_cards: int) -> None:
        super().__init__(data)
        self.sides = sides
        winner = next(
            (str(n) for n, side in enumerate(sides) if side.result == "win"), sides[0].result
        )
        choices = [("0", sides[0].name), ("draw", "A draw"), ("1", sides[1].name)]
        self.fields["winner"] = forms.ChoiceField(
            label="Who won?", choices=choices, initial=winner, widget=forms.RadioSelect
        )
        self.rows = []
        for n, side in enumerate(sides):
            asked: dict[str, forms.Field] = {
                "vp": number(0, limits.VP, required=False, label="VP", initial=side.victory_points)
            }
            if side.mission is None or isinstance(side.mission, Agenda):
                counts = [(count, count) for count in range(agenda_cards + 1)]
                asked["achieved"] = forms.TypedChoiceField(
                    label="Agenda Achieved cards",
                    choices=counts,
                    coerce=int,
                    initial=side.agenda_achieved,
                    widget=forms.RadioSelect,
                )
            self.fields |= {f"{name}-{n}": field for name, field in asked.items()}
            self.rows.append({"side": side, **{name: self[f"{name}-{n}"] for name in asked}})

    def told(self) -> list[dict[str, Any]]:
        data = self.cleaned_data
        return [
            {
                "seat": side.seat,
                "result": {"draw": "draw", str(n): "win"}.get(data["winner"], "loss"),
                "agenda_achieved": data.get(f"achieved-{n}", 0),
                "victory_points": data[f"vp-{n}"],
            }
            for n, side in enumerate(self.sides)
        ]


def _own_game(request: HttpRequest, pk: UUID) -> tuple[Game, Role, list[games.Standing]]:
    game, role = opening.game(request, pk)
    games.require_taking_part(role, game)
    return game, role, games.standings(role, game)


@login_not_required
def game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = opening.game(request, pk)
    playing = role.seat if any(map(role.holds, game.seat_ids)) else None
    setup = games.setup_of(game)
    return page(
        request,
        "dominatus/game.html",
        role,
        setup=setup,
        map=maps.chart(setup),
        credit=True,
        game=game,
        sides=[(side, role.may_change(side.seat)) for side in games.standings(role, game)],
        takes_part=any(map(role.may_change, game.seat_ids)),
        numbers=numbers_of(role.campaign),
        waiting=waiting.draws_of([playing]) if playing and role.may_write else [],
    )


def upgrades(request: HttpRequest, pk: UUID, seat: UUID) -> HttpResponse:
    game, role, sides = _own_game(request, pk)
    if (side := next((side for side in sides if side.seat == seat), None)) is None:
        raise Http404
    role.require_acts_for(seat)
    if side.secret and side.declared:
        raise PermissionDenied("Their Upgrades are secret until you have declared yours.")
    player = Player.objects.get(pk=seat)
    units = [unit["name"] for unit in player.units if "CHARACTER" in unit["keywords"]]
    form = UpgradesForm(posted(request), player.upgrades, side.upgrades, units)

    def save() -> Done:
        games.give_upgrades(actor=Actor.of(request), game=game, seat=seat, upgrades=form.given())
        return Done(game.get_absolute_url())

    most = battles.upgrades_allowed(numbers_of(role.campaign), game.phase.place)
    lead = (
        f"Give up to {most}, each to a CHARACTER in a different unit. "
        "They are secret until both sides have declared."
    )
    words = {
        "title": f"Upgrades for {side.name}",
        "lead": lead,
        "submit": "Declare",
        "credit": True,
    }
    return submit(request, form, save) or page(
        request, "dominatus/upgrades.html", role, form=form, back=game, **words
    )


def result(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role, sides = _own_game(request, pk)
    numbers = numbers_of(role.campaign)
    if request.GET.get("from") == "sheet":
        sides = [
            replace(side, **told)
            for side, told in zip(sides, sheets.of_game(game).results, strict=True)
        ]
    form = ResultForm(posted(request), sides, numbers.phases[game.phase.number - 1].agenda_cards)
    if role.is_officer and (game.result or game.phase.ending):
        form.change_the_past()
    url = (game if any(map(role.holds, game.seat_ids)) else role.campaign).get_absolute_url()
    return decide(
        request,
        form,
        lambda terms: games.report(
            actor=Actor.of(request), game=game, sides=form.told(), terms=terms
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

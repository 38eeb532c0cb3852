from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from dominatus.engine import battles
from dominatus.engine.cards import Upgrade
from dominatus.engine.facts import Given
from dominatus.models import Player, ScoreSheet, numbers_of
from dominatus.pages import lookups, maps, tasks
from dominatus.services import games, plans
from dominatus.services.sides import may_declare, seen_by
from dominatus.services.upgrades import give_upgrades
from warledger.access import Actor
from warledger.web.fields import Suggesting, name_field
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit

ASKED_KEYWORDS = ("WARLORD", "EPIC HERO", "INFANTRY", "MOUNTED", "MONSTER", "VEHICLE")


class UpgradesForm(ChangesForm):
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
            was = given.get(card.id)
            self.fields[card.id] = name_field(
                label=f"Unit for {card.name}",
                required=False,
                initial=was and was.unit,
                widget=Suggesting(list(units)),
            )
            asked = [word for word in ASKED_KEYWORDS if word in (*card.not_for, *card.bonus_for)]
            self.fields[f"{card.id}-keywords"] = forms.MultipleChoiceField(
                label="The model is",
                choices=[(word, word) for word in asked],
                initial=was and was.keywords,
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "keywords"}),
            )
            self.rows.append((card, self[card.id], self[f"{card.id}-keywords"] if asked else None))

    def given(self) -> list[dict[str, Any]]:
        data = self.cleaned_data
        return [
            {"card": card.id, "unit": data[card.id], "keywords": data[f"{card.id}-keywords"]}
            for card, _, _ in self.rows
            if data[card.id]
        ]

    def keep_newer_work(self) -> None:
        """A field that was left alone takes the value stored now, not the one that it showed."""
        for name in self.answers.keys() - self.changes.keys():
            self.cleaned_data[name] = self[name].initial or ()


@login_not_required
@lookups.unless_called_off
def game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.game(request, pk)
    playing = role.seat if any(map(role.holds, game.seat_ids)) else None
    setup = plans.setup_of(game)
    return page(
        request,
        "dominatus/game.html",
        role,
        setup=setup,
        map=maps.chart(setup),
        credit=True,
        game=game,
        sides=[(side, may_declare(role, game, side)) for side in seen_by(role, game)],
        obstacle=games.obstacle(role, game),
        contested=ScoreSheet.objects.filter(pk=pk, contested=True).exists(),
        takes_part=any(map(role.may_change, game.seat_ids)),
        numbers=numbers_of(role.campaign),
        waiting=tasks.draws_of([playing]) if playing and role.may_write else [],
    )


@lookups.unless_called_off
def upgrades(request: HttpRequest, pk: UUID, seat: UUID) -> HttpResponse:
    game, role = lookups.game(request, pk)
    games.require_taking_part(role, game)
    sides = seen_by(role, game)
    if (side := next((side for side in sides if side.seat == seat), None)) is None:
        raise Http404
    role.require_acts_for(seat)
    if side.secret and (side.declared or side.declares_again):
        raise PermissionDenied("Their Upgrades are secret until you have declared yours.")
    player = Player.objects.get(pk=seat)
    units = [unit["name"] for unit in player.units if "CHARACTER" in unit["keywords"]]
    form = UpgradesForm(posted(request), player.upgrades, side.upgrades, units)

    def save() -> Done:
        form.keep_newer_work()
        give_upgrades(actor=Actor.of(request), game=game, seat=seat, upgrades=form.given())
        return Done(game.get_absolute_url(), "Upgrades declared.")

    most = battles.upgrades_allowed(numbers_of(role.campaign), game.phase.location_card)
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

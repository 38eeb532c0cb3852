"""The campaign as a whole: its chronicle and its schedule."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from dominatus import limits
from dominatus.models import War
from dominatus.pages import lookups
from dominatus.pages.room import Room
from dominatus.services import players
from warledger.access import Actor, Role
from warledger.event_day.services import prizes
from warledger.web.fields import number
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit


def chronicle(request: HttpRequest, role: Role) -> HttpResponse:
    room = Room(role)
    ranked = [player for player in room.players if player.alliance]
    ranked.sort(key=lambda player: player.standing, reverse=True)
    return page(
        request,
        "dominatus/chronicle.html",
        role,
        tab="chronicle",
        room=room,
        players=ranked,
        shared_prizes=prizes.announced_in(role.campaign),
    )


class SetUpForm(ChangesForm):
    physical_cards = forms.BooleanField(
        required=False, help_text="Players draw from the real deck, and say what they kept."
    )
    players_arrange = forms.BooleanField(required=False, label="Players arrange their own games")

    def __init__(self, data: Any, war: War) -> None:
        initial = {"physical_cards": war.physical_cards, "players_arrange": war.players_arrange}
        super().__init__(data, initial=initial)
        self.phases = range(1, len(war.schedule) + 1)
        for phase, plan in zip(self.phases, war.schedule, strict=True):
            self.fields[f"battles-{phase}"] = number(
                0, limits.BATTLES, label=f"Phase {phase}: battles each", initial=plan["battles"]
            )
            self.fields[f"points-{phase}"] = number(
                1, limits.POINTS, label=f"Phase {phase}: points", initial=plan["points"]
            )

    def schedule_changes(self) -> list[dict[str, int]]:
        changes = self.changes
        schedule = []
        for phase in self.phases:
            fields = {"battles": f"battles-{phase}", "points": f"points-{phase}"}
            schedule.append({key: changes[name] for key, name in fields.items() if name in changes})
        return schedule


def set_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_warmaster(request, pk)
    form = SetUpForm(posted(request), War.of(role.campaign))

    def save() -> Done:
        players.set_up(
            actor=Actor.of(request),
            campaign=role.campaign,
            schedule=form.schedule_changes(),
            physical_cards=form.changes.get("physical_cards"),
            players_arrange=form.changes.get("players_arrange"),
        )
        return Done(role.campaign.get_absolute_url(), "Saved.")

    return submit(request, form, save) or page(
        request, "forms/page.html", role, form=form, title="Schedule and cards", submit="Save"
    )

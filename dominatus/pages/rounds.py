from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from dominatus.models import Round
from dominatus.pages import opening
from dominatus.services import rounds
from dominatus.services.room import Room
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import ActionForm, Done, decide, posted, press


class TwoPlayersForm(ActionForm):
    def __init__(self, data: Any, role: Role) -> None:
        super().__init__(data)
        playing = [
            player for player in Room(role).players if player.alliance and not player.seat.removed
        ]
        own = [player for player in playing if role.acts_for(player.pk)]
        for name, label, players in (("one", "Player", own), ("other", "Other player", playing)):
            choices = [(player.pk, f"{player} ({player.alliance.title()})") for player in players]
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=UUID)

    @property
    def seats(self) -> tuple[UUID, UUID]:
        return self.cleaned_data["one"], self.cleaned_data["other"]


@require_POST
def pair(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, role = opening.phase(request, pk)
    back = role.campaign.get_absolute_url()

    def act() -> Done:
        paired = rounds.pair(
            actor=Actor.of(request), phase=phase, within_groups="within_groups" in request.POST
        ).row
        return Done(back, f"{paired.round} is paired.")

    return press(request, act, back)


def swap(request: HttpRequest, pk: UUID) -> HttpResponse:
    paired = get_object_or_404(Round.objects.select_related("phase"), pk=pk, void=False)
    role = opening.warmaster(request, paired.phase.campaign_id)
    form = TwoPlayersForm(posted(request), role)
    return decide(
        request,
        form,
        lambda terms: rounds.swap(
            actor=Actor.of(request), round=paired, seats=form.seats, terms=terms
        ),
        lambda _: Done(paired.get_absolute_url(), "Swapped."),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=paired,
        title="Swap two players",
        lead="Either can have a bye.",
        submit="Swap",
    )


def arrange(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, role = opening.phase(request, pk)
    role.require_seat()
    form = TwoPlayersForm(posted(request), role)
    if phase.ending:
        form.change_the_past()
    return decide(
        request,
        form,
        lambda terms: rounds.arrange(
            actor=Actor.of(request), phase=phase, seats=form.seats, terms=terms
        ),
        lambda game: Done(game.get_absolute_url()),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=phase,
        title="Arrange a game",
        submit="Arrange",
    )

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from dominatus.engine.cards import alliance_name
from dominatus.models import Player, Round
from dominatus.pages import lookups
from dominatus.pages.room import Room
from dominatus.services import rounds
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import preview_page
from warledger.web.fields import reason_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


def _label(player: Player) -> str:
    """Someone who has left is still offered to the Warmaster, to be swapped out of a game."""
    notes = [alliance_name(player.alliance)]
    if player.seat.removed:
        notes.append("has left")
    elif player.sitting_out:
        notes.append("sitting out")
    return f"{player} ({', '.join(notes)})"


class TwoPlayersForm(ActionForm):
    def __init__(self, data: Any, role: Role) -> None:
        super().__init__(data)
        playing = [player for player in Room(role).players if player.alliance]
        if not role.is_officer:
            playing = [player for player in playing if not player.seat.removed]
        own = [player for player in playing if role.acts_for(player.pk)]
        for name, label, players in (("one", "Player", own), ("other", "Other player", playing)):
            choices = [(player.pk, _label(player)) for player in players]
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=UUID)

    @property
    def seats(self) -> tuple[UUID, UUID]:
        return self.cleaned_data["one"], self.cleaned_data["other"]


class PairForm(ActionForm):
    within_groups = forms.BooleanField(required=False, widget=forms.HiddenInput)


def pair(request: HttpRequest, pk: UUID) -> HttpResponse:
    """One press from any page. The form itself is seen only after a refusal, to insist."""
    phase, role = lookups.phase(request, pk)
    role.require_officer()
    form = PairForm(posted(request))
    return preview_then_submit(
        request,
        form,
        lambda options: rounds.pair(
            actor=Actor.of(request), phase=phase, options=options, **form.answers
        ),
        lambda paired: Done(role.campaign.get_absolute_url(), f"{paired.round} is paired."),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=phase,
        title="Pair a round",
        submit="Pair the round",
    )


def swap(request: HttpRequest, pk: UUID) -> HttpResponse:
    paired = get_object_or_404(Round.objects.select_related("phase"), pk=pk, void=False)
    role = lookups.warmaster(request, paired.phase.campaign_id)
    form = TwoPlayersForm(posted(request), role)
    return preview_then_submit(
        request,
        form,
        lambda options: rounds.swap(
            actor=Actor.of(request), round=paired, seats=form.seats, options=options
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
        lead="Either can have a bye, or be a substitute who is not in the round.",
        submit="Swap",
    )


def arrange(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, role = lookups.phase(request, pk)
    role.require_seat()
    form = TwoPlayersForm(posted(request), role)
    if phase.ending:
        form.change_the_past()
    return preview_then_submit(
        request,
        form,
        lambda options: rounds.arrange(
            actor=Actor.of(request), phase=phase, seats=form.seats, options=options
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


@lookups.unless_called_off
def call_off(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.game(request, pk)
    role.require_officer()
    form = ActionForm(posted(request))
    form.fields["reason"] = reason_field(required=False, help_text="Shown in the log.")
    return preview_page(
        request,
        role,
        form,
        lambda options: rounds.call_off(actor=Actor.of(request), game=game, options=options),
        lambda _: Done(reverse("desk", args=[role.campaign.pk]), f"{game} is called off."),
        title="Call off the game",
        lead=f"{game} will count for nobody. A player whose opponent is away has a bye.",
        submit="Call it off",
    )

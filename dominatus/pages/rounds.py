"""Pairing a round, printing it, and changing who plays whom."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from dominatus.engine.cards import alliance_name
from dominatus.models import Game, Player, Round
from dominatus.pages import lookups
from dominatus.pages.room import Room
from dominatus.services import rounds
from dominatus.services.rounds import PairedRound
from warledger.access import Actor, Role
from warledger.campaigns.pages.corrections import preview_page
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import reason_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit


class PairForm(ActionForm):
    within_groups = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def ask_about_the_missing(self) -> None:
        self.fields["checked_in_only"] = forms.TypedChoiceField(
            label="Who is paired",
            choices=[("yes", "Only those who have checked in"), ("no", "Everyone")],
            coerce=lambda answer: answer == "yes",
            initial="yes",
            widget=forms.RadioSelect,
        )


class TwoPlayersForm(ActionForm):
    def __init__(self, data: Any, role: Role) -> None:
        super().__init__(data)
        players = [player for player in Room(role).players if player.alliance]
        # The Warmaster is offered players who have left, to swap them out of a game.
        if not role.is_officer:
            players = [player for player in players if not player.seat.removed]
        acted_for = [player for player in players if role.acts_for(player.pk)]
        self.fields["one"] = _player_field("Player", acted_for)
        self.fields["other"] = _player_field("Other player", players)

    @property
    def seats(self) -> tuple[UUID, UUID]:
        return self.cleaned_data["one"], self.cleaned_data["other"]


def _player_field(label: str, players: list[Player]) -> forms.Field:
    choices = [(player.pk, _player_label(player)) for player in players]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=UUID)


def _player_label(player: Player) -> str:
    notes = [alliance_name(player.alliance)]
    if player.seat.removed:
        notes.append("has left")
    elif player.sitting_out:
        notes.append("sitting out")
    return f"{player} ({', '.join(notes)})"


def pair(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Buttons on other pages post here. The form is seen after a refusal, to override it, and
    when players have not checked in."""
    phase, role = lookups.get_phase(request, pk)
    role.require_officer()
    missing = Room(role).not_checked_in
    is_answered = "checked_in_only" in request.POST
    if missing and not is_answered:
        form = PairForm(initial={"within_groups": "within_groups" in request.POST})
    else:
        form = PairForm(posted(request))
    if missing or is_answered:
        form.ask_about_the_missing()

    def act(options: WriteOptions) -> WriteResult[PairedRound]:
        return rounds.pair(actor=Actor.of(request), phase=phase, options=options, **form.answers)

    def done(paired: PairedRound) -> Done:
        message = f"{paired.round} is paired."
        if left_out := [str(player) for player in missing if player.pk in paired.not_checked_in]:
            message += f" Left out: {', '.join(left_out)}."
        return Done(role.campaign.get_absolute_url(), message)

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "dominatus/pair.html",
        role,
        form=form,
        missing=missing,
        back=phase,
        title="Pair a round",
        submit="Pair the round",
    )


@login_not_required
def slips(request: HttpRequest, pk: UUID) -> HttpResponse:
    round = get_object_or_404(Round.objects.select_related("phase__campaign"), pk=pk, void=False)
    role = Actor.of(request).role_in(round.phase.campaign)
    shown = next(listed for listed in Room(role, round.phase).rounds if listed.round == round)
    return page(
        request,
        "dominatus/slips.html",
        role,
        back=round.phase,
        round=shown.round,
        games=shown.games,
        byes=shown.byes,
    )


def swap(request: HttpRequest, pk: UUID) -> HttpResponse:
    round = get_object_or_404(Round.objects.select_related("phase"), pk=pk, void=False)
    role = lookups.require_warmaster(request, round.phase.campaign_id)
    form = TwoPlayersForm(posted(request), role)

    def act(options: WriteOptions) -> WriteResult[PairedRound]:
        return rounds.swap(actor=Actor.of(request), round=round, seats=form.seats, options=options)

    def done(_: PairedRound) -> Done:
        return Done(round.get_absolute_url(), "Swapped.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=round,
        title="Swap two players",
        lead="You can also choose a player with a bye, or a substitute from outside the round.",
        submit="Swap",
    )


def arrange(request: HttpRequest, pk: UUID) -> HttpResponse:
    phase, role = lookups.get_phase(request, pk)
    role.require_seat()
    form = TwoPlayersForm(posted(request), role)
    if phase.ending:
        form.change_the_past()

    def act(options: WriteOptions) -> WriteResult[Game]:
        actor = Actor.of(request)
        return rounds.arrange(actor=actor, phase=phase, seats=form.seats, options=options)

    def done(game: Game) -> Done:
        return Done(game.get_absolute_url())

    return preview_then_submit(request, form, act, done, role) or page(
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
    game, role = lookups.get_game(request, pk)
    role.require_officer()
    form = ActionForm(posted(request))
    form.fields["reason"] = reason_field(required=False, help_text="Shown in the log.")

    def act(options: WriteOptions) -> WriteResult[Game]:
        return rounds.call_off(actor=Actor.of(request), game=game, options=options)

    def done(_: Game) -> Done:
        return Done(reverse("desk", args=[role.campaign.pk]), f"{game} is called off.")

    return preview_page(
        request,
        role,
        form,
        act,
        done,
        title="Call off the game",
        lead=f"{game} will not count. A player whose opponent is away gets a bye.",
        submit="Call it off",
    )

"""Finds the row that a URL names, with the visitor's role in its campaign."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from dominatus.models import Game, Phase, Player
from warledger.access import Actor, Role
from warledger.web.rendering import enter


def get_role(request: HttpRequest, pk: UUID) -> Role:
    return enter(request, pk, "dominatus")


def require_warmaster(request: HttpRequest, pk: UUID) -> Role:
    role = get_role(request, pk)
    role.require_officer()
    return role


def get_player(request: HttpRequest, pk: UUID) -> tuple[Player, Role]:
    player = get_object_or_404(Player.objects.select_related("campaign", "seat"), pk=pk, void=False)
    return player, Actor.of(request).role_in(player.campaign)


def get_phase(request: HttpRequest, pk: UUID) -> tuple[Phase, Role]:
    phase = get_object_or_404(Phase.objects.select_related("campaign"), pk=pk, void=False)
    return phase, Actor.of(request).role_in(phase.campaign)


def get_game(request: HttpRequest, pk: UUID, *, factions: bool = False) -> tuple[Game, Role]:
    games = Game.objects.select_related("phase__campaign", "first", "second")
    if factions:
        games = games.with_factions()
    game = get_object_or_404(games, pk=pk, void=False)
    return game, Actor.of(request).role_in(game.phase.campaign)


def unless_called_off(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A link to a game that has been called off leads to its campaign, with a message."""

    @wraps(view)
    def checked(request: HttpRequest, pk: UUID, **url_parts: UUID) -> HttpResponse:
        called_off = Game.objects.filter(pk=pk, void=True).select_related("phase__campaign").first()
        if called_off is None:
            return view(request, pk, **url_parts)
        role = Actor.of(request).role_in(called_off.phase.campaign)
        messages.info(request, f"{called_off} has been called off.")
        return redirect(role.campaign)

    return checked

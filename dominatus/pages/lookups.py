"""Finds the row that a URL names, with the visitor's role in its campaign."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from dominatus.models import Game, Phase
from warledger.access import Actor, Role
from warledger.web.rendering import enter


def dominatus(request: HttpRequest, pk: UUID) -> Role:
    return enter(request, pk, "dominatus")


def warmaster(request: HttpRequest, pk: UUID) -> Role:
    role = dominatus(request, pk)
    role.require_officer()
    return role


def phase(request: HttpRequest, pk: UUID) -> tuple[Phase, Role]:
    found = get_object_or_404(Phase.objects.select_related("campaign"), pk=pk, void=False)
    return found, Actor.of(request).role_in(found.campaign)


def unless_called_off(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The way back for someone who still has a link to, or a page of, a game that is void."""

    @wraps(view)
    def checked(request: HttpRequest, pk: UUID, **parts: UUID) -> HttpResponse:
        games = Game.objects.filter(pk=pk, void=True).select_related("phase__campaign")
        if (found := games.first()) is None:
            return view(request, pk, **parts)
        role = Actor.of(request).role_in(found.phase.campaign)
        messages.info(request, f"{found} has been called off.")
        return redirect(role.campaign)

    return checked


def game(request: HttpRequest, pk: UUID) -> tuple[Game, Role]:
    found = get_object_or_404(
        Game.objects.select_related("phase__campaign", "first", "second"), pk=pk, void=False
    )
    return found, Actor.of(request).role_in(found.phase.campaign)

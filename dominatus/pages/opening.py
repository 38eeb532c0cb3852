"""Finds the row that a URL names, with the visitor's role in its campaign."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from dominatus.models import Game, Phase
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.pages.rendering import enter


def dominatus(request: HttpRequest, pk: UUID) -> Role:
    return enter(request, pk, "dominatus")


def warmaster(request: HttpRequest, pk: UUID) -> Role:
    role = dominatus(request, pk)
    role.require_officer()
    return role


def phase(request: HttpRequest, pk: UUID) -> tuple[Phase, Role]:
    found = get_object_or_404(Phase.objects.select_related("campaign"), pk=pk, void=False)
    return found, Actor.of(request).role_in(found.campaign)


def called_off(request: HttpRequest, pk: UUID) -> HttpResponse | None:
    """The way back for someone who follows an old link to a game that is void."""
    games = Game.objects.filter(pk=pk, void=True).select_related("phase__campaign")
    if (found := games.first()) is None:
        return None
    role = Actor.of(request).role_in(found.phase.campaign)
    messages.info(request, f"{found} has been called off.")
    return redirect(role.campaign)


def game(request: HttpRequest, pk: UUID) -> tuple[Game, Role]:
    found = get_object_or_404(
        Game.objects.select_related("phase__campaign", "first", "second"), pk=pk, void=False
    )
    return found, Actor.of(request).role_in(found.phase.campaign)

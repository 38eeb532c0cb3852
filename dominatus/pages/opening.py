"""Finds the row that a URL names, with the visitor's role in its campaign."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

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


def game(request: HttpRequest, pk: UUID) -> tuple[Game, Role]:
    found = get_object_or_404(
        Game.objects.select_related("phase__campaign", "first", "second"), pk=pk, void=False
    )
    return found, Actor.of(request).role_in(found.phase.campaign)

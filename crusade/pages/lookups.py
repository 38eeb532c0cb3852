"""Finds the row that a URL names, with the visitor's role in its campaign."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from crusade.engine.state import Card, Force
from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle
from warledger.access import Actor, Role
from warledger.web.rendering import enter


def get_role(request: HttpRequest, pk: UUID) -> Role:
    return enter(request, pk, "crusade")


def require_officer(request: HttpRequest, pk: UUID) -> Role:
    role = get_role(request, pk)
    role.require_officer()
    return role


def get_force(request: HttpRequest, pk: UUID) -> tuple[OrderOfBattle, Role]:
    forces = OrderOfBattle.objects.select_related("campaign", "seat")
    found = get_object_or_404(forces, pk=pk, void=False)
    return found, Actor.of(request).role_in(found.campaign)


def require_own_force(request: HttpRequest, pk: UUID) -> tuple[OrderOfBattle, Role]:
    found, role = get_force(request, pk)
    role.require_acts_for(found.seat_id)
    return found, role


def get_card(request: HttpRequest, pk: UUID) -> tuple[CrusadeCard, Role]:
    cards = CrusadeCard.objects.select_related("force__campaign", "force__seat")
    cards = cards.defer("force__history", "force__flags")
    found = get_object_or_404(cards, pk=pk, void=False)
    return found, Actor.of(request).role_in(found.force.campaign)


def require_own_card(request: HttpRequest, pk: UUID) -> tuple[CrusadeCard, Role]:
    found, role = get_card(request, pk)
    role.require_acts_for(found.force.seat_id)
    return found, role


def folded_card(force: Force, card: CrusadeCard) -> Card:
    if card.pk not in force.cards:
        raise Http404
    return force.cards[card.pk]


def get_battle(request: HttpRequest, pk: UUID) -> tuple[Battle, Role]:
    found = get_object_or_404(Battle.objects.select_related("campaign"), pk=pk)
    return found, Actor.of(request).role_in(found.campaign)


def require_own_side(request: HttpRequest, pk: UUID) -> tuple[BattleSide, OrderOfBattle, Role]:
    sides = BattleSide.objects.select_related("battle__campaign", "force")
    found = get_object_or_404(sides, pk=pk, void=False)
    role = Actor.of(request).role_in(found.battle.campaign)
    if found.force is None:
        raise Http404
    role.require_acts_for(found.seat_id)
    found.force.campaign = role.campaign
    return found, found.force, role

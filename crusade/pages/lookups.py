"""Finds the row that a URL names, with the visitor's role in its campaign.

Each lookup answers 404 to a visitor who may not read the campaign. A `get_` checks nothing more.
A `require_` also answers 403, unless the visitor is an officer or, for `require_own_`, the player.
"""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from crusade.engine.state import Card, Force
from crusade.models import Battle, BattleSide, CrusadeCard, OrderOfBattle
from warledger.access import Actor, Role
from warledger.web.rendering import enter


def get_role(request: HttpRequest, campaign_id: UUID) -> Role:
    return enter(request, campaign_id, "crusade")


def require_officer(request: HttpRequest, campaign_id: UUID) -> Role:
    role = get_role(request, campaign_id)
    role.require_officer()
    return role


def get_force(request: HttpRequest, pk: UUID) -> tuple[OrderOfBattle, Role]:
    forces = OrderOfBattle.objects.select_related("campaign", "seat").defer("history")
    force = get_object_or_404(forces, pk=pk, void=False)
    return force, Actor.of(request).role_in(force.campaign, force.seat)


def require_own_force(request: HttpRequest, pk: UUID) -> tuple[OrderOfBattle, Role]:
    force, role = get_force(request, pk)
    role.require_acts_for(force.seat_id)
    return force, role


def get_card(request: HttpRequest, pk: UUID) -> tuple[CrusadeCard, Role]:
    cards = CrusadeCard.objects.select_related("force__campaign", "force__seat")
    cards = cards.defer("force__history", "force__flags")
    card = get_object_or_404(cards, pk=pk, void=False)
    return card, Actor.of(request).role_in(card.force.campaign, card.force.seat)


def require_own_card(request: HttpRequest, pk: UUID) -> tuple[CrusadeCard, Role]:
    card, role = get_card(request, pk)
    role.require_acts_for(card.force.seat_id)
    return card, role


def get_battle(request: HttpRequest, pk: UUID) -> tuple[Battle, Role]:
    battle = get_object_or_404(Battle.objects.select_related("campaign"), pk=pk)
    return battle, Actor.of(request).role_in(battle.campaign)


def require_own_side(request: HttpRequest, pk: UUID) -> tuple[BattleSide, OrderOfBattle, Role]:
    """A guest's side has no pages."""
    sides = BattleSide.objects.select_related("battle__campaign", "force__seat")
    sides = sides.defer("force__history", "force__flags")
    side = get_object_or_404(sides, pk=pk, void=False)
    if side.force is None:
        raise Http404
    role = Actor.of(request).role_in(side.battle.campaign, side.force.seat)
    role.require_acts_for(side.seat_id)
    side.force.campaign = role.campaign  # Saves a query.
    return side, side.force, role


def folded_card(force: Force, card: CrusadeCard) -> Card:
    """The card in a state of its force, which may be from before the unit joined."""
    if card.pk not in force.cards:
        raise Http404
    return force.cards[card.pk]

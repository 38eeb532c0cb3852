from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import limits
from dominatus.engine.cards import ALLIANCES, deck
from dominatus.models import Player
from dominatus.services import players
from warledger.ledger import discretion
from warledger.models import Seat
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS, ArmyListSerializer, roster_from
from warledger.web.api.base import CampaignFilter, ViewSet
from warledger.web.api.serializers import (
    CorrectableSerializer,
    ReasonSerializer,
    ResourceSerializer,
)


class PlayerSerializer(ResourceSerializer):
    name = serializers.CharField(source="seat.name")
    cards = serializers.SerializerMethodField()
    history = serializers.SerializerMethodField()

    class Meta:
        model = Player
        fields = [
            *ResourceSerializer.Meta.fields, "campaign", "seat", "name", "alliance",
            "faction", "group", "sitting_out", "wins", "draws", "losses", "agenda_achieved",
            "cards", "units", "history",
        ]  # fmt: skip

    def get_cards(self, player: Player) -> list[str]:
        return [card.id for card in player.upgrades]

    @cached_property
    def _withheld(self) -> dict[UUID, set[str]]:
        """By campaign, so that a list asks once and not for each player."""
        return {}

    def get_history(self, player: Player) -> list[dict[str, str]]:
        withheld = self._withheld
        if player.campaign_id not in withheld:
            role = self.context["view"].role_in(player.campaign)
            withheld[player.campaign_id] = discretion.lines_withheld(role, "hand-changed")
        return players.history(player, withheld[player.campaign_id])


class EnlistSerializer(CorrectableSerializer):
    alliance = serializers.ChoiceField(ALLIANCES, required=False, allow_null=True)
    faction = fields.optional_name()
    group = fields.optional_name()
    sitting_out = serializers.BooleanField(required=False)


class HandSerializer(ReasonSerializer):
    add = serializers.ListField(
        child=serializers.ChoiceField(list(deck().upgrade)), required=False, max_length=50
    )
    remove = serializers.ListField(
        child=serializers.ChoiceField(list(deck().upgrade)), required=False, max_length=50
    )
    agenda_achieved = fields.number(-limits.CARDS, limits.CARDS)


class PlayerViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Player]):
    """A seat’s part in a Dominatus campaign. It has the seat’s id."""

    serializer_class = PlayerSerializer
    filterset_class = CampaignFilter
    ledger_actions = {"partial_update", "hand"}

    def get_queryset(self) -> QuerySet[Player]:
        return Player.objects.filter(campaign__in=self.actor.campaigns, void=False).select_related(
            "seat", "campaign"
        )

    @extend_schema(request=EnlistSerializer)
    def partial_update(self, request: Request, pk: Any) -> Response:
        """Enlist a seat, or change it. Only the Warmaster sets Alliances and groups."""
        seat = get_object_or_404(
            Seat, pk=pk, campaign__in=self.actor.campaigns.filter(system="dominatus")
        )
        change = self.read(EnlistSerializer)
        change.pop("reason", None)
        outcome = players.enlist(
            actor=self.actor,
            campaign=seat.campaign,
            changes={seat.pk: change},
            options=self.write_options,
        )
        return self.show(outcome.map(lambda rows: rows[seat.pk]))

    @extend_schema(request=HandSerializer)
    @action(detail=True, methods=["post"])
    def hand(self, request: Request, pk: Any) -> Response:
        player = self.get_object()
        data = self.read(HandSerializer)
        return self.show(
            players.change_hand(actor=self.actor, player=player, options=self.write_options, **data)
        )

    @extend_schema(request=ArmyListSerializer)
    @action(detail=True, methods=["put"], url_path="list", parser_classes=UPLOAD_PARSERS)
    def army_list(self, request: Request, pk: Any) -> Response:
        """Keep an army list’s units, for giving Upgrades to."""
        player = self.get_object()
        roster = roster_from(self.read(ArmyListSerializer))
        return self.show(players.take_list(actor=self.actor, player=player, roster=roster))

from functools import cached_property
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
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Seat
from warledger.rosters import Roster
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS, ArmyListSerializer, read_army_list
from warledger.web.api.serializers import (
    CorrectableSerializer,
    ReasonSerializer,
    ResourceSerializer,
)
from warledger.web.api.views import CampaignFilter, ViewSet
from warledger.web.api.writes import ledger_write, write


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
    def _withheld_by_campaign(self) -> dict[UUID, set[str]]:
        """The history lines that this reader may not see. A list asks once for each campaign."""
        return {}

    def get_history(self, player: Player) -> list[dict[str, str]]:
        withheld = self._withheld_by_campaign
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

    def get_queryset(self) -> QuerySet[Player]:
        visible = Player.objects.filter(campaign__in=self.actor.campaigns, void=False)
        return visible.select_related("seat", "campaign")

    @extend_schema(request=EnlistSerializer)
    @ledger_write(PlayerSerializer)
    def partial_update(
        self, request: Request, pk: UUID, options: WriteOptions
    ) -> WriteResult[Player]:
        """Enlist a seat, or change it. Only the Warmaster sets Alliances and groups."""
        # Not `get_object`: a seat has no Player until it is enlisted.
        campaigns = self.actor.campaigns.filter(system="dominatus")
        seat = get_object_or_404(Seat, pk=pk, campaign__in=campaigns)
        body, options = self.body_and_options(EnlistSerializer, options)
        result = players.enlist(
            actor=self.actor, campaign=seat.campaign, changes={seat.pk: body}, options=options
        )
        return result.map(lambda by_seat: by_seat[seat.pk])

    @extend_schema(request=HandSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(PlayerSerializer)
    def hand(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Player]:
        """For the Warmaster: give a player cards, or take some away."""
        player = self.get_object()
        body, options = self.body_and_options(HandSerializer, options)
        return players.change_hand(
            actor=self.actor, player=player, reason=options.reason, options=options, **body
        )

    @extend_schema(request=ArmyListSerializer)
    @action(detail=True, methods=["put"], url_path="list", parser_classes=UPLOAD_PARSERS)
    @write(prepare=read_army_list)
    def army_list(self, request: Request, pk: UUID, row: Player, roster: Roster) -> Response:
        """Store an army list’s units, so that Upgrades can be given to them."""
        player = players.take_list(actor=self.actor, player=row, roster=roster)
        return self.respond(player)

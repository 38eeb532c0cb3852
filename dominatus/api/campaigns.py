"""What Dominatus adds to a campaign: its set-up, Alliances and phases."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import limits
from dominatus.api.phases import PhaseSerializer
from dominatus.engine.cards import ALLIANCES, deck
from dominatus.models import War
from dominatus.services import phases, players
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.api import fields
from warledger.web.api.serializers import CorrectableSerializer, WriteResultSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write

PHASE_COUNT = len(deck().numbers.phases)


class PhaseScheduleSerializer(serializers.Serializer[Any]):
    battles = fields.number(0, limits.BATTLES)
    points = fields.number(1, limits.POINTS)


class SetUpSerializer(serializers.Serializer[Any]):
    schedule = serializers.ListField(
        child=PhaseScheduleSerializer(),
        min_length=PHASE_COUNT,
        max_length=PHASE_COUNT,
        required=False,
    )
    physical_cards = serializers.BooleanField(required=False)
    players_arrange = serializers.BooleanField(required=False)


class WarSerializer(SetUpSerializer, WriteResultSerializer):
    chooser = serializers.CharField(
        allow_blank=True, help_text="The Alliance that chooses the next Location."
    )
    next_location = serializers.CharField(allow_blank=True)


class AllianceCountSerializer(serializers.Serializer[Any]):
    alliances = fields.number(2, len(ALLIANCES), required=True)


class LocationSerializer(serializers.Serializer[Any]):
    location = serializers.ChoiceField(list(deck().location))


class NewPhaseSerializer(CorrectableSerializer):
    location = serializers.ChoiceField(list(deck().location), required=False)
    roll = fields.number(1, 6)


class DominatusViewSet(ViewSet[Campaign]):
    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="dominatus")

    @extend_schema(responses=WarSerializer)
    @action(detail=True, url_path="set-up")
    def set_up(self, request: Request, pk: UUID) -> Response:
        return self.respond(War.of(self.get_object()), WarSerializer)

    @extend_schema(request=SetUpSerializer)
    @set_up.mapping.patch
    @ledger_write(WarSerializer)
    def change_set_up(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """What is left out stays as it is."""
        campaign = self.get_object()
        body = self.validated_body(SetUpSerializer)
        return players.set_up(actor=self.actor, campaign=campaign, options=options, **body)

    @extend_schema(request=AllianceCountSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(None)
    def alliances(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Share the players evenly among two or three Alliances, by faction where that allows."""
        campaign = self.get_object()
        count = self.validated_body(AllianceCountSerializer)["alliances"]
        return players.share_among_alliances(
            actor=self.actor, campaign=campaign, count=count, options=options
        )

    @extend_schema(responses=PhaseSerializer(many=True))
    @action(detail=True, url_path="phases")
    def list_phases(self, request: Request, pk: UUID) -> Response:
        rows = self.get_object().phases.filter(void=False)
        return self.paginated_response(rows, PhaseSerializer)

    @extend_schema(request=NewPhaseSerializer)
    @list_phases.mapping.post
    @ledger_write(PhaseSerializer, created=True)
    def begin_phase(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Start the next phase. With neither `location` nor `roll`, the app rolls."""
        campaign = self.get_object()
        body, options = self.body_and_options(NewPhaseSerializer, options)
        return phases.begin(actor=self.actor, campaign=campaign, options=options, **body)

    @extend_schema(request=LocationSerializer)
    @action(detail=True, methods=["post"], url_path="next-location")
    @ledger_write(WarSerializer)
    def next_location(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For a player whose Alliance holds Cerbera Base."""
        campaign = self.get_object()
        body = self.validated_body(LocationSerializer)
        location = deck().location[body["location"]]
        return phases.choose_location(
            actor=self.actor, campaign=campaign, location=location, options=options
        )

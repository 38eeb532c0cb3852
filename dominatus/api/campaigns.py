"""What Dominatus adds to a campaign: its set-up, Alliances and phases."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import limits
from dominatus.api.phases import PhaseSerializer
from dominatus.engine import pairing
from dominatus.engine.cards import ALLIANCES, deck
from dominatus.models import War
from dominatus.services import phases, players
from warledger.models import Campaign
from warledger.web.api import fields
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import CorrectableSerializer, WriteResultSerializer


class ScheduledSerializer(serializers.Serializer[Any]):
    battles = fields.number(0, limits.BATTLES)
    points = fields.number(1, limits.POINTS)


class SetUpSerializer(serializers.Serializer[Any]):
    schedule = serializers.ListField(
        child=ScheduledSerializer(), min_length=3, max_length=3, required=False
    )
    physical_cards = serializers.BooleanField(required=False)
    players_arrange = serializers.BooleanField(required=False)


class WarSerializer(SetUpSerializer, WriteResultSerializer):
    chooser = serializers.CharField(
        allow_blank=True, help_text="The Alliance that chooses the next Location."
    )
    next_location = serializers.CharField(allow_blank=True)


class ProposalSerializer(serializers.Serializer[Any]):
    alliances = fields.number(2, len(ALLIANCES), required=True)


class LocationSerializer(serializers.Serializer[Any]):
    location = serializers.ChoiceField(list(deck().location))


class NewPhaseSerializer(CorrectableSerializer):
    location = serializers.ChoiceField(list(deck().location), required=False)
    roll = fields.number(1, 6)


class DominatusViewSet(ViewSet[Campaign]):
    ledger_actions = {"change_set_up", "alliances", "begin_phase", "next_location"}

    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="dominatus")

    @extend_schema(responses=WarSerializer)
    @action(detail=True, url_path="set-up")
    def set_up(self, request: Request, pk: Any) -> Response:
        return self.show(War.of(self.get_object()), WarSerializer)

    @extend_schema(request=SetUpSerializer, responses=WarSerializer)
    @set_up.mapping.patch
    def change_set_up(self, request: Request, pk: Any) -> Response:
        campaign = self.get_object()
        data = self.read(SetUpSerializer)
        return self.show(
            players.set_up(actor=self.actor, campaign=campaign, options=self.write_options, **data),
            WarSerializer,
        )

    @extend_schema(request=ProposalSerializer, responses=WriteResultSerializer)
    @action(detail=True, methods=["post"])
    def alliances(self, request: Request, pk: Any) -> Response:
        """Share the players evenly among two or three Alliances, by faction where that allows."""
        campaign = self.get_object()
        count = self.read(ProposalSerializer)["alliances"]
        self.actor.role_in(campaign).require_officer()
        proposed = pairing.propose(players.factions(campaign), count)
        changes = {seat: {"alliance": alliance} for seat, alliance in proposed.items()}
        return self.show_outcome(
            players.enlist(
                actor=self.actor, campaign=campaign, changes=changes, options=self.write_options
            )
        )

    @extend_schema(responses=PhaseSerializer(many=True))
    @action(detail=True, url_path="phases")
    def list_phases(self, request: Request, pk: Any) -> Response:
        return self.page(self.get_object().phases.filter(void=False), PhaseSerializer)

    @extend_schema(request=NewPhaseSerializer, responses={201: PhaseSerializer})
    @list_phases.mapping.post
    def begin_phase(self, request: Request, pk: Any) -> Response:
        """Start the next phase. With neither `location` nor `roll`, the app rolls."""
        campaign = self.get_object()
        data = self.read(NewPhaseSerializer)
        data.pop("reason", None)
        outcome = phases.begin(
            actor=self.actor, campaign=campaign, options=self.write_options, **data
        )
        return self.show(outcome, PhaseSerializer, created=True)

    @extend_schema(request=LocationSerializer, responses=WarSerializer)
    @action(detail=True, methods=["post"], url_path="next-location")
    def next_location(self, request: Request, pk: Any) -> Response:
        """For a player whose Alliance holds Cerbera Base."""
        campaign = self.get_object()
        location = deck().location[self.read(LocationSerializer)["location"]]
        outcome = phases.choose_location(
            actor=self.actor, campaign=campaign, location=location, options=self.write_options
        )
        return self.show(outcome, WarSerializer)

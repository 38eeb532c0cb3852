from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade import limits
from crusade.api import armies, inputs
from crusade.api.score_sheets import BattleScoreSheetSerializer, MissionChoiceSerializer, describe
from crusade.models import Battle, OrderOfBattle
from crusade.services.battles import (
    arrangements,
    call_offs,
    duplicates,
    missions,
    results,
    score_sheets,
    territories,
    whole_battles,
)
from crusade.services.battles.inputs import BattleInput, SideInput
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Picture
from warledger.pictures.api.serializers import PicturesField
from warledger.web.api import fields
from warledger.web.api.serializers import OverrideSerializer, ReasonSerializer, ResourceSerializer
from warledger.web.api.taps import TapsSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write, write


class BattleSerializer(ResourceSerializer):
    status = serializers.ChoiceField(Battle.Status.choices)
    sides = armies.SideSerializer(many=True, source="armies")
    pictures = PicturesField(Picture.Kind.BATTLE, source="campaign")
    mission_roll = serializers.ListField(
        child=serializers.CharField(), help_text="Each roll, if the app rolled the mission."
    )

    class Meta:
        model = Battle
        fields = [
            *ResourceSerializer.Meta.fields,
            "campaign", "points_limit", "mission", "mission_roll", "played_on", "chapter",
            "territory", "status", "sides", "pictures",
        ]  # fmt: skip


class BattleDetailsSerializer(serializers.Serializer[Any]):
    points_limit = fields.number(1, limits.POINTS, required=True)
    mission = fields.optional_name()
    played_on = serializers.DateField(required=False)
    territory = serializers.UUIDField(
        required=False,
        allow_null=True,
        help_text="What is fought for. A correction that leaves it out keeps the one that it has.",
    )
    insist = armies.insist()


class FinishedBattleSerializer(BattleDetailsSerializer, OverrideSerializer):
    campaign = serializers.UUIDField()
    before = serializers.UUIDField(
        required=False,
        help_text="For an officer: the battle, or other fact, that it was fought before.",
    )
    in_chapter = fields.number(
        0, limits.COUNT, help_text="For an officer: its chapter, if not the one of `played_on`."
    )
    reason = fields.reason(required=False)
    sides = serializers.ListField(
        child=armies.SideInputSerializer(), min_length=2, max_length=limits.SIDES
    )


class CorrectedBattleSerializer(FinishedBattleSerializer):
    reason = fields.reason()
    campaign = serializers.UUIDField(required=False)


class PlannedBattleSerializer(BattleDetailsSerializer, MissionChoiceSerializer):
    force = serializers.UUIDField()
    opponent = serializers.UUIDField(required=False)
    ally = serializers.UUIDField(required=False, help_text="Makes it doubles.")
    second_opponent = serializers.UUIDField(required=False)
    guest = fields.optional_name()
    guest_crusade_points = inputs.crusade_points()


class TerritoryChoiceSerializer(serializers.Serializer[Any]):
    territory = serializers.UUIDField(allow_null=True)


class BattleFilter(django_filters.FilterSet):  # type: ignore[misc]
    campaign = django_filters.UUIDFilter()
    force = django_filters.UUIDFilter("sides__force")
    territory = django_filters.UUIDFilter()
    void = django_filters.BooleanFilter()


class BattleViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Battle]):
    serializer_class = BattleSerializer
    filterset_class = BattleFilter

    def get_queryset(self) -> QuerySet[Battle]:
        return Battle.objects.filter(campaign__in=self.actor.campaigns).in_full()

    @extend_schema(request=FinishedBattleSerializer)
    @ledger_write(BattleSerializer, created=True)
    def create(self, request: Request, options: WriteOptions) -> WriteResult[Battle]:
        """Record a finished battle in one call. The app rolls any test that has no `roll`."""
        body, options = self.body_and_options(FinishedBattleSerializer, options)
        campaign = get_object_or_404(self.actor.campaigns, pk=body["campaign"])
        battle_input = self._battle_input(body)
        return whole_battles.record(
            actor=self.actor, campaign=campaign, battle_input=battle_input, options=options
        )

    @extend_schema(request=CorrectedBattleSerializer)
    @ledger_write(BattleSerializer)
    def update(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Battle]:
        """Replace a past battle. Later rolls, picks and prices are kept."""
        battle = self.get_object()
        body, options = self.body_and_options(CorrectedBattleSerializer, options)
        battle_input = self._battle_input({"territory": battle.territory_id, **body})
        return whole_battles.correct(
            actor=self.actor, battle=battle, battle_input=battle_input, options=options
        )

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(BattleSerializer)
    def void(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Battle]:
        """For an officer: stop the battle from counting."""
        battle = self.get_object()
        _, options = self.body_and_options(ReasonSerializer, options)
        return results.void(actor=self.actor, battle=battle, options=options)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @ledger_write(BattleSerializer)
    def uphold(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Battle]:
        """For an officer: rule that the result stands as reported."""
        return results.uphold(actor=self.actor, battle=self.get_object(), options=options)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @ledger_write(BattleSerializer)
    def merge(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Battle]:
        """Join this battle with the opponent’s separate report of the same game."""
        return duplicates.merge(actor=self.actor, battle=self.get_object(), options=options)

    @extend_schema(request=PlannedBattleSerializer, responses={201: BattleSerializer})
    @action(detail=False, methods=["post"])
    @write()
    def planned(self, request: Request) -> Response:
        """Begin a battle step by step. Its sides then muster, give orders and report."""
        body = self.validated_body(PlannedBattleSerializer)
        for key in ("force", "opponent", "ally", "second_opponent"):
            if key in body:
                body[key] = self._get_force(body[key])
        battle = arrangements.arrange(actor=self.actor, **body)
        return self.respond(battle, created=True)

    @extend_schema(request=MissionChoiceSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def mission(self, request: Request, pk: UUID) -> Response:
        """Name or roll the mission of a battle that nobody has reported."""
        battle = self.get_object()
        body = self.validated_body(MissionChoiceSerializer)
        missions.choose(actor=self.actor, battle=battle, **body)
        return self.respond(self.get_object())

    @extend_schema(request=TerritoryChoiceSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def territory(self, request: Request, pk: UUID) -> Response:
        """Say what a battle that nobody has reported is fought for."""
        battle = self.get_object()
        body = self.validated_body(TerritoryChoiceSerializer)
        territories.choose(actor=self.actor, battle=battle, **body)
        return self.respond(self.get_object())

    @extend_schema(responses=BattleScoreSheetSerializer)
    @action(detail=True)
    def sheet(self, request: Request, pk: UUID) -> Response:
        """The score of a mission from the campaign’s book, which fills in the report’s page."""
        sheet = score_sheets.of_battle(self.get_object())
        return self.respond(describe(sheet), BattleScoreSheetSerializer)

    @extend_schema(request=TapsSerializer, responses=BattleScoreSheetSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def taps(self, request: Request, pk: UUID) -> Response:
        """Any of the battle’s players can keep both scores."""
        battle = self.get_object()
        taps = self.validated_body(TapsSerializer)["taps"]
        sheet = score_sheets.tap(actor=self.actor, battle=battle, sent=taps)
        return self.respond(describe(sheet), BattleScoreSheetSerializer)

    @extend_schema(responses={202: BattleSerializer, 204: None})
    @write()
    def destroy(self, request: Request, pk: UUID) -> Response:
        """Call off a battle that nobody has reported.

        If another player has mustered, this asks them: 202 until they, or an officer, do the same.
        """
        called_off = call_offs.call_off(actor=self.actor, battle=self.get_object())
        if called_off:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(self.serialize(self.get_object()), status.HTTP_202_ACCEPTED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="play-on")
    @write()
    def play_on(self, request: Request, pk: UUID) -> Response:
        """Turn down a request to call the battle off, or take one back."""
        call_offs.play_on(actor=self.actor, battle=self.get_object())
        return self.respond(self.get_object())

    def _battle_input(self, body: dict[str, Any]) -> BattleInput:
        return BattleInput(
            points_limit=body["points_limit"],
            sides=[self._side_input(side) for side in body["sides"]],
            mission=body.get("mission", ""),
            played_on=body.get("played_on"),
            territory=body.get("territory"),
            before=body.get("before"),
            in_chapter=body.get("in_chapter"),
            insist=body.get("insist", False),
        )

    def _side_input(self, side: dict[str, Any]) -> SideInput:
        if side.get("force"):
            side = side | {"force": self._get_force(side["force"])}
        return SideInput(**side)

    def _get_force(self, pk: UUID) -> OrderOfBattle:
        visible = OrderOfBattle.objects.filter(campaign__in=self.actor.campaigns, void=False)
        return get_object_or_404(visible.defer("history", "flags"), pk=pk)

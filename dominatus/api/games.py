from typing import Any
from uuid import UUID

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import limits
from dominatus.api.missions import BattlefieldSerializer, GivenUpgradeSerializer, SetupSerializer
from dominatus.api.sheets import ScoreSheetSerializer
from dominatus.engine.cards import DISPOSITIONS, deck
from dominatus.engine.facts import RESULT_NAMES
from dominatus.models import Game
from dominatus.services import plans, results, rounds, sheets, sides, upgrades
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Picture
from warledger.pictures.api.serializers import PicturesField
from warledger.web.api import fields
from warledger.web.api.serializers import (
    OverrideSerializer,
    ResourceSerializer,
)
from warledger.web.api.taps import TapsSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write, write


class GameSideSerializer(serializers.Serializer[Any]):
    seat = serializers.UUIDField()
    name = serializers.CharField()
    faction = serializers.CharField(allow_blank=True)
    alliance = serializers.CharField(allow_null=True)
    result = serializers.CharField(allow_null=True)
    disposition = serializers.CharField(allow_null=True)
    victory_points = serializers.IntegerField(allow_null=True)
    agenda_achieved = serializers.IntegerField()
    attempts_agenda = serializers.BooleanField()
    mission = serializers.CharField(source="mission.id", allow_null=True)
    upgrades_declared = serializers.BooleanField(source="declared")
    upgrades_secret = serializers.BooleanField(source="secret")
    upgrades = GivenUpgradeSerializer(many=True)


class GameSerializer(ResourceSerializer):
    sides = serializers.SerializerMethodField()
    pictures = PicturesField(Picture.Kind.BATTLE, source="phase.campaign")
    table_name = serializers.SerializerMethodField(help_text="Empty unless its table has a name.")

    class Meta:
        model = Game
        fields = [
            *ResourceSerializer.Meta.fields,
            "phase",
            "round",
            "table",
            "table_name",
            "sides",
            "result",
            "pictures",
        ]

    def get_table_name(self, game: Game) -> str:
        return game.phase.campaign.event_day.table_name(game.table)

    @extend_schema_field(GameSideSerializer(many=True))
    def get_sides(self, game: Game) -> Any:
        role = self.context["view"].role_in(game.phase.campaign)
        return GameSideSerializer(sides.seen_by(role, game), many=True).data


class DispositionSerializer(serializers.Serializer[Any]):
    seat = serializers.UUIDField()
    disposition = serializers.ChoiceField(list(DISPOSITIONS))
    attempts_agenda = serializers.BooleanField(default=True)
    primary = serializers.ChoiceField(
        list(deck().primary),
        allow_blank=True,
        default="",
        help_text="For a side that declines: its chosen Primary Mission.",
    )


class UpgradesSerializer(serializers.Serializer[Any]):
    seat = serializers.UUIDField()
    upgrades = serializers.ListField(child=GivenUpgradeSerializer(), max_length=limits.CARDS)


class ResultSideSerializer(serializers.Serializer[Any]):
    seat = serializers.UUIDField()
    result = serializers.ChoiceField(list(RESULT_NAMES))
    agenda_achieved = fields.number(0, 2)
    victory_points = fields.number(0, limits.VP, allow_null=True)
    attempts_agenda = serializers.BooleanField(
        required=False, help_text="To correct an Agenda that was declined or attempted by mistake."
    )


class ResultSerializer(OverrideSerializer):
    sides = serializers.ListField(child=ResultSideSerializer(), min_length=2, max_length=2)
    reason = fields.reason(
        required=False, help_text="For the Warmaster: to correct a result, or enter a late one."
    )


class FinishSerializer(OverrideSerializer):
    reason = fields.reason(required=False, help_text="For the Warmaster: to correct a result.")


class CallOffSerializer(OverrideSerializer):
    reason = fields.reason(required=False)


class GameFilter(django_filters.FilterSet):  # type: ignore[misc]
    campaign = django_filters.UUIDFilter("phase__campaign")
    phase = django_filters.UUIDFilter()
    round = django_filters.UUIDFilter()


class GameViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Game]):
    serializer_class = GameSerializer
    filterset_class = GameFilter

    def get_queryset(self) -> QuerySet[Game]:
        visible = Game.objects.filter(phase__campaign__in=self.actor.campaigns, void=False)
        visible = visible.select_related("first", "second", "phase__campaign")
        return visible.with_factions().order_by("phase", "position")

    @extend_schema(request=DispositionSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def disposition(self, request: Request, pk: UUID) -> Response:
        """Choose a side’s Disposition. Once both sides have one, each has its `mission`."""
        game = self.get_object()
        plan = self.validated_body(DispositionSerializer)
        seat = plan.pop("seat")
        plans.set_mission(actor=self.actor, game=game, plans={seat: plan})
        return self.respond(game)

    @extend_schema(request=BattlefieldSerializer, responses=SetupSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def battlefield(self, request: Request, pk: UUID) -> Response:
        """Choose or roll the layout, the Twist and the Attacker. A roll stands."""
        game = self.get_object()
        battlefield = self.validated_body(BattlefieldSerializer)
        plans.set_mission(actor=self.actor, game=game, plans={}, battlefield=battlefield)
        return self.respond(plans.setup_of(game), SetupSerializer)

    @extend_schema(responses=ScoreSheetSerializer)
    @action(detail=True)
    def sheet(self, request: Request, pk: UUID) -> Response:
        sheet = sheets.of_game(self.get_object())
        return self.respond(sheet, ScoreSheetSerializer)

    @extend_schema(request=TapsSerializer, responses=ScoreSheetSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def taps(self, request: Request, pk: UUID) -> Response:
        game = self.get_object()
        taps = self.validated_body(TapsSerializer)["taps"]
        sheet = sheets.tap(actor=self.actor, game_id=game.pk, sent=taps)
        return self.respond(sheet, ScoreSheetSerializer)

    @extend_schema(request=FinishSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(GameSerializer)
    def finish(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Game]:
        """File the result that the score sheet gives."""
        game = self.get_object()
        _, options = self.body_and_options(FinishSerializer, options)
        return sheets.finish(actor=self.actor, game=game, options=options)

    @extend_schema(request=UpgradesSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def upgrades(self, request: Request, pk: UUID) -> Response:
        """Give a side’s Upgrades to its units. They are secret until both sides have."""
        game = self.get_object()
        body = self.validated_body(UpgradesSerializer)
        upgrades.give_upgrades(actor=self.actor, game=game, **body)
        return self.respond(game)

    @extend_schema(request=ResultSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(GameSerializer)
    def result(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Game]:
        game = self.get_object()
        body, options = self.body_and_options(ResultSerializer, options)
        return results.report(actor=self.actor, game=game, options=options, **body)

    @extend_schema(request=CallOffSerializer)
    @action(detail=True, methods=["post"], url_path="call-off")
    @ledger_write(None)
    def call_off(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Void a game that has no result. A player whose opponent is away has a bye."""
        game = self.get_object()
        _, options = self.body_and_options(CallOffSerializer, options)
        return rounds.call_off(actor=self.actor, game=game, options=options)

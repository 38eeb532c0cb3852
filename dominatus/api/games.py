from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import limits
from dominatus.api.missions import BattlefieldSerializer, GivenSerializer, SetupSerializer
from dominatus.api.sheets import ScoreSheetSerializer
from dominatus.engine.cards import DISPOSITIONS, deck
from dominatus.engine.facts import RESULT_NAMES
from dominatus.models import Game
from dominatus.services import games, rounds, sheets
from warledger.web.api import fields
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import (
    OverrideSerializer,
    ResourceSerializer,
    WriteResultSerializer,
)
from warledger.web.api.taps import TapsSerializer


class GameSideSerializer(serializers.Serializer[Any]):
    seat = serializers.UUIDField()
    name = serializers.CharField()
    alliance = serializers.CharField(allow_null=True)
    result = serializers.CharField(allow_null=True)
    disposition = serializers.CharField(allow_null=True)
    victory_points = serializers.IntegerField(allow_null=True)
    agenda_achieved = serializers.IntegerField()
    attempts_agenda = serializers.BooleanField()
    mission = serializers.CharField(source="mission.id", allow_null=True)
    upgrades_declared = serializers.BooleanField(source="declared")
    upgrades_secret = serializers.BooleanField(source="secret")
    upgrades = GivenSerializer(many=True)


class GameSerializer(ResourceSerializer):
    sides = serializers.SerializerMethodField()

    class Meta:
        model = Game
        fields = [
            *ResourceSerializer.Meta.fields,
            "phase",
            "round",
            "table",
            "sides",
            "result",
        ]

    @extend_schema_field(GameSideSerializer(many=True))
    def get_sides(self, game: Game) -> Any:
        role = self.context["view"].role_in(game.phase.campaign)
        return GameSideSerializer(games.standings(role, game), many=True).data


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
    upgrades = serializers.ListField(child=GivenSerializer(), max_length=limits.CARDS)


class ResultSideSerializer(serializers.Serializer[Any]):
    seat = serializers.UUIDField()
    result = serializers.ChoiceField(list(RESULT_NAMES))
    agenda_achieved = fields.number(0, 2)
    victory_points = fields.number(0, limits.VP, allow_null=True)
    attempts_agenda = serializers.BooleanField(
        required=False, help_text="To mend an Agenda that was declined or attempted by mistake."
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
    ledger_actions = {"result", "finish", "call_off"}

    def get_queryset(self) -> QuerySet[Game]:
        visible = Game.objects.filter(phase__campaign__in=self.actor.campaigns, void=False)
        return visible.select_related("first", "second", "phase__campaign").order_by(
            "phase", "position"
        )

    @extend_schema(request=DispositionSerializer)
    @action(detail=True, methods=["put"])
    def disposition(self, request: Request, pk: Any) -> Response:
        """Once both sides have one, each has its `mission`."""
        game = self.get_object()
        plan = self.read(DispositionSerializer)
        games.set_mission(actor=self.actor, game=game, plans={plan.pop("seat"): plan})
        return self.show(game)

    @extend_schema(request=BattlefieldSerializer, responses=SetupSerializer)
    @action(detail=True, methods=["put"])
    def battlefield(self, request: Request, pk: Any) -> Response:
        """Choose or roll the layout, the Twist and the Attacker. A roll stands."""
        game = self.get_object()
        wishes = self.read(BattlefieldSerializer)
        games.set_mission(actor=self.actor, game=game, plans={}, battlefield=wishes)
        return self.show(games.setup_of(game), SetupSerializer)

    @extend_schema(responses=ScoreSheetSerializer)
    @action(detail=True)
    def sheet(self, request: Request, pk: Any) -> Response:
        return self.show(sheets.of_game(self.get_object()), ScoreSheetSerializer)

    @extend_schema(request=TapsSerializer, responses=ScoreSheetSerializer)
    @action(detail=True, methods=["post"])
    def taps(self, request: Request, pk: Any) -> Response:
        game = self.get_object()
        sent = self.read(TapsSerializer)["taps"]
        return self.show(
            sheets.tap(actor=self.actor, game_id=game.pk, sent=sent), ScoreSheetSerializer
        )

    @extend_schema(request=FinishSerializer)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, pk: Any) -> Response:
        """File the result that the score sheet gives."""
        game = self.get_object()
        _ = self.read(FinishSerializer)
        return self.show(sheets.finish(actor=self.actor, game=game, options=self.write_options))

    @extend_schema(request=UpgradesSerializer)
    @action(detail=True, methods=["put"])
    def upgrades(self, request: Request, pk: Any) -> Response:
        """Secret until both sides have declared theirs."""
        game = self.get_object()
        games.give_upgrades(actor=self.actor, game=game, **self.read(UpgradesSerializer))
        return self.show(game)

    @extend_schema(request=ResultSerializer)
    @action(detail=True, methods=["post"])
    def result(self, request: Request, pk: Any) -> Response:
        game = self.get_object()
        sides = self.read(ResultSerializer)["sides"]
        return self.show(
            games.report(actor=self.actor, game=game, sides=sides, options=self.write_options)
        )

    @extend_schema(request=CallOffSerializer, responses=WriteResultSerializer)
    @action(detail=True, methods=["post"], url_path="call-off")
    def call_off(self, request: Request, pk: Any) -> Response:
        """Void a game that has no result. A player whose opponent is away has a bye."""
        game = self.get_object()
        self.read(CallOffSerializer)
        return self.show_outcome(
            rounds.call_off(actor=self.actor, game=game, options=self.write_options)
        )

from typing import Any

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
from crusade.models import Battle, OrderOfBattle
from crusade.services.battles import arrangements, call_offs, duplicates, results, whole_battles
from warledger.web.api import fields
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import OverrideSerializer, ReasonSerializer, ResourceSerializer


class BattleSerializer(ResourceSerializer):
    status = serializers.ChoiceField(Battle.Status.choices)
    sides = armies.SideSerializer(many=True, source="armies")

    class Meta:
        model = Battle
        fields = [
            *ResourceSerializer.Meta.fields,
            "campaign", "points_limit", "mission", "played_on", "chapter", "status", "sides",
        ]  # fmt: skip


class GameSerializer(serializers.Serializer[Any]):
    points_limit = fields.number(1, limits.POINTS, required=True)
    mission = fields.optional_name()
    played_on = serializers.DateField(required=False)
    insist = armies.insist()


class FinishedBattleSerializer(GameSerializer, OverrideSerializer):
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
        child=armies.ToldSideSerializer(), min_length=2, max_length=limits.SIDES
    )


class CorrectedBattleSerializer(FinishedBattleSerializer):
    reason = fields.reason()
    campaign = serializers.UUIDField(required=False)


class PlannedBattleSerializer(GameSerializer):
    force = serializers.UUIDField()
    opponent = serializers.UUIDField(required=False)
    ally = serializers.UUIDField(required=False, help_text="Makes it doubles.")
    second_opponent = serializers.UUIDField(required=False)
    guest = fields.optional_name()
    guest_crusade_points = inputs.crusade_points()


class BattleFilter(django_filters.FilterSet):  # type: ignore[misc]
    campaign = django_filters.UUIDFilter()
    force = django_filters.UUIDFilter("sides__force")
    void = django_filters.BooleanFilter()


class BattleViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Battle]):
    serializer_class = BattleSerializer
    filterset_class = BattleFilter
    ledger_actions = {"create", "update", "void", "uphold", "merge"}

    def get_queryset(self) -> QuerySet[Battle]:
        return Battle.objects.filter(campaign__in=self.actor.campaigns).in_full()

    def force(self, pk: Any) -> OrderOfBattle:
        return get_object_or_404(
            OrderOfBattle, pk=pk, void=False, campaign__in=self.actor.campaigns
        )

    def told(self, data: dict[str, Any]) -> whole_battles.BattleInput:
        sides = [
            whole_battles.SideInput(
                **side | {"force": side.get("force") and self.force(side["force"])}
            )
            for side in data["sides"]
        ]
        return whole_battles.BattleInput(
            data["points_limit"],
            sides,
            data.get("mission", ""),
            data.get("played_on"),
            data.get("before"),
            data.get("in_chapter"),
            data.get("insist", False),
        )

    @extend_schema(request=FinishedBattleSerializer, responses={201: BattleSerializer})
    def create(self, request: Request) -> Response:
        """Record a finished battle in one call. The app rolls any test that has no `roll`."""
        data = self.read(FinishedBattleSerializer)
        campaign = get_object_or_404(self.actor.campaigns, pk=data["campaign"])
        outcome = whole_battles.record(
            actor=self.actor,
            campaign=campaign,
            battle_input=self.told(data),
            options=self.write_options,
        )
        return self.show(outcome, created=True)

    @extend_schema(request=CorrectedBattleSerializer)
    def update(self, request: Request, pk: Any) -> Response:
        """Replace a past battle. Later rolls, picks and prices are kept."""
        battle = self.get_object()
        told = self.told(self.read(CorrectedBattleSerializer))
        return self.show(
            whole_battles.correct(
                actor=self.actor, battle=battle, battle_input=told, options=self.write_options
            )
        )

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def void(self, request: Request, pk: Any) -> Response:
        battle = self.get_object()
        self.read(ReasonSerializer)
        return self.show(results.void(actor=self.actor, battle=battle, options=self.write_options))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def uphold(self, request: Request, pk: Any) -> Response:
        """An officer’s ruling that the result stands as reported."""
        return self.show(
            results.uphold(actor=self.actor, battle=self.get_object(), options=self.write_options)
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: Any) -> Response:
        """Join this battle with the opponent’s separate report of the same game."""
        return self.show(
            duplicates.merge(actor=self.actor, battle=self.get_object(), options=self.write_options)
        )

    @extend_schema(request=PlannedBattleSerializer, responses={201: BattleSerializer})
    @action(detail=False, methods=["post"])
    def planned(self, request: Request) -> Response:
        """Begin a battle step by step. Its sides then muster, give orders and report."""
        data = self.read(PlannedBattleSerializer)
        data |= {
            key: self.force(data[key])
            for key in ("force", "opponent", "ally", "second_opponent")
            if key in data
        }
        return self.show(arrangements.arrange(actor=self.actor, **data), created=True)

    @extend_schema(responses={202: BattleSerializer, 204: None})
    def destroy(self, request: Request, pk: Any) -> Response:
        """Call off a battle that nobody has reported.

        If another player has mustered, this asks them: 202 until they, or an officer, do the same.
        """
        if call_offs.call_off(actor=self.actor, battle=self.get_object()):
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(self.show(self.get_object()).data, status.HTTP_202_ACCEPTED)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="play-on")
    def play_on(self, request: Request, pk: Any) -> Response:
        """Turn down a request to call the battle off, or take one back."""
        call_offs.play_on(actor=self.actor, battle=self.get_object())
        return self.show(self.get_object())

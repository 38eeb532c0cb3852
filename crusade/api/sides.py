"""One side of a battle, step by step: muster, orders, report, then the answer to the result."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade.api import armies, inputs
from crusade.api.battles import BattleSerializer
from crusade.engine import facts
from crusade.models import BattleSide
from crusade.services.battles import musters, reports, results, tally_sheets
from crusade.services.battles.orders import give_orders, odds_for
from warledger.models import PROSE_LENGTH
from warledger.rosters import MAX_UNITS
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS, ArmyListSerializer, roster_from
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import OverrideSerializer, ProblemSerializer
from warledger.web.api.taps import ReadingSerializer, TapsSerializer


class StandingSerializer(serializers.Serializer[Any]):
    side = armies.SideSerializer()
    crusade_points = serializers.IntegerField(source="odds.own")
    opponent_crusade_points = serializers.IntegerField(source="odds.opponent", allow_null=True)
    blessings_allowed = serializers.IntegerField(source="odds.blessings")
    unmatched = serializers.ListField(child=serializers.CharField(), required=False)
    warnings = ProblemSerializer(many=True)


class MusterSerializer(serializers.Serializer[Any]):
    units = serializers.ListField(child=armies.FieldedSerializer(), max_length=MAX_UNITS)
    warlord = inputs.card_id()
    detachment = fields.optional_name()
    detachment_points = inputs.detachment_points()


class OrdersSerializer(serializers.Serializer[Any]):
    agendas = serializers.ListField(child=fields.name(), max_length=20)
    blessings = inputs.names()
    opponent_crusade_points = inputs.crusade_points()


class TestSerializer(serializers.Serializer[Any]):
    card = serializers.UUIDField()
    roll = serializers.IntegerField(read_only=True)


class ReportSerializer(OverrideSerializer):
    result = armies.result()
    victory_points = armies.victory_points()
    opponent_victory_points = armies.victory_points()
    enemy_broken = armies.enemy_broken()
    bonus_to = inputs.card_id()
    winner = serializers.UUIDField(
        required=False, help_text="The side that won a three-way battle that you lost."
    )
    units = armies.units()
    insist = armies.insist()


class StorySerializer(serializers.Serializer[Any]):
    story = serializers.CharField(max_length=PROSE_LENGTH, allow_blank=True)
    version = fields.version()


class DisputeSerializer(serializers.Serializer[Any]):
    note = fields.reason(required=False, allow_blank=True)


class SideViewSet(ViewSet[BattleSide]):
    serializer_class = StandingSerializer
    ledger_actions = {"report", "confirm", "dispute"}

    def get_queryset(self) -> QuerySet[BattleSide]:
        sides = BattleSide.objects.filter(battle__campaign__in=self.actor.campaigns, void=False)
        return sides.select_related("battle__campaign", "force")

    def retrieve(self, request: Request, pk: Any) -> Response:
        """The side, who is the Underdog, and the army limits that its muster breaks."""
        side = self.get_object()
        return self.show({"side": side, "odds": odds_for(side), "warnings": musters.warnings(side)})

    @extend_schema(request=StorySerializer)
    @action(detail=True, methods=["put"])
    def story(self, request: Request, pk: Any) -> Response:
        side = self.get_object()
        data = self.read(StorySerializer)
        reports.save_narrative(
            actor=self.actor, side=side, narrative=data["story"], version=data.get("version")
        )
        return self.retrieve(request, pk)

    @extend_schema(request=MusterSerializer)
    @action(detail=True, methods=["put"])
    def muster(self, request: Request, pk: Any) -> Response:
        side = self.get_object()
        data = self.read(MusterSerializer)
        data["units"] = [facts.Fielded(**unit) for unit in data["units"]]
        musters.set_muster(actor=self.actor, side=side, **data)
        return self.retrieve(request, pk)

    @extend_schema(request=ArmyListSerializer)
    @action(detail=True, methods=["put"], url_path="muster/list", parser_classes=UPLOAD_PARSERS)
    def muster_list(self, request: Request, pk: Any) -> Response:
        """Muster the cards that an army list’s units match."""
        side = self.get_object()
        roster = roster_from(self.read(ArmyListSerializer))
        unmatched = musters.muster_from_list(actor=self.actor, side=side, roster=roster)
        return Response({**self.retrieve(request, pk).data, "unmatched": unmatched})

    @extend_schema(request=OrdersSerializer)
    @action(detail=True, methods=["put"])
    def orders(self, request: Request, pk: Any) -> Response:
        """Choose Agendas, which stay secret until both sides have, and any Blessings."""
        side = self.get_object()
        give_orders(actor=self.actor, side=side, **self.read(OrdersSerializer))
        return self.retrieve(request, pk)

    @extend_schema(responses=ReadingSerializer)
    @action(detail=True)
    def tallies(self, request: Request, pk: Any) -> Response:
        """What has been counted at the table, which fills in the report’s page."""
        side = self.get_object()
        return self._show_tallies(tally_sheets.of_side(self.role_in(side.battle.campaign), side))

    @extend_schema(request=TapsSerializer, responses=ReadingSerializer)
    @action(detail=True, methods=["post"])
    def taps(self, request: Request, pk: Any) -> Response:
        side = self.get_object()
        sent = self.read(TapsSerializer)["taps"]
        return self._show_tallies(tally_sheets.tap(actor=self.actor, side=side, sent=sent))

    @extend_schema(request=TestSerializer, responses=TestSerializer)
    @action(detail=True, methods=["post"])
    def rolls(self, request: Request, pk: Any) -> Response:
        """Roll a unit’s Out of Action test ahead of the report. The roll stands."""
        side = self.get_object()
        card = self.read(TestSerializer)["card"]
        roll = reports.roll_test(actor=self.actor, side=side, card_id=card)
        return self.show({"card": card, "roll": roll}, TestSerializer)

    @extend_schema(request=ReportSerializer, responses={201: BattleSerializer})
    @action(detail=True, methods=["post"])
    def report(self, request: Request, pk: Any) -> Response:
        """Report this side’s half. A result other than the opponent’s disputes it."""
        side = self.get_object()
        report = reports.Report(**self.read(ReportSerializer))
        outcome = reports.submit(
            actor=self.actor, side=side, report=report, options=self.write_options
        )
        return self.show(outcome, BattleSerializer, created=True)

    @extend_schema(request=None, responses=BattleSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: Any) -> Response:
        side = self.get_object()
        outcome = results.answer(
            actor=self.actor, side=side, agrees=True, options=self.write_options
        )
        return self.show(outcome, BattleSerializer)

    @extend_schema(request=DisputeSerializer, responses=BattleSerializer)
    @action(detail=True, methods=["post"])
    def dispute(self, request: Request, pk: Any) -> Response:
        side = self.get_object()
        data = self.read(DisputeSerializer)
        outcome = results.answer(
            actor=self.actor, side=side, agrees=False, options=self.write_options, **data
        )
        return self.show(outcome, BattleSerializer)

    def _show_tallies(self, sheet: tally_sheets.TallySheet) -> Response:
        url = reverse("table", args=[sheet.side.pk])
        shown = {"reading": sheet.reading, "offered": sheet.offered, "url": url}
        return self.show(shown, ReadingSerializer)

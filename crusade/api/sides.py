"""One side of a battle, step by step: muster, orders, report, then the answer to the result."""

from typing import Any
from uuid import UUID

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
from crusade.services.battles.orders import choices_of, give_orders, odds_for
from crusade.services.secrecy import Secrecy
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import PROSE_LENGTH
from warledger.rosters import MAX_UNITS, Roster
from warledger.web.api import fields
from warledger.web.api.army_lists import UPLOAD_PARSERS, ArmyListSerializer, read_army_list
from warledger.web.api.serializers import OverrideSerializer, ProblemSerializer
from warledger.web.api.taps import ReadingSerializer, TapsSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write, write


class OfferedBlessingSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="id")
    name = serializers.CharField()


class OfferedAgendaSerializer(OfferedBlessingSerializer):
    extra_slot = serializers.CharField(
        allow_null=True, help_text="One Agenda of each extra slot may be taken besides the usual."
    )


class ChoicesSerializer(serializers.Serializer[Any]):
    agendas = OfferedAgendaSerializer(many=True)
    blessings = OfferedBlessingSerializer(many=True)
    agendas_allowed = serializers.IntegerField()


class SideDetailSerializer(serializers.Serializer[Any]):
    side = armies.SideSerializer()
    crusade_points = serializers.IntegerField(source="odds.own")
    opponent_crusade_points = serializers.IntegerField(source="odds.opponent", allow_null=True)
    blessings_allowed = serializers.IntegerField(source="odds.blessings")
    choices = ChoicesSerializer(
        allow_null=True,
        help_text="From its muster until its report, unless its Agendas are secret.",
    )
    unmatched = serializers.ListField(child=serializers.CharField(), required=False)
    warnings = ProblemSerializer(many=True)


class MusterSerializer(serializers.Serializer[Any]):
    units = serializers.ListField(child=armies.FieldedUnitSerializer(), max_length=MAX_UNITS)
    warlord = inputs.card_id()
    detachment = fields.optional_name()
    detachment_points = inputs.detachment_points()


class OrdersSerializer(serializers.Serializer[Any]):
    agendas = serializers.ListField(child=fields.name(), max_length=20)
    blessings = inputs.names()
    opponent_crusade_points = inputs.crusade_points()


class OutOfActionRollSerializer(serializers.Serializer[Any]):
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


class NarrativeSerializer(serializers.Serializer[Any]):
    story = serializers.CharField(max_length=PROSE_LENGTH, allow_blank=True)
    version = fields.version()


class DisputeSerializer(serializers.Serializer[Any]):
    note = fields.reason(required=False, allow_blank=True)


class SideViewSet(ViewSet[BattleSide]):
    serializer_class = SideDetailSerializer

    def get_queryset(self) -> QuerySet[BattleSide]:
        sides = BattleSide.objects.filter(battle__campaign__in=self.actor.campaigns, void=False)
        return sides.select_related("battle__campaign", "force")

    def retrieve(self, request: Request, pk: UUID) -> Response:
        """The side, who is the Underdog, and the army limits that its muster breaks."""
        return self.respond(self._side_detail())

    @extend_schema(request=NarrativeSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def story(self, request: Request, pk: UUID) -> Response:
        """Write this side’s account of the battle."""
        side = self.get_object()
        body = self.validated_body(NarrativeSerializer)
        reports.save_narrative(
            actor=self.actor, side=side, narrative=body["story"], version=body.get("version")
        )
        return self.respond(self._side_detail())

    @extend_schema(request=MusterSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def muster(self, request: Request, pk: UUID) -> Response:
        side = self.get_object()
        body = self.validated_body(MusterSerializer)
        units = [facts.Fielded(**unit) for unit in body.pop("units")]
        musters.set_muster(actor=self.actor, side=side, units=units, **body)
        return self.respond(self._side_detail())

    @extend_schema(request=ArmyListSerializer)
    @action(detail=True, methods=["put"], url_path="muster/list", parser_classes=UPLOAD_PARSERS)
    @write(prepare=read_army_list)
    def muster_list(self, request: Request, pk: UUID, row: BattleSide, roster: Roster) -> Response:
        """Muster the cards that an army list’s units match."""
        unmatched = musters.muster_from_list(actor=self.actor, side=row, roster=roster)
        return self.respond(self._side_detail() | {"unmatched": unmatched})

    @extend_schema(request=OrdersSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def orders(self, request: Request, pk: UUID) -> Response:
        """Choose Agendas, which stay secret until both sides have, and any Blessings."""
        side = self.get_object()
        body = self.validated_body(OrdersSerializer)
        give_orders(actor=self.actor, side=side, **body)
        return self.respond(self._side_detail())

    @extend_schema(responses=ReadingSerializer)
    @action(detail=True)
    def tallies(self, request: Request, pk: UUID) -> Response:
        """What has been counted at the table, which fills in the report’s page."""
        side = self.get_object()
        sheet = tally_sheets.of_side(self.role_in(side.battle.campaign), side)
        return self._respond_with_tallies(sheet)

    @extend_schema(request=TapsSerializer, responses=ReadingSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def taps(self, request: Request, pk: UUID) -> Response:
        side = self.get_object()
        taps = self.validated_body(TapsSerializer)["taps"]
        sheet = tally_sheets.tap(actor=self.actor, side=side, sent=taps)
        return self._respond_with_tallies(sheet)

    @extend_schema(request=OutOfActionRollSerializer, responses=OutOfActionRollSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def rolls(self, request: Request, pk: UUID) -> Response:
        """Roll a unit’s Out of Action test ahead of the report. The roll stands."""
        side = self.get_object()
        card_id = self.validated_body(OutOfActionRollSerializer)["card"]
        roll = reports.roll_test(actor=self.actor, side=side, card_id=card_id)
        return self.respond({"card": card_id, "roll": roll}, OutOfActionRollSerializer)

    @extend_schema(request=ReportSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(BattleSerializer, created=True)
    def report(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Report this side’s half. A result other than the opponent’s disputes it."""
        side = self.get_object()
        body, options = self.body_and_options(ReportSerializer, options)
        report = reports.Report(**body)
        return reports.submit(actor=self.actor, side=side, report=report, options=options)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    @ledger_write(BattleSerializer)
    def confirm(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Agree with the result that the opponent reported."""
        side = self.get_object()
        return results.answer(actor=self.actor, side=side, agrees=True, options=options)

    @extend_schema(request=DisputeSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(BattleSerializer)
    def dispute(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Disagree with the result that the opponent reported."""
        side = self.get_object()
        body = self.validated_body(DisputeSerializer)
        return results.answer(actor=self.actor, side=side, agrees=False, options=options, **body)

    def _side_detail(self) -> dict[str, Any]:
        """Reads the side again, so that the answer to a write shows what was written."""
        side = self.get_object()
        is_secret = Secrecy(self.actor.role_in(side.battle.campaign)).hides(side)
        return {
            "side": side,
            "odds": odds_for(side),
            "choices": None if is_secret else choices_of(side),
            "warnings": musters.warnings(side),
        }

    def _respond_with_tallies(self, sheet: tally_sheets.TallySheet) -> Response:
        url = reverse("table", args=[sheet.side.pk])
        tallies = {"reading": sheet.reading, "offered": sheet.offered, "url": url}
        return self.respond(tallies, ReadingSerializer)

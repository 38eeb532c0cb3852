"""A spreadsheet in a request, and what it would do or did."""

from typing import Any

from rest_framework import serializers

from crusade.api.cards import CardSerializer
from crusade.services.imports import Imported
from crusade.services.spreadsheets import columns
from crusade.services.spreadsheets.reports import Report
from warledger import spreadsheets
from warledger.core.facts import Refused
from warledger.web.api import fields
from warledger.web.api.army_lists import ArmyListSerializer
from warledger.web.api.serializers import OverrideSerializer, WriteResultSerializer


class SpreadsheetSerializer(ArmyListSerializer, OverrideSerializer):
    """A CSV or XLSX. With an `override`, its totals stand where they disagree with the rules."""


class ArrivalSerializer(serializers.Serializer[Any]):
    """A force as the spreadsheet leaves it."""

    id = serializers.UUIDField(source="force.pk")
    name = serializers.CharField(source="force.name")
    is_new = serializers.BooleanField()
    player = serializers.CharField(source="force.seat.name")
    seat_is_new = serializers.BooleanField()
    faction = serializers.CharField(source="force.faction", allow_blank=True)
    requisition_points = serializers.IntegerField(source="force.requisition_points")
    supply_limit = serializers.IntegerField(source="force.supply_limit")
    supply_used = serializers.IntegerField(source="force.supply_used")
    wins = serializers.IntegerField(source="force.wins")
    draws = serializers.IntegerField(source="force.draws")
    losses = serializers.IntegerField(source="force.losses")
    score = serializers.IntegerField(source="force.campaign_points")
    counters = serializers.DictField(source="force.counters", child=serializers.IntegerField())


class SpreadsheetReportSerializer(WriteResultSerializer):
    errors = fields.strings()  # type: ignore[assignment]
    differences = fields.strings()
    notes = fields.strings()
    forces = ArrivalSerializer(many=True)
    cards = CardSerializer(many=True)


def table_from(body: dict[str, Any]) -> spreadsheets.Table:
    source = body["source"]
    if isinstance(source, str):
        source = source.encode()
    try:
        return columns.read_table(source)
    except spreadsheets.SpreadsheetError as error:
        raise Refused.outright("unreadable-sheet", str(error)) from error


def table_if_any(body: dict[str, Any]) -> spreadsheets.Table | None:
    """None if the upload is no spreadsheet."""
    try:
        return table_from(body)
    except Refused as refusal:
        if isinstance(refusal.__cause__, spreadsheets.NotATable):
            return None
        raise


def as_imported(report: Report) -> Imported:
    """The answer for a force's own spreadsheet, in the shape of that for an army list."""
    return Imported(
        cards=report.cards,
        unread=[*report.errors, *report.differences, *report.notes],
        waiting=report.waiting,
        differences=report.differences,
        receipt=report.lines,
    )

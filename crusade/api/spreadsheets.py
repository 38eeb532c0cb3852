"""A spreadsheet in a request, and what it would do or did."""

from typing import Any

from rest_framework import serializers

from crusade.api.cards import CardSerializer
from crusade.services.imports import Imported
from crusade.services.spreadsheets import columns
from crusade.services.spreadsheets.uploads import Report
from warledger import spreadsheets
from warledger.core.facts import Refused
from warledger.web.api import fields
from warledger.web.api.army_lists import ArmyListSerializer
from warledger.web.api.serializers import OverrideSerializer, WriteResultSerializer


class SheetSerializer(ArmyListSerializer, OverrideSerializer):
    """A CSV or XLSX. An `override` lets paper win where it disagrees with the rules."""


class ArrivalSerializer(serializers.Serializer[Any]):
    """A force as the sheet leaves it."""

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
    score = serializers.IntegerField(source="force.score")
    counters = serializers.DictField(source="force.counters", child=serializers.IntegerField())


class MovedInSerializer(WriteResultSerializer):
    errors = fields.strings()  # type: ignore[assignment]
    differences = fields.strings()
    notes = fields.strings()
    forces = ArrivalSerializer(many=True, source="arrivals")
    cards = CardSerializer(many=True)


def table_from(data: dict[str, Any]) -> spreadsheets.Table:
    source = data["source"]
    try:
        return columns.read_table(source.encode() if isinstance(source, str) else source)
    except spreadsheets.SpreadsheetError as error:
        raise Refused.outright("unreadable-sheet", str(error)) from error


def table_if_any(data: dict[str, Any]) -> spreadsheets.Table | None:
    """Ask this first: read as an army list, a sheet's rows could be mistaken for units."""
    try:
        return table_from(data)
    except Refused as refusal:
        if isinstance(refusal.__cause__, spreadsheets.NotATable):
            return None
        raise


def as_imported(report: Report) -> Imported:
    """A force's own sheet, answered as its army list would be."""
    return Imported(
        cards=report.cards,
        unread=[*report.errors, *report.differences, *report.notes],
        waiting=report.waiting,
        differences=report.differences,
        receipt=report.lines,
    )

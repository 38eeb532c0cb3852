from typing import Any

from rest_framework import serializers

from crusade import limits
from crusade.api import inputs
from crusade.api.cards import CardSerializer
from crusade.services.imports import Choice
from warledger.campaigns.api import fields
from warledger.facts import Refused
from warledger.rosters import MAX_BYTES, MAX_UNITS, Roster, RosterError, read_roster


class ListSerializer(fields.Plain):
    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError("Send the army list as either `text` or `file`.")
        return attrs


class AnswerSerializer(fields.Plain):
    """What the preview asks about one unit."""

    index = fields.number(0, MAX_UNITS, required=True)
    name = fields.optional_name()
    keywords = inputs.names()
    enhancement_points = fields.number(0, limits.POINTS)
    buy_enhancement = serializers.BooleanField(required=False)


class ImportSerializer(ListSerializer, fields.LedgerWriteSerializer):
    units = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        max_length=MAX_UNITS,
        help_text="The indexes of the units to add, from 0. All of them when left out.",
    )
    answers = serializers.ListField(child=AnswerSerializer(), required=False, max_length=MAX_UNITS)


class EnhancementSerializer(fields.Plain):
    name = serializers.CharField()
    points = serializers.IntegerField(allow_null=True)


class LeftOffSerializer(EnhancementSerializer):
    card = serializers.UUIDField(source="card.pk")


class ImportedSerializer(fields.OutcomeSerializer):
    cards = CardSerializer(many=True)
    unread = serializers.ListField(child=serializers.CharField())
    enhancements_left_off = LeftOffSerializer(many=True)


class ListedUnitSerializer(fields.Plain):
    name = serializers.CharField()
    datasheet = serializers.CharField(source="datasheet.name", allow_null=True)
    points = serializers.IntegerField()
    models = serializers.IntegerField()
    warlord = serializers.BooleanField()
    enhancement = EnhancementSerializer(allow_null=True)
    keywords, weapons, wargear = inputs.names(), inputs.names(), inputs.names()


class RosterSerializer(fields.Plain):
    faction = serializers.CharField(allow_blank=True)
    detachments = inputs.names()
    points = serializers.IntegerField(allow_null=True)
    units = ListedUnitSerializer(many=True)
    unread = serializers.ListField(child=serializers.CharField())


def roster_from(data: dict[str, Any]) -> Roster:
    try:
        return read_roster(data["file"].read(MAX_BYTES + 1) if "file" in data else data["text"])
    except RosterError as error:
        raise Refused.outright("unreadable-list", str(error)) from error


def choices_from(roster: Roster, data: dict[str, Any]) -> list[Choice]:
    answers = {answer["index"]: answer for answer in data.get("answers", ())}
    indexes = data.get("units", range(len(roster.units)))
    return [Choice(**answers.get(index, {"index": index})) for index in indexes]

"""Taps on a score sheet or tally sheet, and what the sheet then shows."""

from typing import Any
from uuid import uuid4

from rest_framework import serializers

from warledger.core.readings import MOST_AT_ONCE
from warledger.core.taps import Tap
from warledger.web.api import fields


class TapSerializer(serializers.Serializer[Any]):
    id = serializers.SlugField(
        max_length=40, required=False, help_text="Make one up: a repeat of it has no effect."
    )
    cell = serializers.CharField(max_length=400)
    op = serializers.ChoiceField(["add", "set"], default="set")
    value = fields.number(-9999, 9999, default=1)

    def validate(self, attrs: dict[str, Any]) -> Tap:
        attrs.setdefault("id", uuid4().hex)
        return Tap(**attrs)


class TapsSerializer(serializers.Serializer[Any]):
    taps = serializers.ListField(child=TapSerializer(), min_length=1, max_length=MOST_AT_ONCE)


class CellSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    note = serializers.CharField()
    group = serializers.CharField()
    text = serializers.CharField(source="label")
    least = serializers.IntegerField()
    most = serializers.IntegerField()
    worth = serializers.IntegerField()


class ReadingSerializer(serializers.Serializer[Any]):
    revision = serializers.CharField(source="reading.revision")
    cells = serializers.DictField(
        source="reading.cells", child=serializers.IntegerField(), help_text="Those that are marked."
    )
    refused = serializers.DictField(
        source="reading.refused",
        child=serializers.CharField(),
        help_text="Why a tap had no effect, by its id. The others still count.",
    )
    offered = CellSerializer(many=True, help_text="The cells that can be tapped now.")
    page_url = fields.PageUrl(source="url")

"""An army list sent for a force: the choices that come with it, and what the import did."""

from dataclasses import dataclass
from typing import Any

from rest_framework import serializers

from crusade import limits
from crusade.api import inputs
from crusade.api.cards import CardSerializer
from crusade.api.spreadsheets import table_if_any
from crusade.models import OrderOfBattle
from crusade.services.imports import offers
from crusade.services.imports.listed_units import Choice
from warledger.rosters import MAX_UNITS, Roster
from warledger.spreadsheets import Table
from warledger.web.api import fields
from warledger.web.api.army_lists import ArmyListSerializer, roster_from
from warledger.web.api.serializers import OverrideSerializer, WriteResultSerializer
from warledger.web.api.views import ViewSet


class UnitAnswerSerializer(serializers.Serializer[Any]):
    """The answers to what the preview asks about one unit."""

    index = fields.number(0, MAX_UNITS, required=True)
    card = serializers.UUIDField(
        required=False, allow_null=True, help_text="The card that it is, or null for a new one."
    )
    accept = serializers.ListField(
        child=fields.name(),
        required=False,
        max_length=len(offers.KINDS),
        help_text="The `kind` of each offer to take up.",
    )
    name = fields.optional_name()
    datasheet = fields.name(
        required=False, help_text="For a name that no datasheet has. The campaign remembers it."
    )
    keywords = inputs.names()
    points = fields.number(0, limits.POINTS, help_text="Its price without its Enhancement.")
    enhancement_points = fields.number(0, limits.POINTS)
    buy_enhancement = serializers.BooleanField(required=False)
    keep_record = serializers.BooleanField(
        required=False, help_text="Its XP and honours, from a Crusade export."
    )


class ImportSerializer(ArmyListSerializer, OverrideSerializer):
    units = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        max_length=MAX_UNITS,
        help_text="The indexes of the units to add, from 0. All of them when left out.",
    )
    answers = serializers.ListField(
        child=UnitAnswerSerializer(), required=False, max_length=MAX_UNITS
    )
    keep_standing = serializers.BooleanField(
        required=False,
        allow_null=True,
        default=None,
        help_text=(
            "A Crusade export’s RP, Supply Limit and wins. "
            "When left out, they are taken unless a unit of the list is already here."
        ),
    )


class EnhancementSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    points = serializers.IntegerField(allow_null=True)


class LeftOffEnhancementSerializer(EnhancementSerializer):
    card = serializers.UUIDField(source="card.pk")


class ChangeOfferSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    text = serializers.CharField()
    price = serializers.IntegerField()
    hindrance = serializers.CharField(allow_blank=True, help_text="Why it would be refused.")
    losses = fields.strings(help_text="The honours that would go.")
    waits = serializers.CharField(allow_blank=True, help_text="What would wait for the officer.")


class MatchedUnitSerializer(serializers.Serializer[Any]):
    index = serializers.IntegerField()
    card = serializers.UUIDField(source="card.pk")
    offers = ChangeOfferSerializer(many=True)
    taken = ChangeOfferSerializer(many=True)


class ImportedSerializer(WriteResultSerializer):
    cards = CardSerializer(many=True)
    matched = MatchedUnitSerializer(many=True)
    unread = fields.strings()
    enhancements_left_off = LeftOffEnhancementSerializer(many=True)
    declared_points = serializers.IntegerField(allow_null=True)
    listed_points = serializers.IntegerField(allow_null=True)
    waiting = fields.strings(help_text="What counts only once the officer approves it.")
    differences = fields.strings(help_text="Where the list and the rules disagree.")
    receipt = fields.strings(help_text="All that was done.")


class ListedUnitSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    custom_name = serializers.CharField(allow_blank=True)
    notes = serializers.CharField(allow_blank=True)
    datasheet = serializers.CharField(source="datasheet.name", allow_null=True)
    points = serializers.IntegerField()
    models = serializers.IntegerField()
    warlord = serializers.BooleanField()
    enhancement = EnhancementSerializer(allow_null=True)
    keywords = inputs.names()
    weapons = inputs.names()
    wargear = inputs.names()
    benched = serializers.BooleanField(help_text="Outside the list’s Crusade Army.")


class RosterSerializer(serializers.Serializer[Any]):
    faction = serializers.CharField(allow_blank=True)
    detachments = inputs.names()
    points = serializers.IntegerField(allow_null=True)
    units = ListedUnitSerializer(many=True)
    unread = fields.strings()


@dataclass(frozen=True)
class Upload:
    force: OrderOfBattle
    body: dict[str, Any]
    content: Roster | Table


def read_upload(view: ViewSet[OrderOfBattle]) -> dict[str, Any]:
    """A `prepare` function. It hands the action an `upload`."""
    force = view.get_object()
    body = view.validated_body(ImportSerializer)
    # A spreadsheet is tried first, because the list readers could take its rows for units.
    content = table_if_any(body) or roster_from(body)
    return {"upload": Upload(force, body, content)}


def choices_from(roster: Roster, body: dict[str, Any]) -> list[Choice]:
    answers = {answer["index"]: answer for answer in body.get("answers", ())}
    indexes = body.get("units", range(len(roster.units)))
    return [Choice(**answers.get(index, {"index": index})) for index in indexes]

from typing import Any

from rest_framework import serializers

from crusade import limits
from crusade.api import inputs
from crusade.api.cards import CardSerializer
from crusade.services.imports import offers
from crusade.services.imports.listed_units import Choice
from warledger.rosters import MAX_UNITS, Roster
from warledger.web.api import fields
from warledger.web.api.army_lists import ArmyListSerializer
from warledger.web.api.serializers import OverrideSerializer, WriteResultSerializer


class AnswerSerializer(serializers.Serializer[Any]):
    """What the preview asks about one unit."""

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
    answers = serializers.ListField(child=AnswerSerializer(), required=False, max_length=MAX_UNITS)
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


class LeftOffSerializer(EnhancementSerializer):
    card = serializers.UUIDField(source="card.pk")


def sentences(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class ChangeOfferSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    text = serializers.CharField()
    price = serializers.IntegerField()
    hindrance = serializers.CharField(allow_blank=True, help_text="Why it would be refused.")
    losses = sentences(help_text="The honours that would go.")
    waits = serializers.CharField(allow_blank=True, help_text="What would wait for the officer.")


class MatchedSerializer(serializers.Serializer[Any]):
    index = serializers.IntegerField()
    card = serializers.UUIDField(source="card.pk")
    offers = ChangeOfferSerializer(many=True)
    taken = ChangeOfferSerializer(many=True)


class ImportedSerializer(WriteResultSerializer):
    cards = CardSerializer(many=True)
    matched = MatchedSerializer(many=True)
    unread = sentences()
    enhancements_left_off = LeftOffSerializer(many=True)
    declared_points = serializers.IntegerField(allow_null=True)
    listed_points = serializers.IntegerField(allow_null=True)
    waiting = sentences(help_text="What counts only once the officer approves it.")
    differences = sentences(help_text="Where the list and the rules disagree.")
    receipt = sentences(help_text="All that was done.")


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
    unread = sentences()


def choices_from(roster: Roster, data: dict[str, Any]) -> list[Choice]:
    answers = {answer["index"]: answer for answer in data.get("answers", ())}
    indexes = data.get("units", range(len(roster.units)))
    return [Choice(**answers.get(index, {"index": index})) for index in indexes]

"""The lines that explain a total, and the flags on them, for a card, a force or a side."""

from typing import Any

from rest_framework import serializers

from crusade.services.secrecy import Secrecy
from warledger.models import Campaign
from warledger.web.api.serializers import ProblemSerializer


class LineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    total = serializers.CharField(allow_null=True, help_text="The field that `amount` adds to.")
    amount = serializers.IntegerField()
    counter = serializers.CharField(required=False)
    counter_id = serializers.CharField(required=False)
    fact = serializers.UUIDField()


class OccasionSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    battle = serializers.UUIDField(allow_null=True)
    lines = LineSerializer(many=True)


class FlagSerializer(ProblemSerializer):
    fact = serializers.UUIDField()
    battle = serializers.UUIDField(allow_null=True)
    card = serializers.UUIDField(allow_null=True)
    occasion = serializers.CharField()


def secrecy_in(context: Any, campaign: Campaign) -> Secrecy:
    """What the reader may not see. The context caches it, so a list asks once for each campaign."""
    by_campaign: dict[Campaign, Secrecy] = context.setdefault("secrecy", {})
    if campaign not in by_campaign:
        by_campaign[campaign] = Secrecy(context["view"].role_in(campaign))
    return by_campaign[campaign]

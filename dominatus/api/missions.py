from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus.engine import battles
from dominatus.engine.cards import ALLIANCES, DISPOSITIONS, deck
from warledger.campaigns.api import fields
from warledger.campaigns.api.base import OpenViewSet


class PairingSerializer(fields.Plain):
    disposition = serializers.ChoiceField(list(DISPOSITIONS))
    opponent_disposition = serializers.ChoiceField(list(DISPOSITIONS))
    alliance = serializers.ChoiceField(ALLIANCES, required=False)
    phase = fields.number(1, len(deck().numbers.phases))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("alliance" in attrs) != ("phase" in attrs):
            raise serializers.ValidationError("For an Agenda, give both `alliance` and `phase`.")
        return attrs


class PrimarySerializer(fields.Plain):
    primary = serializers.CharField()
    agenda = serializers.CharField(required=False)
    page_url = fields.PageUrl(source="url")


class MissionViewSet(OpenViewSet):
    @extend_schema(parameters=[PairingSerializer], responses=PrimarySerializer)
    @action(detail=False)
    def primary(self, request: Request) -> Response:
        asked = self.query(PairingSerializer)
        dispositions = asked["disposition"], asked["opponent_disposition"]
        found = {"primary": battles.primary_for(*dispositions).slug, "url": reverse("library")}
        if "alliance" in asked:
            found["agenda"] = battles.agenda_for(
                *dispositions, asked["alliance"], asked["phase"]
            ).slug
        return self.show(found, PrimarySerializer)

    @extend_schema(responses=dict)
    @action(detail=False)
    def cards(self, request: Request) -> Response:
        """Every Dominatus and Chapter Approved card."""
        return Response(deck().model_dump(mode="json"))

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import choices, limits
from dominatus.api.missions import GivenSerializer, SetupSerializer, WishSerializer
from dominatus.services import one_offs
from warledger.web.api import fields
from warledger.web.api.base import OpenViewSet
from warledger.web.api.taps import ReadingSerializer, TapsSerializer
from warledger.web.throttles import Allowance


class TallySerializer(serializers.Serializer[Any]):
    scored = serializers.IntegerField()
    earned = serializers.IntegerField(help_text="Before any cap.")


class ScoreSerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField()
    primary = serializers.IntegerField()
    secondary = serializers.IntegerField()
    battle_ready = serializers.IntegerField()
    other = serializers.IntegerField()
    cp = serializers.IntegerField()
    agenda_achieved = serializers.IntegerField()
    by_vp = serializers.BooleanField(help_text="Whether the Agenda’s VP condition is met.")
    primary_by_round = serializers.DictField(child=TallySerializer())
    secondary_by_round = serializers.DictField(child=TallySerializer())


class ScoreSheetSerializer(ReadingSerializer):
    id = serializers.UUIDField(source="row.pk")
    expires = serializers.DateTimeField(source="row.expires", allow_null=True)
    mission = SetupSerializer(source="setup")
    scores = ScoreSerializer(many=True)
    verdict = serializers.CharField()
    contested = serializers.BooleanField(
        source="row.contested", help_text="Taps since the result was filed give another winner."
    )


class OneOffUpgradesSerializer(serializers.Serializer[Any]):
    side = fields.number(0, 1, required=True)
    upgrades = serializers.ListField(child=GivenSerializer(), max_length=limits.CARDS)


class OneOffViewSet(OpenViewSet):
    """A game outside any campaign. Whoever knows its id can score it, until it expires."""

    serializer_class = ScoreSheetSerializer
    lookup_url_kwarg = "token"

    @extend_schema(request=WishSerializer, responses={201: ScoreSheetSerializer})
    def create(self, request: Request) -> Response:
        asked = self.read(WishSerializer)
        Allowance("one-off-games").spend(request)
        return self.show(one_offs.begin(choices.wish_from(asked), asked["seed"]), created=True)

    def retrieve(self, request: Request, token: Any) -> Response:
        return self.show(one_offs.find(token))

    @extend_schema(request=TapsSerializer)
    @action(detail=True, methods=["post"])
    def taps(self, request: Request, token: Any) -> Response:
        return self.show(one_offs.tap(secret=token, sent=self.read(TapsSerializer)["taps"]))

    @extend_schema(request=OneOffUpgradesSerializer)
    @action(detail=True, methods=["put"])
    def upgrades(self, request: Request, token: Any) -> Response:
        return self.show(
            one_offs.give_upgrades(secret=token, **self.read(OneOffUpgradesSerializer))
        )

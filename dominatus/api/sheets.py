from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import limits, setup_options
from dominatus.api.missions import GivenUpgradeSerializer, SetupInputSerializer, SetupSerializer
from dominatus.services import one_offs
from warledger.web.api import fields
from warledger.web.api.taps import ReadingSerializer, TapsSerializer
from warledger.web.api.views import OpenViewSet
from warledger.web.api.writes import write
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
    page_url = fields.PageUrl(source="row.get_absolute_url")
    expires = serializers.DateTimeField(source="row.expires", allow_null=True)
    mission = SetupSerializer(source="setup")
    scores = ScoreSerializer(many=True)
    verdict = serializers.CharField()
    contested = serializers.BooleanField(
        source="row.contested", help_text="Taps since the result was filed give another winner."
    )


class OneOffUpgradesSerializer(serializers.Serializer[Any]):
    side = fields.number(0, 1, required=True)
    upgrades = serializers.ListField(child=GivenUpgradeSerializer(), max_length=limits.CARDS)


class OneOffViewSet(OpenViewSet):
    """A game outside any campaign. Whoever knows its id can score it, until it expires."""

    serializer_class = ScoreSheetSerializer
    lookup_url_kwarg = "token"

    @extend_schema(request=SetupInputSerializer, responses={201: ScoreSheetSerializer})
    @write()
    def create(self, request: Request) -> Response:
        body = self.validated_body(SetupInputSerializer)
        Allowance("one-off-games").spend(request)
        sheet = one_offs.begin(setup_options.setup_from(body), body["seed"])
        return self.respond(sheet, created=True)

    def retrieve(self, request: Request, token: UUID) -> Response:
        return self.respond(one_offs.find(token))

    @extend_schema(request=TapsSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def taps(self, request: Request, token: UUID) -> Response:
        taps = self.validated_body(TapsSerializer)["taps"]
        return self.respond(one_offs.tap(secret=token, sent=taps))

    @extend_schema(request=OneOffUpgradesSerializer)
    @action(detail=True, methods=["put"])
    @write()
    def upgrades(self, request: Request, token: UUID) -> Response:
        body = self.validated_body(OneOffUpgradesSerializer)
        return self.respond(one_offs.give_upgrades(secret=token, **body))

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import setup_options
from dominatus.engine import missions
from dominatus.engine.battlefields import mission_deck
from dominatus.engine.cards import ALLIANCES, DISPOSITIONS, deck
from dominatus.engine.missions import Setup
from dominatus.services import one_offs
from warledger.web.api import fields
from warledger.web.api.views import OpenViewSet
from warledger.web.api.writes import write


class PairingSerializer(serializers.Serializer[Any]):
    disposition = serializers.ChoiceField(list(DISPOSITIONS))
    opponent_disposition = serializers.ChoiceField(list(DISPOSITIONS))
    alliance = serializers.ChoiceField(ALLIANCES, required=False)
    phase = fields.number(1, len(deck().numbers.phases))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("alliance" in attrs) != ("phase" in attrs):
            raise serializers.ValidationError("For an Agenda, give both `alliance` and `phase`.")
        return attrs


class PrimarySerializer(serializers.Serializer[Any]):
    primary = serializers.CharField()
    agenda = serializers.CharField(required=False)
    page_url = fields.PageUrl(source="url")


class GivenUpgradeSerializer(serializers.Serializer[Any]):
    card = serializers.ChoiceField(list(deck().upgrade))
    unit = fields.name()
    keywords = serializers.ListField(
        child=fields.name(),
        required=False,
        max_length=50,
        help_text="Such as WARLORD or EPIC HERO.",
    )


class BattlefieldSerializer(serializers.Serializer[Any]):
    """What is left out is rolled, except that there is no Twist."""

    def get_fields(self) -> dict[str, Any]:
        return {
            part: serializers.ChoiceField(list(answers), required=False, allow_blank="" in answers)
            for part, answers in setup_options.BATTLEFIELD.items()
        }


class SetupInputSerializer(BattlefieldSerializer):
    """A mission to generate. The second player’s fields begin with `opponent_`."""

    def get_fields(self) -> dict[str, Any]:
        all_fields = super().get_fields() | {
            "seed": serializers.CharField(
                max_length=100, default="", help_text="The same seed gives the same rolls."
            ),
            "phase": fields.number(1, len(deck().numbers.phases)),
            "location": serializers.ChoiceField(
                list(setup_options.LOCATIONS), required=False, allow_blank=True
            ),
        }
        for prefix in setup_options.SIDES:
            all_fields[f"{prefix}name"] = fields.optional_name()
            for name, answers in setup_options.SIDE.items():
                all_fields[prefix + name] = serializers.ChoiceField(
                    list(answers), required=name == "disposition"
                )
        return all_fields


class SetupSideSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    alliance = serializers.CharField(allow_null=True)
    disposition = serializers.CharField(allow_null=True)
    upgrades = GivenUpgradeSerializer(many=True)


class SetupSerializer(serializers.Serializer[Any]):
    phase = serializers.IntegerField(allow_null=True)
    location = serializers.CharField()
    sides = SetupSideSerializer(many=True)
    missions = serializers.SerializerMethodField()
    twist = serializers.CharField(source="twist.id", allow_null=True)
    layout = serializers.CharField(source="battlefield.layout", allow_null=True)
    deployment = serializers.CharField(source="layout.deployment", allow_null=True)
    attacker = serializers.CharField(source="battlefield.attacker", allow_null=True)
    objectives = serializers.SerializerMethodField(help_text="In inches, across and down.")

    def get_missions(self, setup: Setup) -> list[str | None]:
        return [mission.id if mission else None for mission in setup.missions]

    def get_objectives(self, setup: Setup) -> list[dict[str, Any]]:
        if setup.layout is None:
            return []
        placed = mission_deck().placed(setup.layout.objectives)
        return [{"kind": kind, "x": x, "y": y} for kind, (x, y) in placed]


class MissionViewSet(OpenViewSet):
    @extend_schema(parameters=[PairingSerializer], responses=PrimarySerializer)
    @action(detail=False)
    def primary(self, request: Request) -> Response:
        """The Primary Mission for two Dispositions. With `alliance` and `phase`, the Agenda too."""
        query = self.validated_query(PairingSerializer)
        own = query["disposition"]
        opponent = query["opponent_disposition"]
        answer = {"primary": missions.primary_for(own, opponent).id, "url": reverse("missions")}
        if "alliance" in query:
            agenda = missions.agenda_for(own, opponent, query["alliance"], query["phase"])
            answer["agenda"] = agenda.id
        return self.respond(answer, PrimarySerializer)

    @extend_schema(request=SetupInputSerializer, responses=SetupSerializer)
    @action(detail=False, methods=["post"])
    @write()
    def generate(self, request: Request) -> Response:
        """A whole mission, not stored. `one-off-games/` plays it, from the same body and `seed`."""
        body = self.validated_body(SetupInputSerializer)
        setup = one_offs.generate(setup_options.setup_from(body), body["seed"])
        return self.respond(setup, SetupSerializer)

    @extend_schema(responses=dict)
    @action(detail=False)
    def cards(self, request: Request) -> Response:
        """Every Dominatus and Chapter Approved card."""
        return Response(deck().model_dump(mode="json") | mission_deck().model_dump(mode="json"))

"""What a Crusade has come to: its standings and its chronicle."""

from typing import Any

from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from crusade.api.cards import CardSerializer
from crusade.services import chronicles, turning_points
from warledger.web.api import fields


class PositionSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    name = serializers.CharField()
    score = serializers.IntegerField()


class ForcePositionSerializer(PositionSerializer):
    force = serializers.UUIDField(source="id")
    team = serializers.CharField(allow_blank=True)
    colour = serializers.CharField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    territory_points = serializers.IntegerField(help_text="The part of `score` from territories.")
    over_time = serializers.ListField(
        child=serializers.IntegerField(), help_text="By `days`, without `territory_points`."
    )


class StandingsSerializer(serializers.Serializer[Any]):
    forces = ForcePositionSerializer(many=True)
    teams = PositionSerializer(many=True)
    days = serializers.ListField(child=serializers.DateField())


class ChronicleSideSerializer(serializers.Serializer[Any]):
    force = serializers.UUIDField(source="force_id", allow_null=True, help_text="Null for a guest.")
    name = serializers.CharField()
    result = serializers.CharField()
    story = serializers.CharField(allow_blank=True)


class TurningPointSerializer(serializers.Serializer[Any]):
    card = serializers.UUIDField(source="card.pk")
    unit = serializers.CharField(source="card.name")
    kind = serializers.CharField(help_text=f"One of {', '.join(turning_points.KINDS)}.")
    name = serializers.CharField(help_text="Of the rank, the scar or the honour.")


class StakeSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="territory.pk")
    name = serializers.CharField(source="territory.name")
    outcome = serializers.CharField(source="sentence", help_text="What became of it, in words.")


class ChronicleBattleSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="battle.pk")
    page_url = fields.PageUrl(source="battle.get_absolute_url")
    chapter = serializers.IntegerField(source="battle.chapter")
    played_on = serializers.DateField(source="battle.played_on")
    verdict = serializers.CharField(source="battle.verdict")
    sides = ChronicleSideSerializer(many=True, source="battle.armies")
    turning_points = TurningPointSerializer(many=True)
    territory = StakeSerializer(source="stake", allow_null=True)


class ChroniclePageSerializer(serializers.Serializer[Any]):
    page = fields.number(1, fields.LARGEST_INTEGER, default=1)


class ChronicleSerializer(serializers.Serializer[Any]):
    deadliest = CardSerializer(many=True)
    most_scarred = CardSerializer(many=True)
    fallen = CardSerializer(many=True, help_text="Paged with `results`.")
    fallen_count = serializers.IntegerField()
    count = serializers.IntegerField(source="battle_count")
    next = serializers.SerializerMethodField()
    previous = serializers.SerializerMethodField()
    results = ChronicleBattleSerializer(many=True, source="episodes", help_text="Oldest first.")

    def get_next(self, chronicle: chronicles.Chronicle) -> str | None:
        page = chronicle.page
        return self._page_url(page.number + 1) if page.has_next() else None

    def get_previous(self, chronicle: chronicles.Chronicle) -> str | None:
        page = chronicle.page
        return self._page_url(page.number - 1) if page.has_previous() else None

    def _page_url(self, number: int) -> str:
        return replace_query_param(self.context["request"].build_absolute_uri(), "page", number)

"""A battle's mission, and the score sheet that its sides share."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers

from crusade.engine.facts import RESULT_NAMES
from crusade.services.battles.score_sheets import BattleSheet
from warledger.web.api import fields
from warledger.web.api.taps import ReadingSerializer


class MissionChoiceSerializer(serializers.Serializer[Any]):
    mission = fields.optional_name()
    roll_mission = serializers.BooleanField(
        required=False, help_text="Have the app roll one from the campaign’s book. The roll stands."
    )


class ColumnScoreSerializer(serializers.Serializer[Any]):
    sides = serializers.ListField(child=serializers.UUIDField(), help_text="Allies share a score.")
    victory_points = serializers.IntegerField()
    result = serializers.ChoiceField(
        list(RESULT_NAMES), allow_null=True, help_text="Null while the verdict is a question."
    )


class BattleScoreSheetSerializer(ReadingSerializer):
    mission = serializers.CharField(help_text="Its slug.")
    scores = ColumnScoreSerializer(many=True, help_text="A cell’s name begins with its place here.")
    verdict = serializers.CharField()


def describe(sheet: BattleSheet) -> dict[str, Any]:
    reading = sheet.reading
    scores = [
        {"sides": [side.pk for side in team], **score._asdict()}
        for team, score in zip(sheet.battle.teams, sheet.scores, strict=True)
    ]
    return {
        "reading": reading,
        "offered": sheet.offered,
        "url": reverse("battle-score", args=[sheet.battle.pk]),
        "mission": sheet.briefing.mission.id,
        "scores": scores,
        "verdict": reading.figure("verdict"),
    }

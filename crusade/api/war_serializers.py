"""What the API says of a book's war, and what it takes. One shape serves every book."""

from typing import Any

from rest_framework import serializers

from crusade import limits
from crusade.engine.tables.base import MOST_PARTS
from crusade.engine.tables.wars import MOST_PHASES
from warledger.web.api import fields
from warledger.web.api.serializers import (
    CorrectableSerializer,
    OverrideSerializer,
    ProblemSerializer,
    ReasonSerializer,
    WriteResultSerializer,
)


class WarEntrySerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="id")
    name = serializers.CharField()
    effect = serializers.CharField(allow_blank=True)


class WarTableRowSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="label")
    cells = serializers.ListField(child=serializers.JSONField(), help_text="Numbers or words.")


class WarTableSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    columns = fields.strings(help_text="The first is the heading of the rows’ names.")
    rows = WarTableRowSerializer(many=True)
    secret_to = serializers.CharField(
        allow_blank=True, help_text="The alliance whose secret it is, until that is revealed."
    )


class WarScoreSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    effect = serializers.CharField(allow_blank=True)


class WarAllianceSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField(help_text="Its forces have this as their `team`.")
    scores = serializers.DictField(child=serializers.IntegerField())


class BookWarSerializer(WriteResultSerializer):
    """Shows a `WarSecrecy`, which is the war's row as one reader may see it."""

    book = serializers.CharField(source="war.book", allow_blank=True)
    name = serializers.CharField(source="war.name", allow_blank=True)
    phase = serializers.IntegerField(source="war.phase", help_text="0 until the war is begun.")
    phases = serializers.IntegerField(source="war.phases")
    battles = serializers.IntegerField(source="war.battles", help_text="In this phase.")
    battles_due = serializers.IntegerField(source="war.battles_due", allow_null=True)
    due_on = serializers.DateField(source="war.due_on", allow_null=True)
    verdict = serializers.CharField(source="war.verdict", allow_blank=True)
    has_secrets = serializers.BooleanField(source="war.has_secrets")
    scores = WarScoreSerializer(source="war.scores", many=True)
    alliances = WarAllianceSerializer(source="war.alliances", many=True)
    tables = WarTableSerializer(many=True)


class WarDecisionSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField(source="decision.name")
    question = serializers.CharField(source="decision.label")
    phase = serializers.IntegerField(source="decision.phase")
    alliance = serializers.CharField(source="decision.alliance")
    force = serializers.UUIDField(
        source="decision.force", allow_null=True, help_text="Null if it is the whole alliance’s."
    )
    side = serializers.UUIDField(source="decision.side", allow_null=True)
    secret = serializers.BooleanField(source="decision.secret")
    options = WarEntrySerializer(source="decision.options", many=True)
    is_made = serializers.BooleanField()
    answer = serializers.CharField(
        source="answer.id", allow_null=True, help_text="Null while it is open, or secret from you."
    )


class CountChoiceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="question.name")
    question = serializers.CharField(source="question.label")
    options = WarEntrySerializer(source="question.options", many=True)
    answer = serializers.CharField(source="answer.id", allow_null=True)


class WarScoreLineSerializer(serializers.Serializer[Any]):
    fact = serializers.UUIDField()
    amount = serializers.IntegerField()
    text = serializers.CharField()


class ScoreAccountSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="score.id")
    name = serializers.CharField(source="score.name")
    total = serializers.IntegerField()
    brought_forward = serializers.IntegerField()
    lines = WarScoreLineSerializer(many=True)


class AllianceAccountSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="alliance.id")
    name = serializers.CharField(source="alliance.name")
    scores = ScoreAccountSerializer(many=True, help_text="Without those that are secret from you.")


class WarPhaseSerializer(WriteResultSerializer):
    number = serializers.IntegerField(source="phase.number")
    begun_on = serializers.DateField(source="phase.begun_on")
    ended_on = serializers.DateField(allow_null=True)
    ending = serializers.UUIDField(
        source="phase.ending.id", allow_null=True, help_text="The fact to correct or void."
    )
    has_secrets = serializers.BooleanField()
    battles = serializers.ListField(source="phase.battle_ids", child=serializers.UUIDField())
    alliances = AllianceAccountSerializer(many=True)
    decisions = WarDecisionSerializer(many=True)
    tables = WarTableSerializer(many=True)
    count = fields.strings(source="phase.count", help_text="How it was counted, in sentences.")
    choices = CountChoiceSerializer(source="phase.choices", many=True)
    verdict = serializers.CharField(allow_blank=True)


class PhaseCountSerializer(serializers.Serializer[Any]):
    phase = WarPhaseSerializer()
    objections = ProblemSerializer(many=True, help_text="Reasons to wait. `override` lifts them.")


class BattleWorthSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    up_to = serializers.IntegerField()
    win = serializers.IntegerField()
    draw = serializers.IntegerField()
    loss = serializers.IntegerField()


class WarRulesSerializer(serializers.Serializer[Any]):
    book = serializers.CharField(source="id")
    name = serializers.CharField()
    rules = WarEntrySerializer(source="told", many=True)
    readings = fields.strings()
    fewest_alliances = serializers.IntegerField()
    alliances = WarEntrySerializer(many=True)
    scores = WarEntrySerializer(many=True)
    sizes = BattleWorthSerializer(many=True)
    sites = WarEntrySerializer(many=True)
    goals = WarEntrySerializer(many=True)
    upgrades = WarEntrySerializer(many=True)


class WarMemberSerializer(serializers.Serializer[Any]):
    force = serializers.UUIDField()
    alliance = fields.name(allow_blank=True)


class DeclarationSerializer(OverrideSerializer):
    alliances = serializers.ListField(
        child=fields.name(), required=False, max_length=MOST_PARTS, help_text="By default, all."
    )
    members = serializers.ListField(
        child=WarMemberSerializer(),
        default=list,
        max_length=limits.COUNT,
        help_text="Any other force keeps its `team`.",
    )
    weeks_a_phase = fields.number(1, limits.WEEKS_A_PHASE)
    battles_a_phase = fields.number(1, limits.COUNT)


class WarChoiceSerializer(serializers.Serializer[Any]):
    decision = serializers.UUIDField()
    option = fields.name()


class WarChoicesSerializer(OverrideSerializer):
    choices = serializers.ListField(
        child=WarChoiceSerializer(), min_length=1, max_length=limits.COUNT
    )
    reason = fields.reason(required=False, help_text="From an officer who changes one, or is late.")


class CountRequestSerializer(serializers.Serializer[Any]):
    choices = serializers.DictField(
        child=fields.name(), required=False, help_text="An option, by each question’s `name`."
    )
    lots = serializers.ListField(
        child=fields.name(),
        required=False,
        max_length=MOST_PARTS,
        help_text="The alliances in the order of a roll-off. By default the app draws lots.",
    )
    corrects = serializers.UUIDField(required=False, help_text="The `ending` of a phase.")


class WarEndingSerializer(CountRequestSerializer, CorrectableSerializer):
    pass


class ScoreAdjustmentSerializer(ReasonSerializer):
    alliance = fields.name()
    score = fields.name()
    amount = fields.number(-limits.COUNTER, limits.COUNTER, required=True)
    phase = fields.number(1, MOST_PHASES, help_text="By default, the latest.")

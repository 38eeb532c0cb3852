from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from dominatus import limits
from dominatus.api.games import GameSerializer
from dominatus.engine.cards import ALLIANCES
from dominatus.models import Phase, Round
from dominatus.services import endings, phases, rounds
from warledger.web.api import fields
from warledger.web.api.base import ViewSet
from warledger.web.api.serializers import (
    OverrideSerializer,
    ResourceSerializer,
    WriteResultSerializer,
)


class AllianceOutcomeSerializer(serializers.Serializer[Any]):
    alliance = serializers.CharField()
    narrative_points = serializers.IntegerField()
    text = serializers.CharField()
    revealed = serializers.BooleanField()


class PhaseSerializer(ResourceSerializer):
    ended = serializers.SerializerMethodField()
    control = serializers.SerializerMethodField()
    narrative_points = serializers.SerializerMethodField()
    outcomes = serializers.SerializerMethodField()

    class Meta:
        model = Phase
        fields = [
            *ResourceSerializer.Meta.fields, "campaign", "number", "location", "honours",
            "agenda_achieved", "leaders", "ended", "control", "ascendant", "narrative_points",
            "outcomes",
        ]  # fmt: skip

    def get_ended(self, phase: Phase) -> bool:
        return phase.ending is not None

    def get_control(self, phase: Phase) -> str | None:
        return phase.control or None

    def get_narrative_points(self, phase: Phase) -> dict[str, int]:
        return {one["alliance"]: one["narrative_points"] for one in self.get_outcomes(phase)}

    @extend_schema_field(AllianceOutcomeSerializer(many=True))
    def get_outcomes(self, phase: Phase) -> list[dict[str, Any]]:
        """Only the Warmaster sees those that have not been revealed."""
        return phase.outcomes(self.context["view"].role_in(phase.campaign).is_officer)


class ShareSerializer(serializers.Serializer[Any]):
    seat = serializers.UUIDField()
    name = serializers.CharField()
    alliance = serializers.CharField()
    took_part = serializers.BooleanField()
    gains = fields.strings()


class EndingSerializer(PhaseSerializer):
    shares = ShareSerializer(
        many=True, required=False, help_text="Who gains what, and who took no part."
    )

    class Meta(PhaseSerializer.Meta):
        fields = [*PhaseSerializer.Meta.fields, "shares"]

    def to_representation(self, ending: Any) -> dict[str, Any]:
        shares = ShareSerializer(ending.shares, many=True).data
        return super().to_representation(ending.phase) | {"shares": shares}


class RoundSerializer(WriteResultSerializer):
    id = serializers.UUIDField(source="round.pk")
    page_url = fields.PageUrl(source="round.get_absolute_url")
    phase = serializers.UUIDField(source="round.phase_id")
    number = serializers.IntegerField(source="round.number")
    games = GameSerializer(many=True)
    byes = serializers.ListField(child=serializers.UUIDField(), source="round.byes")


class NewRoundSerializer(OverrideSerializer):
    within_groups = serializers.BooleanField(required=False)


class TwoSeatsSerializer(OverrideSerializer):
    seats = serializers.ListField(child=serializers.UUIDField(), min_length=2, max_length=2)
    reason = fields.reason(required=False)


class EndSerializer(OverrideSerializer):
    control = serializers.ChoiceField(ALLIANCES, required=False, help_text="Settles a tie.")
    close_anyway = serializers.BooleanField(required=False, help_text="With games missing.")
    augury = serializers.DictField(
        child=fields.number(0, limits.CARDS),
        required=False,
        help_text="With physical cards: the Fixed cards drawn, by seat.",
    )
    reason = fields.reason(required=False, help_text="To count an ended phase again.")

    def validate_augury(self, augury: dict[str, int]) -> dict[Any, int]:
        return {serializers.UUIDField().to_internal_value(seat): n for seat, n in augury.items()}


class RevealSerializer(serializers.Serializer[Any]):
    alliances = serializers.ListField(
        child=serializers.ChoiceField(ALLIANCES), required=False, max_length=3
    )


class PhaseViewSet(mixins.RetrieveModelMixin, ViewSet[Phase]):
    serializer_class = PhaseSerializer
    ledger_actions = {"pair", "arrange", "end", "reveal"}

    def get_queryset(self) -> QuerySet[Phase]:
        return Phase.objects.filter(campaign__in=self.actor.campaigns, void=False).select_related(
            "campaign"
        )

    @extend_schema(request=NewRoundSerializer, responses={201: RoundSerializer})
    @action(detail=True, methods=["post"], url_path="rounds")
    def pair(self, request: Request, pk: Any) -> Response:
        phase = self.get_object()
        data = self.read(NewRoundSerializer)
        return self.show(
            rounds.pair(actor=self.actor, phase=phase, options=self.write_options, **data),
            RoundSerializer,
            created=True,
        )

    @extend_schema(request=TwoSeatsSerializer, responses={201: GameSerializer})
    @action(detail=True, methods=["post"], url_path="games")
    def arrange(self, request: Request, pk: Any) -> Response:
        """One game outside the rounds."""
        phase = self.get_object()
        (one, other) = self.read(TwoSeatsSerializer)["seats"]
        outcome = rounds.arrange(
            actor=self.actor, phase=phase, seats=(one, other), options=self.write_options
        )
        return self.show(outcome, GameSerializer, created=True)

    @extend_schema(request=EndSerializer, responses=EndingSerializer)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, pk: Any) -> Response:
        """A refusal names, as its `attr`, the field that settles it."""
        phase = self.get_object()
        data = self.read(EndSerializer)
        data.pop("reason", None)
        outcome = endings.end(actor=self.actor, phase=phase, options=self.write_options, **data)
        return self.show(outcome, EndingSerializer)

    @extend_schema(request=RevealSerializer)
    @action(detail=True, methods=["post"])
    def reveal(self, request: Request, pk: Any) -> Response:
        phase = self.get_object()
        data = self.read(RevealSerializer)
        return self.show(
            phases.reveal(actor=self.actor, phase=phase, options=self.write_options, **data)
        )


class RoundViewSet(ViewSet[Round]):
    serializer_class = RoundSerializer
    ledger_actions = {"swap"}

    def get_queryset(self) -> QuerySet[Round]:
        return Round.objects.filter(phase__campaign__in=self.actor.campaigns, void=False)

    def retrieve(self, request: Request, pk: Any) -> Response:
        found = self.get_object()
        games = found.games.filter(void=False).select_related("first", "second", "phase__campaign")
        return self.show(rounds.Paired(found, list(games.order_by("table"))))

    @extend_schema(request=TwoSeatsSerializer)
    @action(detail=True, methods=["post"])
    def swap(self, request: Request, pk: Any) -> Response:
        found = self.get_object()
        (one, other) = self.read(TwoSeatsSerializer)["seats"]
        return self.show(
            rounds.swap(
                actor=self.actor, round=found, seats=(one, other), options=self.write_options
            )
        )

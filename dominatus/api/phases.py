from typing import Any
from uuid import UUID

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
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.api import fields
from warledger.web.api.serializers import (
    OverrideSerializer,
    ResourceSerializer,
    WriteResultSerializer,
)
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write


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
        outcomes = self.get_outcomes(phase)
        return {outcome["alliance"]: outcome["narrative_points"] for outcome in outcomes}

    @extend_schema_field(AllianceOutcomeSerializer(many=True))
    def get_outcomes(self, phase: Phase) -> list[dict[str, Any]]:
        """Only the Warmaster sees those that have not been revealed."""
        role = self.context["view"].role_in(phase.campaign)
        return phase.outcomes(role.is_officer)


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
    not_checked_in = serializers.ListField(
        child=serializers.UUIDField(), help_text="As it is paired: whom `checked_in_only` left out."
    )


class NewRoundSerializer(OverrideSerializer):
    within_groups = serializers.BooleanField(required=False)
    checked_in_only = serializers.BooleanField(
        required=False, help_text="Leave out those who have not checked in today."
    )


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

    def validate_augury(self, augury: dict[str, int]) -> dict[UUID, int]:
        as_uuid = serializers.UUIDField().to_internal_value
        return {as_uuid(seat): cards for seat, cards in augury.items()}


class RevealSerializer(serializers.Serializer[Any]):
    alliances = serializers.ListField(
        child=serializers.ChoiceField(ALLIANCES), required=False, max_length=len(ALLIANCES)
    )


class PhaseViewSet(mixins.RetrieveModelMixin, ViewSet[Phase]):
    serializer_class = PhaseSerializer

    def get_queryset(self) -> QuerySet[Phase]:
        visible = Phase.objects.filter(campaign__in=self.actor.campaigns, void=False)
        return visible.select_related("campaign")

    @extend_schema(request=NewRoundSerializer)
    @action(detail=True, methods=["post"], url_path="rounds")
    @ledger_write(RoundSerializer, created=True)
    def pair(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Pair the players for the phase’s next round."""
        phase = self.get_object()
        body, options = self.body_and_options(NewRoundSerializer, options)
        return rounds.pair(actor=self.actor, phase=phase, options=options, **body)

    @extend_schema(request=TwoSeatsSerializer)
    @action(detail=True, methods=["post"], url_path="games")
    @ledger_write(GameSerializer, created=True)
    def arrange(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Arrange one game outside the rounds."""
        phase = self.get_object()
        body, options = self.body_and_options(TwoSeatsSerializer, options)
        seats = tuple(body["seats"])
        return rounds.arrange(actor=self.actor, phase=phase, seats=seats, options=options)

    @extend_schema(request=EndSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(EndingSerializer)
    def end(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """End the phase. A refusal names, as its `attr`, the field that settles it."""
        phase = self.get_object()
        body, options = self.body_and_options(EndSerializer, options)
        return endings.end(actor=self.actor, phase=phase, options=options, **body)

    @extend_schema(request=RevealSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(PhaseSerializer)
    def reveal(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Phase]:
        """Show some Alliances’ Outcomes to everyone, or with none named all that are left."""
        phase = self.get_object()
        body = self.validated_body(RevealSerializer)
        return phases.reveal(actor=self.actor, phase=phase, options=options, **body)


class RoundViewSet(ViewSet[Round]):
    serializer_class = RoundSerializer

    def get_queryset(self) -> QuerySet[Round]:
        return Round.objects.filter(phase__campaign__in=self.actor.campaigns, void=False)

    def retrieve(self, request: Request, pk: UUID) -> Response:
        row = self.get_object()
        games = row.games.filter(void=False).select_related("first", "second", "phase__campaign")
        return self.respond(rounds.PairedRound(row, list(games.with_factions().order_by("table"))))

    @extend_schema(request=TwoSeatsSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(RoundSerializer)
    def swap(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Swap two players in the round’s pairings."""
        row = self.get_object()
        body, options = self.body_and_options(TwoSeatsSerializer, options)
        seats = tuple(body["seats"])
        return rounds.swap(actor=self.actor, round=row, seats=seats, options=options)

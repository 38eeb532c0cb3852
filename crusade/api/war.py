"""A book's war: beginning it, its phases, its decisions and its scores."""

from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade.api.war_serializers import (
    BookWarSerializer,
    CountRequestSerializer,
    DeclarationSerializer,
    PhaseCountSerializer,
    ScoreAdjustmentSerializer,
    WarChoicesSerializer,
    WarDecisionSerializer,
    WarEndingSerializer,
    WarPhaseSerializer,
    WarRulesSerializer,
)
from crusade.models import War, war_of
from crusade.services.war import adjustments, decisions, declarations, phase_accounts, phases
from crusade.services.war.phase_accounts import PhaseAccount
from crusade.services.war.secrecy import WarSecrecy
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.api.serializers import OverrideSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write, write

PHASE = "war/phases/<int:number>"


class WarViewSet(ViewSet[Campaign]):
    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="crusade")

    @extend_schema(responses=BookWarSerializer)
    @action(detail=True)
    def war(self, request: Request, pk: UUID) -> Response:
        """The phase, the scores and the book’s tables."""
        campaign = self.get_object()
        row = war_of(campaign) or War()
        return self.respond(WarSecrecy(self.role_in(campaign), row), BookWarSerializer)

    @extend_schema(request=DeclarationSerializer)
    @war.mapping.post
    @ledger_write(BookWarSerializer, created=True)
    def declare(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[WarSecrecy]:
        """Begin the war of the campaign’s book."""
        campaign = self.get_object()
        body, options = self.body_and_options(DeclarationSerializer, options)
        body["members"] = {member["force"]: member["alliance"] for member in body["members"]}
        result = declarations.declare(actor=self.actor, campaign=campaign, options=options, **body)
        return self._as_seen(campaign, result)

    @extend_schema(responses=WarRulesSerializer)
    @action(detail=True, url_path="war/rules")
    def rules(self, request: Request, pk: UUID) -> Response:
        """The war’s rules in words, with the slugs of its alliances and scores."""
        return self.respond(declarations.require_rules(self.get_object()), WarRulesSerializer)

    @extend_schema(responses=WarDecisionSerializer(many=True))
    @action(detail=True, url_path="war/decisions")
    def open_decisions(self, request: Request, pk: UUID) -> Response:
        """The open decisions that you may make. A phase lists all of its own."""
        campaign = self.get_object()
        seen = [
            decisions.Seen(decisions.id_of(campaign, decision), decision, False, None)
            for decision in decisions.open_to(WarSecrecy.of(self.role_in(campaign)))
        ]
        return self.paginated_response(seen, WarDecisionSerializer)

    @extend_schema(request=WarChoicesSerializer)
    @open_decisions.mapping.post
    @ledger_write(BookWarSerializer)
    def decide(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[WarSecrecy]:
        """Make decisions. An officer can also change them, with a `reason`."""
        campaign = self.get_object()
        body, options = self.body_and_options(WarChoicesSerializer, options)
        choices = {choice["decision"]: choice["option"] for choice in body["choices"]}
        result = decisions.make(
            actor=self.actor, campaign=campaign, choices=choices, options=options
        )
        return self._as_seen(campaign, result)

    @extend_schema(request=ScoreAdjustmentSerializer)
    @action(detail=True, methods=["post"], url_path="war/adjustments")
    @ledger_write(BookWarSerializer, created=True)
    def adjust(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[WarSecrecy]:
        """Change an alliance’s score. A phase that has ended is counted again."""
        campaign = self.get_object()
        body, options = self.body_and_options(ScoreAdjustmentSerializer, options)
        result = adjustments.adjust(
            actor=self.actor, campaign=campaign, reason=options.reason, options=options, **body
        )
        return self._as_seen(campaign, result)

    @extend_schema(responses=WarPhaseSerializer)
    @action(detail=True, url_path=PHASE)
    def phase(self, request: Request, pk: UUID, number: int) -> Response:
        """Every score with its lines, the decisions, and the count once it has ended."""
        account = phase_accounts.read(self.role_in(self.get_object()), number)
        return self.respond(account, WarPhaseSerializer)

    @extend_schema(request=OverrideSerializer)
    @action(detail=True, methods=["post"], url_path=f"{PHASE}/reveal")
    @ledger_write(BookWarSerializer)
    def reveal(
        self, request: Request, pk: UUID, number: int, options: WriteOptions
    ) -> WriteResult[WarSecrecy]:
        """Show everyone the phase’s secrets. A dry run shows none."""
        campaign = self.get_object()
        _, options = self.body_and_options(OverrideSerializer, options)
        result = phases.reveal(actor=self.actor, campaign=campaign, phase=number, options=options)
        return self._as_seen(campaign, result)

    @extend_schema(request=CountRequestSerializer, responses=PhaseCountSerializer)
    @action(detail=True, methods=["post"], url_path=f"{PHASE}/count")
    @write()
    def count(self, request: Request, pk: UUID, number: int) -> Response:
        """How the phase would end, with the choices that it still needs. Nothing is stored."""
        campaign = self.get_object()
        body = self.validated_body(CountRequestSerializer)
        count = phases.count(actor=self.actor, campaign=campaign, phase=number, **body)
        answer = {"phase": self._account(campaign, count), "objections": count.objections}
        return self.respond(answer, PhaseCountSerializer)

    @extend_schema(request=WarEndingSerializer)
    @action(detail=True, methods=["post"], url_path=f"{PHASE}/end")
    @ledger_write(WarPhaseSerializer)
    def end(
        self, request: Request, pk: UUID, number: int, options: WriteOptions
    ) -> WriteResult[PhaseAccount]:
        """End the phase and begin the next, or with `corrects` change an ending’s choices."""
        campaign = self.get_object()
        body, options = self.body_and_options(WarEndingSerializer, options)
        result = phases.end(
            actor=self.actor, campaign=campaign, phase=number, options=options, **body
        )
        return result.map(lambda count: self._account(campaign, count))

    def _as_seen(self, campaign: Campaign, result: WriteResult[War]) -> WriteResult[WarSecrecy]:
        return result.map(lambda row: WarSecrecy(self.role_in(campaign), row))

    def _account(self, campaign: Campaign, count: phases.Count) -> PhaseAccount:
        return PhaseAccount(count.war, count.phase, WarSecrecy.of(self.role_in(campaign)))

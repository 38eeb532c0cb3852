from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns.services import correction_requests
from warledger.ledger import corrections
from warledger.ledger.games import game_of
from warledger.ledger.records import Record
from warledger.ledger.undo import undo
from warledger.models import Campaign, CorrectionRequest
from warledger.web.api import fields
from warledger.web.api.base import CampaignFilter, ViewSet

FACT = "facts/<uuid:fact>"


class OpenFlagSerializer(fields.ProblemSerializer):
    fact = serializers.UUIDField()
    where = serializers.CharField()
    may_choose_again = serializers.BooleanField()


class RulingSerializer(fields.ReasonSerializer):
    rule = fields.name(help_text="The flag’s rule.")


class RestoreSerializer(fields.ReasonSerializer):
    action = fields.number(
        1, fields.LARGEST, required=True, help_text="The `action` of the entry to go back to."
    )


class UndoSerializer(fields.LedgerWriteSerializer):
    action = fields.number(1, fields.LARGEST, help_text="Refuse unless this is your latest action.")


class PastActions(ViewSet[Campaign]):
    ledger_actions = {"void", "restore", "keep_flagged", "choose_again", "undo"}

    @extend_schema(responses=OpenFlagSerializer(many=True))
    @action(detail=True)
    def flags(self, request: Request, pk: Any) -> Response:
        """What does not fit the rules and has had no ruling."""
        campaign = self.get_object()
        return self.page(game_of(campaign).corrections.flags(campaign), OpenFlagSerializer)

    @extend_schema(request=fields.ReasonSerializer, responses=fields.OutcomeSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT}/void")
    def void(self, request: Request, pk: Any, fact: UUID) -> Response:
        record = Record.of(self.get_object(), fact)
        self.read(fields.ReasonSerializer)
        return self.show_outcome(
            corrections.void(actor=self.actor, record=record, options=self.write_options)
        )

    @extend_schema(request=RestoreSerializer, responses=fields.OutcomeSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT}/restore")
    def restore(self, request: Request, pk: Any, fact: UUID) -> Response:
        """Put a fact, or a whole battle, back as it stood after an earlier action."""
        record, back_to = Record.of(self.get_object(), fact), self.read(RestoreSerializer)["action"]
        return self.show_outcome(
            corrections.restore(
                actor=self.actor, record=record, action=back_to, options=self.write_options
            )
        )

    @extend_schema(request=RulingSerializer, responses=fields.OutcomeSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT}/keep")
    def keep_flagged(self, request: Request, pk: Any, fact: UUID) -> Response:
        """Rule that a flagged fact stands."""
        record, rule = Record.of(self.get_object(), fact), self.read(RulingSerializer)["rule"]
        return self.show_outcome(
            corrections.keep(actor=self.actor, record=record, rule=rule, options=self.write_options)
        )

    @extend_schema(request=RulingSerializer, responses=fields.OutcomeSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT}/choose-again")
    def choose_again(self, request: Request, pk: Any, fact: UUID) -> Response:
        """Take a flagged choice back, so that it waits for its player again."""
        record, rule = Record.of(self.get_object(), fact), self.read(RulingSerializer)["rule"]
        return self.show_outcome(
            corrections.choose_again(
                actor=self.actor, record=record, rule=rule, options=self.write_options
            )
        )

    @extend_schema(request=UndoSerializer, responses=fields.OutcomeSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: Any) -> Response:
        """Take back your own latest action, unless that would escape a roll."""
        campaign, data = self.get_object(), self.read(UndoSerializer)
        return self.show_outcome(
            undo(actor=self.actor, campaign=campaign, options=self.write_options, **data)
        )


class RequestSerializer(serializers.ModelSerializer[CorrectionRequest]):
    page_url = fields.PageUrl()

    class Meta:
        model = CorrectionRequest
        fields = ["id", "page_url", "campaign", "seat", "fact", "note", "closed", "answer"]


class NewRequestSerializer(fields.Plain):
    campaign = serializers.UUIDField()
    fact = serializers.UUIDField()
    note = fields.reason()


class ClosingSerializer(fields.Plain):
    answer = fields.reason(required=False, allow_blank=True)


class RequestViewSet(mixins.ListModelMixin, ViewSet[CorrectionRequest]):
    """Players’ requests for an officer to correct something."""

    serializer_class = RequestSerializer
    filterset_class = CampaignFilter

    def get_queryset(self) -> QuerySet[CorrectionRequest]:
        return CorrectionRequest.objects.filter(campaign__in=self.actor.seats.values("campaign"))

    @extend_schema(request=NewRequestSerializer, responses={201: RequestSerializer})
    def create(self, request: Request) -> Response:
        data = self.read(NewRequestSerializer)
        record = Record.of(
            get_object_or_404(self.actor.campaigns, pk=data["campaign"]), data["fact"]
        )
        return self.show(
            correction_requests.ask(actor=self.actor, record=record, note=data["note"]),
            created=True,
        )

    @extend_schema(request=ClosingSerializer)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, pk: Any) -> Response:
        asked, data = self.get_object(), self.read(ClosingSerializer)
        return self.show(correction_requests.close(actor=self.actor, request=asked, **data))

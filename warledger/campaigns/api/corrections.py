from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.ledger import corrections
from warledger.ledger.games import game_of
from warledger.ledger.records import Record
from warledger.ledger.undo import undo
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.api import fields
from warledger.web.api.serializers import (
    OverrideSerializer,
    ProblemSerializer,
    ReasonSerializer,
)
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write

FACT_PATH = "facts/<uuid:fact>"


class OpenFlagSerializer(ProblemSerializer):
    fact = serializers.UUIDField()
    where = serializers.CharField()
    may_choose_again = serializers.BooleanField()


class RulingSerializer(ReasonSerializer):
    rule = fields.name(help_text="The flag’s rule.")


class RestoreSerializer(ReasonSerializer):
    action = fields.number(
        1,
        fields.LARGEST_INTEGER,
        required=True,
        help_text="The `action` of the entry to go back to.",
    )


class UndoSerializer(OverrideSerializer):
    action = fields.number(
        1, fields.LARGEST_INTEGER, help_text="Refuse unless this is your latest action."
    )


# The actions under `campaigns/{id}/` that change the past. `CampaignViewSet` inherits them.
class CorrectionActions(ViewSet[Campaign]):
    @extend_schema(responses=OpenFlagSerializer(many=True))
    @action(detail=True)
    def flags(self, request: Request, pk: UUID) -> Response:
        """What does not fit the rules and has had no ruling."""
        campaign = self.get_object()
        flags = game_of(campaign).corrections.flags(campaign)
        return self.paginated_response(flags, OpenFlagSerializer)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT_PATH}/void")
    @ledger_write(None)
    def void(
        self, request: Request, pk: UUID, fact: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """Stop a fact, or a whole battle, from counting."""
        record = Record.of(self.get_object(), fact)
        _, options = self.body_and_options(ReasonSerializer, options)
        return corrections.void(actor=self.actor, record=record, options=options)

    @extend_schema(request=RestoreSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT_PATH}/restore")
    @ledger_write(None)
    def restore(
        self, request: Request, pk: UUID, fact: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """Put a fact, or a whole battle, back as it stood after an earlier action."""
        record = Record.of(self.get_object(), fact)
        body, options = self.body_and_options(RestoreSerializer, options)
        return corrections.restore(actor=self.actor, record=record, options=options, **body)

    @extend_schema(request=RulingSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT_PATH}/keep")
    @ledger_write(None)
    def keep_flagged(
        self, request: Request, pk: UUID, fact: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """Rule that a flagged fact stands."""
        record = Record.of(self.get_object(), fact)
        body, options = self.body_and_options(RulingSerializer, options)
        return corrections.keep(actor=self.actor, record=record, options=options, **body)

    @extend_schema(request=RulingSerializer)
    @action(detail=True, methods=["post"], url_path=f"{FACT_PATH}/choose-again")
    @ledger_write(None)
    def choose_again(
        self, request: Request, pk: UUID, fact: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """Take a flagged choice back, so that it waits for its player again."""
        record = Record.of(self.get_object(), fact)
        body, options = self.body_and_options(RulingSerializer, options)
        return corrections.choose_again(actor=self.actor, record=record, options=options, **body)

    @extend_schema(request=UndoSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(None)
    def undo(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Take back your own latest action, unless that would escape a roll."""
        campaign = self.get_object()
        body, options = self.body_and_options(UndoSerializer, options)
        return undo(actor=self.actor, campaign=campaign, options=options, **body)

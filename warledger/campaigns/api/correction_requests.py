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
from warledger.ledger.records import Record
from warledger.models import CorrectionRequest
from warledger.web.api import fields
from warledger.web.api.views import CampaignFilter, ViewSet
from warledger.web.api.writes import write


class CorrectionRequestSerializer(serializers.ModelSerializer[CorrectionRequest]):
    page_url = fields.PageUrl()

    class Meta:
        model = CorrectionRequest
        fields = ["id", "page_url", "campaign", "seat", "fact", "note", "closed", "answer"]


class NewCorrectionRequestSerializer(serializers.Serializer[Any]):
    campaign = serializers.UUIDField()
    fact = serializers.UUIDField()
    note = fields.reason()


class ClosingSerializer(serializers.Serializer[Any]):
    answer = fields.reason(required=False, allow_blank=True)


class CorrectionRequestViewSet(mixins.ListModelMixin, ViewSet[CorrectionRequest]):
    """Players’ requests for an officer to correct something."""

    serializer_class = CorrectionRequestSerializer
    filterset_class = CampaignFilter

    def get_queryset(self) -> QuerySet[CorrectionRequest]:
        return CorrectionRequest.objects.filter(campaign__in=self.actor.seats.values("campaign"))

    @extend_schema(
        request=NewCorrectionRequestSerializer, responses={201: CorrectionRequestSerializer}
    )
    @write()
    def create(self, request: Request) -> Response:
        body = self.validated_body(NewCorrectionRequestSerializer)
        campaign = get_object_or_404(self.actor.campaigns, pk=body["campaign"])
        record = Record.of(campaign, body["fact"])
        row = correction_requests.ask(actor=self.actor, record=record, note=body["note"])
        return self.respond(row, created=True)

    @extend_schema(request=ClosingSerializer)
    @action(detail=True, methods=["post"])
    @write()
    def close(self, request: Request, pk: UUID) -> Response:
        row = self.get_object()
        body = self.validated_body(ClosingSerializer)
        return self.respond(correction_requests.close(actor=self.actor, request=row, **body))

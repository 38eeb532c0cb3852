from uuid import UUID

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from dominatus.models import Draw
from dominatus.services import draws
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.api import fields
from warledger.web.api.serializers import OverrideSerializer, ResourceSerializer
from warledger.web.api.views import CampaignFilter, ViewSet
from warledger.web.api.writes import ledger_write


class DrawSerializer(ResourceSerializer):
    why = serializers.CharField(source="earned_by")
    offered = fields.strings()

    class Meta:
        model = Draw
        fields = [
            *ResourceSerializer.Meta.fields,
            "campaign",
            "seat",
            "kind",
            "why",
            "status",
            "count",
            "offered",
            "kept",
        ]


class KeepSerializer(OverrideSerializer):
    card = fields.name(help_text="One of `offered`.")
    reason = fields.reason(
        required=False, help_text="For the Warmaster: to change a card that was kept."
    )


class DrawFilter(CampaignFilter):
    seat = django_filters.UUIDFilter()
    open = django_filters.BooleanFilter(method="filter_open")

    def filter_open(self, rows: QuerySet[Draw], name: str, value: bool) -> QuerySet[Draw]:
        return rows.filter(status="open") if value else rows.exclude(status="open")


class DrawViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Draw]):
    """A player has one open draw at a time. Their next is dealt when it is settled."""

    serializer_class = DrawSerializer
    filterset_class = DrawFilter

    def get_queryset(self) -> QuerySet[Draw]:
        visible = Draw.objects.filter(campaign__in=self.actor.campaigns, void=False)
        return visible.order_by("position", "pk")

    @extend_schema(request=KeepSerializer)
    @action(detail=True, methods=["post"], url_path="keep")
    @ledger_write(DrawSerializer)
    def keep_card(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Draw]:
        """Settle the draw by keeping one of its cards."""
        draw = self.get_object()
        body, options = self.body_and_options(KeepSerializer, options)
        return draws.keep(actor=self.actor, draw=draw, options=options, **body)

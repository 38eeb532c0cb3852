from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from crusade.api.cards import CardDetailSerializer
from crusade.api.forces import ForceSerializer
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.services import hand_changes, honour_links
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.api import fields
from warledger.web.api.serializers import ReasonSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write


class SetTrackersSerializer(ReasonSerializer):
    counters = serializers.DictField(
        child=serializers.IntegerField(), default=dict, help_text="New values, by id."
    )
    trackers = serializers.DictField(
        child=serializers.JSONField(allow_null=True),
        default=dict,
        help_text="New values, by id, in the shape that they are read in. Null clears one.",
    )


class OwnHonourSerializer(ReasonSerializer):
    name = fields.name()
    effect = fields.reason(required=False, allow_blank=True)


class ForceByHandViewSet(ViewSet[OrderOfBattle]):
    serializer_class = ForceSerializer

    def get_queryset(self) -> QuerySet[OrderOfBattle]:
        visible = OrderOfBattle.objects.filter(campaign__in=self.actor.campaigns, void=False)
        return visible.select_related("campaign")

    @extend_schema(request=SetTrackersSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(ForceSerializer)
    def trackers(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Set the force’s counters and trackers by hand. Those left out stay as they are."""
        force = self.get_object()
        body, options = self.body_and_options(SetTrackersSerializer, options)
        return hand_changes.set_trackers(
            actor=self.actor, force=force, reason=options.reason, options=options, **body
        )


class CardByHandViewSet(ViewSet[CrusadeCard]):
    serializer_class = CardDetailSerializer

    def get_queryset(self) -> QuerySet[CrusadeCard]:
        visible = CrusadeCard.objects.filter(force__campaign__in=self.actor.campaigns, void=False)
        return visible.select_related("force__campaign")

    @extend_schema(request=SetTrackersSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(CardDetailSerializer)
    def trackers(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Set the unit’s counters and trackers by hand. Those left out stay as they are."""
        card = self.get_object()
        body, options = self.body_and_options(SetTrackersSerializer, options)
        return hand_changes.set_trackers(
            actor=self.actor,
            force=card.force,
            card=card,
            reason=options.reason,
            options=options,
            **body,
        )

    @extend_schema(request=OwnHonourSerializer)
    @action(detail=True, methods=["post"], url_path="own-honours")
    @ledger_write(CardDetailSerializer, created=True)
    def write_honour(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Give the unit an honour that the rules lack. It uses one of its `pending_honours`."""
        card = self.get_object()
        body, options = self.body_and_options(OwnHonourSerializer, options)
        return hand_changes.write_honour(
            actor=self.actor, card=card, reason=options.reason, options=options, **body
        )

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"], url_path="own-honours/<uuid:honour>/remove")
    @ledger_write(CardDetailSerializer)
    def take_off_honour(
        self, request: Request, pk: UUID, honour: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """Take off an honour that was written by hand."""
        card = self.get_object()
        _, options = self.body_and_options(ReasonSerializer, options)
        return hand_changes.take_off_honour(
            actor=self.actor, card=card, honour_id=honour, reason=options.reason, options=options
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="honours/<uuid:honour>/link")
    @ledger_write(CardDetailSerializer)
    def link_honour(
        self, request: Request, pk: UUID, honour: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """Link an honour that came in as text to the entry of that name in the force’s rules."""
        card = self.get_object()
        return honour_links.link(actor=self.actor, card=card, honour_id=honour, options=options)

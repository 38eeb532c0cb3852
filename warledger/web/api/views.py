"""The view sets that every endpoint builds on. `writes.py` has the decorators for their writes."""

from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar
from uuid import UUID

import django_filters
from django.db.models import Model
from rest_framework import serializers, status, viewsets
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.access import Actor, Role
from warledger.ledger.writes import WriteOptions
from warledger.models import Campaign, Seat
from warledger.web.api.lengths import require_within_limits
from warledger.web.api.tokens import refuse_read_only_token
from warledger.web.throttles import Allowance

Row = TypeVar("Row", bound=Model)
SerializerClass = type[serializers.BaseSerializer[Any]]


class CampaignFilter(django_filters.FilterSet):  # type: ignore[misc]
    campaign = django_filters.UUIDFilter()


class ViewSet(viewsets.GenericViewSet[Row]):
    lookup_value_converter = "uuid"

    @cached_property
    def actor(self) -> Actor:
        return Actor.of(self.request)

    @cached_property
    def _seats_by_campaign(self) -> dict[UUID, Seat]:
        return {seat.campaign_id: seat for seat in self.actor.seats}

    def role_in(self, campaign: Campaign) -> Role:
        """The actor's role in a campaign that they may read. One query serves a whole list."""
        return Role(campaign, self._seats_by_campaign.get(campaign.pk))

    def validated_body(self, serializer_class: SerializerClass) -> dict[str, Any]:
        serializer = serializer_class(data=self.request.data, context=self.get_serializer_context())
        require_within_limits(serializer, self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def validated_query(self, serializer_class: SerializerClass) -> dict[str, Any]:
        serializer = serializer_class(data=self.request.query_params.dict())
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def body_and_options(
        self, serializer_class: SerializerClass, options: WriteOptions
    ) -> tuple[dict[str, Any], WriteOptions]:
        """The validated body, with its `override`, `reason` and `corrects` moved to the options."""
        body = self.validated_body(serializer_class)
        options = replace(
            options,
            override=body.pop("override", ""),
            reason=body.pop("reason", ""),
            corrects=body.pop("corrects", None),
        )
        return body, options

    def serialize(self, row: Any, serializer_class: SerializerClass | None = None) -> Any:
        serializer_class = serializer_class or self.get_serializer_class()
        return serializer_class(row, context=self.get_serializer_context()).data

    def respond(
        self, row: Any, serializer_class: SerializerClass | None = None, *, created: bool = False
    ) -> Response:
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        return Response(self.serialize(row, serializer_class), code)

    def paginated_response(self, rows: Any, serializer_class: SerializerClass) -> Response:
        page = self.paginate_queryset(rows)
        serializer = serializer_class(page, many=True, context=self.get_serializer_context())
        return self.get_paginated_response(serializer.data)


class OpenViewSet(ViewSet[Any]):
    """Reference data and calculators, which need no token."""

    authentication_classes = ()
    permission_classes = ()
    filter_backends = ()
    pagination_class = None

    def check_permissions(self, request: Request) -> None:
        if request.method not in SAFE_METHODS:
            refuse_read_only_token(request)

    def check_throttles(self, request: Request) -> None:
        if request.method not in SAFE_METHODS:
            Allowance("anonymous-writes").spend(request)

"""What every endpoint shares: an actor, validated input, request keys and dry runs."""

import json
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar
from uuid import UUID

import django_filters
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model
from django.http import QueryDict
from rest_framework import serializers, status, viewsets
from rest_framework.permissions import SAFE_METHODS
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.access import Actor, Role
from warledger.core.facts import Refused
from warledger.ledger.previews import as_previewed
from warledger.ledger.receipts import KeyedRequest, digest_of
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign, Seat
from warledger.web.api.lengths import require_within_limits
from warledger.web.api.serializers import WriteResultSerializer
from warledger.web.throttles import Allowance

M = TypeVar("M", bound=Model)
SerializerClass = type[serializers.BaseSerializer[Any]]


class DryRunSerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=False)
    preview = serializers.CharField(default="", max_length=64)


class CampaignFilter(django_filters.FilterSet):  # type: ignore[misc]
    campaign = django_filters.UUIDFilter()


class ViewSet(viewsets.GenericViewSet[M]):
    lookup_value_converter = "uuid"
    # The actions that write to the ledger, and so take `?dry_run=true` and an `override`.
    ledger_actions: Collection[str] = ()
    write_options = WriteOptions()
    # That of the write which `show` last answered with.
    outcome: WriteResult[Any] = WriteResult(None)

    @cached_property
    def actor(self) -> Actor:
        return Actor.of(self.request)

    @cached_property
    def _seats(self) -> dict[UUID, Seat]:
        return {seat.campaign_id: seat for seat in self.actor.seats}

    def role_in(self, campaign: Campaign) -> Role:
        """For serializers, which ask once a row: one query serves them all."""
        return Role(campaign, self._seats.get(campaign.pk))

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in SAFE_METHODS or not self.action:
            return
        asked = self.query(DryRunSerializer)
        self.write_options = WriteOptions(dry_run=asked["dry_run"])
        if any(asked.values()) and self.action not in self.ledger_actions:
            raise Refused.outright("no-dry-run", "Only a write to the ledger has a dry run.")
        if self.write_options.dry_run:
            return
        method = str(request.method).lower()
        handler = getattr(self, method)
        if asked["preview"]:
            handler = partial(self._as_previewed, asked["preview"], handler)
        if key := request.headers.get("Idempotency-Key"):
            handler = partial(self._once, key, handler)
        # DRF looks the handler up after this, so no write can forget its preview or request key.
        setattr(self, method, handler)

    def prepare(self) -> None:
        """Slow work for a keyed write, done before its transaction keeps other writers waiting."""

    def keep(self, answer: Any) -> Any:
        """What a receipt stores of an answer."""
        return answer

    def _as_previewed(
        self, digest: str, handler: Callable[..., Response], request: Request, **kwargs: Any
    ) -> Response:
        def act(options: WriteOptions) -> WriteResult[Response]:
            self.write_options = options
            for name in request.FILES:
                for upload in request.FILES.getlist(name):
                    upload.seek(0)
            response = handler(request, **kwargs)
            return self.outcome.map(lambda _: response)

        self.prepare()
        return as_previewed(act, self.write_options, digest).row

    def _once(
        self, key: str, handler: Callable[..., Response], request: Request, **kwargs: Any
    ) -> Response:
        first: list[Response] = []

        def perform() -> Any:
            first.append(handler(request, **kwargs))
            body = json.loads(JSONRenderer().render(first[0].data) or "null")
            return {"status": first[0].status_code, "body": self.keep(body)}

        content = [request.method, request.path, _content(request.data)]
        keyed = KeyedRequest(self.actor, key, content)
        if (answer := keyed.earlier_answer()) is None:
            self.prepare()
            answer = keyed.once(perform)
        return first[0] if first else Response(answer["body"], answer["status"])

    def read(self, serializer: SerializerClass) -> dict[str, Any]:
        """The validated body. Its `override` goes into `self.terms`."""
        body = serializer(data=self.request.data, context=self.get_serializer_context())
        require_within_limits(body, self.request.data)
        body.is_valid(raise_exception=True)
        data = dict(body.validated_data)
        self.write_options = replace(
            self.write_options,
            override=data.pop("override", ""),
            reason=data.get("reason", ""),
            corrects=data.pop("corrects", None),
        )
        return data

    def query(self, serializer: SerializerClass) -> dict[str, Any]:
        asked = serializer(data=self.request.query_params.dict())
        asked.is_valid(raise_exception=True)
        return dict(asked.validated_data)

    def show(
        self, row: Any, serializer: SerializerClass | None = None, *, created: bool = False
    ) -> Response:
        """Answer with a row, or with a write's outcome."""
        extra: dict[str, Any] = {}
        if isinstance(row, WriteResult):
            extra = WriteResultSerializer({"changes": row.changes, "flags_raised": row.flags}).data
            if self.write_options.dry_run:
                extra["preview"] = row.digest
            self.outcome = row
            row = row.row
        serializer = serializer or self.get_serializer_class()
        data = serializer(row, context=self.get_serializer_context()).data
        made = created and not self.write_options.dry_run
        return Response({**data, **extra}, status.HTTP_201_CREATED if made else status.HTTP_200_OK)

    def show_outcome(self, outcome: WriteResult[Any]) -> Response:
        """Answer a write that has no one resource to show."""
        return self.show(outcome.map(lambda _: {}), serializers.Serializer[Any])

    def page(self, rows: Any, serializer: SerializerClass) -> Response:
        context = self.get_serializer_context()
        shown = serializer(self.paginate_queryset(rows), many=True, context=context)
        return self.get_paginated_response(shown.data)


class OpenViewSet(ViewSet[Any]):
    """Reference data and calculators, which need no token."""

    authentication_classes = ()
    permission_classes = ()
    filter_backends = ()
    pagination_class = None

    def check_throttles(self, request: Request) -> None:
        if request.method not in SAFE_METHODS:
            Allowance("anonymous-writes").spend(request)

    def _once(self, key: str, *args: Any, **kwargs: Any) -> Response:
        # Strangers have no account to tell their keys apart.
        address = Allowance("anonymous-writes").get_ident(self.request)
        return super()._once(f"{address} {key}", *args, **kwargs)


def _content(data: Any) -> Any:
    """A body without its multipart boundary, which differs from one attempt to the next."""
    if isinstance(data, QueryDict):
        return {key: [_content(value) for value in values] for key, values in data.lists()}
    return digest_of(data) if isinstance(data, UploadedFile) else data

"""Every action that takes POST, PUT, PATCH or DELETE has one of these two decorators.

`@write()` makes the action happen once for each `Idempotency-Key`, and refuses `?dry_run=`.
`@ledger_write(...)` takes the key too, and adds `?dry_run=true` and `?preview=`:

    @extend_schema(request=PurchaseSerializer)
    @action(detail=True, methods=["post"])
    @ledger_write(RequisitionSerializer, created=True)
    def buy(self, request, pk, options):
        force = self.get_object()
        body, options = self.body_and_options(PurchaseSerializer, options)
        return requisitions.buy(actor=self.actor, force=force, options=options, **body)

A key or a preview puts the whole action in a transaction, for which other writers may have to
wait. Slow work, such as parsing a file, therefore goes in a `prepare` function. That runs before
the transaction, takes the view, and returns more keyword arguments for the action.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any

from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.core.facts import Refused
from warledger.ledger.previews import as_previewed
from warledger.ledger.writes import COMMIT, PREVIEW, WriteOptions, WriteResult
from warledger.web.api.receipts import Idempotency
from warledger.web.api.serializers import WriteResultSerializer
from warledger.web.api.views import SerializerClass, ViewSet

Action = Callable[..., Response]
LedgerAction = Callable[..., WriteResult[Any]]
Prepare = Callable[[Any], dict[str, Any]]


class DryRunSerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=False)
    preview = serializers.CharField(default="", max_length=64)


@dataclass(frozen=True)
class LedgerAnswer:
    """How a ledger write answers. The OpenAPI schema is made from this too."""

    serializer_class: SerializerClass | None
    created: bool

    def response(self, view: ViewSet[Any], result: WriteResult[Any], *, dry_run: bool) -> Response:
        """The resource, if there is one, with what the write changed."""
        data: dict[str, Any] = {}
        if self.serializer_class:
            data |= view.serialize(result.row, self.serializer_class)
        effects = {"changes": result.changes, "flags_raised": result.flags}
        data |= WriteResultSerializer(effects).data
        if dry_run:
            return Response(data | {"preview": result.digest})
        return Response(data, status.HTTP_201_CREATED if self.created else status.HTTP_200_OK)


def _prepare_nothing(view: ViewSet[Any]) -> dict[str, Any]:
    return {}


def write(
    *, prepare: Prepare = _prepare_nothing, secret_fields: Collection[str] = ()
) -> Callable[[Action], Action]:
    """For a write outside the ledger. `secret_fields` of its answer stay out of the receipt."""

    def decorate(action: Action) -> Action:
        @wraps(action)
        def handler(view: ViewSet[Any], request: Request, **kwargs: Any) -> Response:
            query = view.validated_query(DryRunSerializer)
            if query["dry_run"] or query["preview"]:
                raise Refused.outright("no-dry-run", "Only a write to the ledger has a dry run.")

            idempotency = Idempotency(view.actor, request, secret_fields)
            if earlier := idempotency.earlier_response():
                return earlier
            prepared = prepare(view)
            return idempotency.once(partial(action, view, request, **kwargs, **prepared))

        handler.is_write = True  # type: ignore[attr-defined]
        return handler

    return decorate


def ledger_write(
    serializer_class: SerializerClass | None,
    *,
    created: bool = False,
    prepare: Prepare = _prepare_nothing,
) -> Callable[[LedgerAction], Action]:
    """For an action that takes `options`, and returns the `WriteResult` of a service.

    `serializer_class` shows the result's row. With None, the answer lists only the changes.
    Under `?preview=` the action runs twice: as a dry run that holds the lock, and then for real.
    """
    answer = LedgerAnswer(serializer_class, created)

    def decorate(action: LedgerAction) -> Action:
        @wraps(action)
        def handler(view: ViewSet[Any], request: Request, **kwargs: Any) -> Response:
            query = view.validated_query(DryRunSerializer)
            if query["dry_run"]:
                result = action(view, request, options=PREVIEW, **kwargs, **prepare(view))
                return answer.response(view, result, dry_run=True)

            idempotency = Idempotency(view.actor, request)
            if earlier := idempotency.earlier_response():
                return earlier
            prepared = prepare(view)

            def act(options: WriteOptions) -> WriteResult[Any]:
                return action(view, request, options=options, **kwargs, **prepared)

            def commit() -> Response:
                digest = query["preview"]
                result = as_previewed(act, COMMIT, digest) if digest else act(COMMIT)
                return answer.response(view, result, dry_run=False)

            return idempotency.once(commit)

        handler.is_write = True  # type: ignore[attr-defined]
        handler.ledger_answer = answer  # type: ignore[attr-defined]
        return handler

    return decorate

"""What the OpenAPI schema says beyond what drf-spectacular works out."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import append_meta
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from pydantic import BaseModel
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS

from warledger.web.api import lengths
from warledger.web.api.serializers import WriteResultSerializer
from warledger.web.api.writes import LedgerAnswer

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="A repeat with the same key gets the first answer and has no further effect.",
)
DRY_RUN = OpenApiParameter(
    "dry_run", bool, description="Answer as the write would, storing nothing and rolling no dice."
)
PREVIEW = OpenApiParameter(
    "preview",
    description=(
        "The `preview` of a dry run. "
        "The write is refused with `preview-changed` if it would now do something else."
    ),
)
ERRORS = {
    "400": "Bad input, or a broken rule, whose name is the `code`. Nothing was changed.",
    "401": "No valid token.",
    "403": "Not yours to change.",
    "404": "Not there, or not yours to see.",
    "411": "A body that is not JSON needs a `Content-Length`.",
    "413": "Too large.",
    "415": "Not a media type that this takes.",
    "429": "Too many tries from this address. `Retry-After` says how long to wait.",
    "503": "The database is busy or full. Send the request again.",
}


def query_parameters(model: type[BaseModel]) -> list[OpenApiParameter]:
    properties = model.model_json_schema()["properties"]
    return [OpenApiParameter(name, schema) for name, schema in properties.items()]


def without_nullable(result: dict[str, Any], **context: Any) -> Any:
    """Rewrite OpenAPI 3.0's `nullable`, which pagination and some type hints give, for 3.1."""
    return _as_openapi_3_1(result)


def _as_openapi_3_1(part: Any) -> Any:
    if isinstance(part, list):
        return [_as_openapi_3_1(inner) for inner in part]
    if not isinstance(part, dict):
        return part
    part = {key: _as_openapi_3_1(inner) for key, inner in part.items()}
    if part.get("nullable") is True:
        part = append_meta(part, {})
    # drf-spectacular means "anything, or null". Null matches both, so `oneOf` would refuse it.
    if part.get("oneOf") == [{}, {"type": "null"}]:
        del part["oneOf"]
    return part


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    attr = serializers.CharField(allow_null=True)


class ErrorSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    errors = ErrorDetailSerializer(many=True)  # type: ignore[assignment]


class Schema(AutoSchema):
    """Adds what every endpoint shares: request keys, dry runs, lengths and errors."""

    def get_override_parameters(self) -> list[Any]:
        if self.method in SAFE_METHODS:
            return []
        if self._ledger_answer():
            return [IDEMPOTENCY_KEY, DRY_RUN, PREVIEW]
        return [IDEMPOTENCY_KEY]

    def get_response_serializers(self) -> Any:
        answer = self._ledger_answer()
        if answer is None:
            return super().get_response_serializers()
        serializer_class = answer.serializer_class or WriteResultSerializer
        if answer.created:
            return {201: serializer_class, 200: OpenApiResponse(serializer_class, "A dry run.")}
        return {200: serializer_class}

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        error = self.resolve_serializer(ErrorSerializer, "response").ref
        for status, description in ERRORS.items():
            content = {"application/json": {"schema": error}}
            operation["responses"][status] = {"description": description, "content": content}
        return operation

    def _map_serializer_field(
        self, field: Any, direction: str, bypass_extensions: bool = False
    ) -> Any:
        schema = super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        if schema and direction == "request" and isinstance(field, lengths.COLLECTIONS):
            keyword = "maxProperties" if isinstance(field, serializers.DictField) else "maxItems"
            schema = schema | {keyword: lengths.most_items(field)}
        return schema

    def _ledger_answer(self) -> LedgerAnswer | None:
        """What `@ledger_write` has noted on this operation's action, if it has that decorator."""
        action = getattr(self.view, getattr(self.view, "action", ""), None)
        return getattr(action, "ledger_answer", None)

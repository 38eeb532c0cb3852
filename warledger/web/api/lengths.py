"""Checks the length of every list and object in a body, before any item is validated.

REST framework checks a list's `max_length` only after its items, and a dictionary's never.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.fields import Field
from rest_framework.settings import api_settings

AnyField = Field[Any, Any, Any, Any]
COLLECTIONS = (
    serializers.ListField,
    serializers.ListSerializer,
    serializers.DictField,
    serializers.MultipleChoiceField,
)
# For a collection that has no `max_length` of its own.
MOST_ITEMS = 1_000
# Lists inside lists could each be short enough, and still take seconds together.
MOST_VALUES = 20_000


def most_items(field: AnyField) -> int:
    return getattr(field, "max_length", None) or MOST_ITEMS


def require_within_limits(serializer: AnyField, body: Any) -> None:
    for count, (path, field, value) in enumerate(_values(serializer, body, ())):
        if count > MOST_VALUES:
            raise _too_long((), f"Ensure this request has no more than {MOST_VALUES:,} values.")
        is_collection = isinstance(field, COLLECTIONS) and isinstance(value, list | Mapping)
        most = most_items(field)
        if is_collection and len(value) > most:
            raise _too_long(path, f"Ensure this field has no more than {most} elements.")


def _values(
    field: AnyField, value: Any, path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], AnyField, Any]]:
    """The path, field and value of all that would be validated, a collection before its items."""
    yield path, field, value
    if isinstance(field, serializers.Serializer) and isinstance(value, Mapping):
        for name, inner in field.fields.items():
            sent = inner.get_value(value)
            if not inner.read_only and sent is not serializers.empty:
                yield from _values(inner, sent, (*path, name))
    elif hasattr(field, "child") and isinstance(value, list | Mapping):
        items = value.items() if isinstance(value, Mapping) else enumerate(value)
        for key, item in items:
            yield from _values(field.child, item, (*path, str(key)))


def _too_long(path: tuple[str, ...], message: str) -> serializers.ValidationError:
    where = ".".join(path) or api_settings.NON_FIELD_ERRORS_KEY
    return serializers.ValidationError({where: [message]}, code="max_length")

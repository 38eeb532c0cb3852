"""Serializer fields that every game's API shares."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from warledger.core.names import clean_name, clean_text
from warledger.models import NAME_LENGTH, PROSE_LENGTH, REASON_LENGTH
from warledger.web.addresses import absolute_url

# The most that an integer column holds.
LARGEST_INTEGER = 2**31 - 1


class NameField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(clean_name(data) if isinstance(data, str) else data)


class ProseField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return clean_text(super().to_internal_value(data))


def name(**kwargs: Any) -> serializers.CharField:
    return NameField(max_length=NAME_LENGTH, **kwargs)


def optional_name() -> serializers.CharField:
    return name(required=False, allow_blank=True)


def reason(**kwargs: Any) -> serializers.CharField:
    return NameField(max_length=REASON_LENGTH, **kwargs)


def prose() -> serializers.CharField:
    return ProseField(max_length=PROSE_LENGTH, required=False, allow_blank=True)


def number(least: int, most: int, **kwargs: Any) -> serializers.IntegerField:
    """A whole number within bounds, which is optional unless it is `required`."""
    kwargs.setdefault("required", False)
    return serializers.IntegerField(min_value=least, max_value=most, **kwargs)


def strings(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **kwargs)


def version() -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, help_text="The version that you read. A stale one is refused."
    )


@extend_schema_field(OpenApiTypes.URI)
class PageUrl(serializers.ReadOnlyField):
    def __init__(self, source: str = "get_absolute_url") -> None:
        super().__init__(source=source)

    def to_representation(self, value: str) -> str:
        return absolute_url(self.context["request"], value)

"""Serializer parts that every game's API shares."""

from typing import Any

from django.db.models import Model
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from warledger.core.names import clean_name, clean_text
from warledger.models import NAME_LENGTH, PROSE_LENGTH, REASON_LENGTH
from warledger.web.addresses import absolute_url

Plain = serializers.Serializer[Any]
LARGEST = 2**31 - 1


class NameField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(clean_name(data) if isinstance(data, str) else data)


class ProseField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return clean_text(super().to_internal_value(data))


def name(**options: Any) -> serializers.CharField:
    return NameField(max_length=NAME_LENGTH, **options)


def optional_name() -> serializers.CharField:
    return name(required=False, allow_blank=True)


def reason(**options: Any) -> serializers.CharField:
    return NameField(max_length=REASON_LENGTH, **options)


def prose() -> serializers.CharField:
    return ProseField(max_length=PROSE_LENGTH, required=False, allow_blank=True)


def number(least: int, most: int, **options: Any) -> serializers.IntegerField:
    options.setdefault("required", False)
    return serializers.IntegerField(min_value=least, max_value=most, **options)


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


class LedgerWriteSerializer(Plain):
    override = reason(
        required=False, allow_blank=True, help_text="An officer’s reason to set a refusal aside."
    )


class ReasonSerializer(LedgerWriteSerializer):
    reason = reason()


class CorrectableSerializer(LedgerWriteSerializer):
    corrects = serializers.UUIDField(
        required=False, help_text="For an officer: the fact that this replaces, in its place."
    )
    reason = reason(required=False)


class ProblemSerializer(Plain):
    rule = serializers.CharField()
    message = serializers.CharField()


class ChangeSerializer(Plain):
    id = serializers.UUIDField(source="row.pk")
    name = serializers.CharField(source="row")
    whose = serializers.CharField(allow_blank=True, help_text="For a unit, its force.")
    field = serializers.CharField()
    before = serializers.JSONField()
    after = serializers.JSONField()


class OutcomeSerializer(Plain):
    """What the answer to a ledger write adds to its resource."""

    changes = ChangeSerializer(many=True, required=False)
    flags_raised = ProblemSerializer(many=True, required=False)
    preview = serializers.CharField(
        required=False, help_text="From a dry run. Send it with the write as `?preview=`."
    )


class ResourceSerializer(OutcomeSerializer, serializers.ModelSerializer[Model]):
    page_url = PageUrl()

    class Meta:
        fields = ["id", "page_url", "changes", "flags_raised", "preview"]

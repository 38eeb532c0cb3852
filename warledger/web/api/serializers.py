"""Serializers that every game's API builds on."""

from typing import Any

from django.db.models import Model
from rest_framework import serializers

from warledger.web.api import fields


class OverrideSerializer(serializers.Serializer[Any]):
    override = fields.reason(
        required=False, allow_blank=True, help_text="An officer’s reason to set a refusal aside."
    )


class ReasonSerializer(OverrideSerializer):
    reason = fields.reason()


class CorrectableSerializer(OverrideSerializer):
    corrects = serializers.UUIDField(
        required=False, help_text="For an officer: the fact that this replaces, in its place."
    )
    reason = fields.reason(required=False)


class ProblemSerializer(serializers.Serializer[Any]):
    rule = serializers.CharField()
    message = serializers.CharField()


class ChangeSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="row.pk")
    name = serializers.CharField(source="row")
    whose = serializers.CharField(allow_blank=True, help_text="For a unit, its force.")
    field = serializers.CharField()
    before = serializers.JSONField()
    after = serializers.JSONField()


class WriteResultSerializer(serializers.Serializer[Any]):
    """What the answer to a ledger write adds to its resource."""

    changes = ChangeSerializer(many=True, required=False)
    flags_raised = ProblemSerializer(many=True, required=False)
    preview = serializers.CharField(
        required=False, help_text="From a dry run. Send it with the write as `?preview=`."
    )


class ResourceSerializer(WriteResultSerializer, serializers.ModelSerializer[Model]):
    page_url = fields.PageUrl()

    class Meta:
        fields = ["id", "page_url", "changes", "flags_raised", "preview"]

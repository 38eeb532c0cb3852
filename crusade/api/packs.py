"""The books and codexes that this release comes with, and those that a campaign plays."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings

from crusade.engine.tables import Described
from crusade.packs import contents
from crusade.packs.reminders import is_worked_out
from warledger.web.api import fields
from warledger.web.api.serializers import OverrideSerializer, WriteResultSerializer
from warledger.web.api.views import OpenViewSet


class ListedPackSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="id")
    name = serializers.CharField()
    kind = serializers.CharField(help_text="`book` or `codex`.")
    summary = serializers.CharField()
    factions = serializers.ListField(child=serializers.CharField())


class PackEntrySerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="id")
    name = serializers.CharField()
    effect = serializers.CharField(allow_blank=True)
    worked_out = serializers.SerializerMethodField(help_text="False for a mere reminder.")

    @extend_schema_field(bool)
    def get_worked_out(self, entry: Described) -> bool:
        return is_worked_out(entry, self.context["rules"])


class PackRequisitionSerializer(PackEntrySerializer):
    rp = serializers.IntegerField()
    price = serializers.DictField(child=serializers.IntegerField(), help_text="In counters.")


class PackContentsSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="pack.id")
    name = serializers.CharField(source="pack.name")
    kind = serializers.CharField(source="pack.kind")
    summary = serializers.CharField(source="pack.summary")
    special_rules = PackEntrySerializer(many=True)
    awards = PackEntrySerializer(many=True, help_text="Traits, relics, scars and other honours.")
    agendas = PackEntrySerializer(many=True)
    requisitions = PackRequisitionSerializer(many=True)
    actions = PackRequisitionSerializer(many=True, help_text="Bought as requisitions are.")
    blessings = PackEntrySerializer(many=True)
    missions = PackEntrySerializer(many=True)
    lost = serializers.ListField(child=serializers.CharField(), source="pack.lost")
    readings = serializers.ListField(child=serializers.CharField(), source="pack.readings")


class ForceCodexSerializer(serializers.Serializer[Any]):
    force = serializers.UUIDField(source="force.pk")
    name = serializers.CharField(source="force.name")
    faction = serializers.CharField(source="force.faction", allow_blank=True)
    codex = serializers.CharField(source="force.codex", allow_blank=True)
    asked = serializers.ListField(
        child=serializers.CharField(),
        help_text="The questions of its open steps, outside any battle.",
    )


class InPlaySerializer(WriteResultSerializer):
    book = serializers.CharField()
    codexes = serializers.BooleanField()
    forces = ForceCodexSerializer(many=True)
    mends = serializers.ListField(
        child=serializers.CharField(), help_text="What `take_mends` would bring."
    )


class PackChoiceSerializer(OverrideSerializer):
    book = fields.name(required=False)
    codexes = serializers.BooleanField(required=False, allow_null=True)
    take_mends = serializers.BooleanField(
        default=False, help_text="Take this release’s copy of each pack, and any better codex."
    )


class PackViewSet(OpenViewSet):
    serializer_class = ListedPackSerializer
    pagination_class = api_settings.DEFAULT_PAGINATION_CLASS  # type: ignore[assignment]
    lookup_field = "slug"
    lookup_value_converter = "slug"

    def list(self, request: Request) -> Response:
        """The campaign books, and then the codexes."""
        return self.paginated_response(contents.every_pack(), ListedPackSerializer)

    @extend_schema(responses=PackContentsSerializer)
    def retrieve(self, request: Request, slug: str) -> Response:
        """A book’s lists include the core rules’ own scars, modifications and requisitions."""
        found = contents.of_pack(slug)
        if found is None:
            raise Http404
        return Response(PackContentsSerializer(found, context={"rules": found.rules}).data)

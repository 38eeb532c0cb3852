"""A campaign's territories, and the settings of its map."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade import limits
from crusade.engine.tables.territories import MAP_SIZE, MOST_TERRITORIES, MapSettings
from crusade.engine.war.state import Outcome
from crusade.models import Territory, war_of
from crusade.services.war import territories, territory_lists
from crusade.services.war.descriptions import PAID
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.api import fields
from warledger.web.api.serializers import (
    OverrideSerializer,
    ResourceSerializer,
    WriteResultSerializer,
)
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write


class IncomeSerializer(serializers.Serializer[Any]):
    when = serializers.ChoiceField(list(PAID), default="battle")
    reward = serializers.DictField(
        default=dict, help_text='As in a house-rule pack, such as `{"rp": 1}`.'
    )


class TerritoryTurnSerializer(serializers.Serializer[Any]):
    fact = serializers.UUIDField(help_text="The battle, or what an officer did.")
    day = serializers.DateField(allow_null=True)
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    holder = serializers.UUIDField(allow_null=True, help_text="Afterwards.")


class TerritorySerializer(ResourceSerializer):
    neighbours = serializers.ListField(child=serializers.UUIDField())
    income = IncomeSerializer(allow_null=True, help_text="Null takes the map’s own.")
    history = TerritoryTurnSerializer(many=True, help_text="Oldest first.")

    class Meta:
        model = Territory
        fields = [
            *ResourceSerializer.Meta.fields,
            "campaign", "name", "neighbours", "holder", "home_of", "x", "y", "campaign_points",
            "income", "removed", "history",
        ]  # fmt: skip


class NewTerritorySerializer(OverrideSerializer):
    name = fields.name()
    neighbours = serializers.ListField(
        child=serializers.UUIDField(),
        required=False,
        max_length=MOST_TERRITORIES,
        help_text="A link goes both ways.",
    )
    holder = serializers.UUIDField(required=False, allow_null=True, help_text="A force.")
    home_of = serializers.UUIDField(
        required=False, allow_null=True, help_text="The force whose home ground it is."
    )
    x = fields.number(0, MAP_SIZE, allow_null=True, help_text="From the left.")
    y = fields.number(0, MAP_SIZE, allow_null=True, help_text="From the top.")
    campaign_points = fields.number(
        0, limits.COUNT, allow_null=True, help_text="Null takes the map’s own."
    )
    income = IncomeSerializer(
        required=False, allow_null=True, help_text="Null takes the map’s own."
    )


class TerritoryEditSerializer(NewTerritorySerializer):
    name = fields.name(required=False)
    from_the_start = serializers.BooleanField(
        default=False, help_text="Settle every battle again, with its links and `income`."
    )


class TerritoryListSerializer(OverrideSerializer):
    text = serializers.CharField(
        max_length=territory_lists.MOST_CHARACTERS,
        help_text="One place to a line, such as `Hive Primus: Ash Wastes, Spaceport`.",
    )


class TerritoryListReportSerializer(WriteResultSerializer):
    lines = fields.strings(help_text="One for each place that is new, or that gains a link.")


class MapRulesSerializer(serializers.Serializer[Any]):
    drawn_as = serializers.ChoiceField(["places", "hexes", "stars"], required=False)
    held_by = serializers.ChoiceField(["forces", "teams"], required=False)
    neighbours_only = serializers.BooleanField(
        required=False, help_text="A side that holds anything takes only what borders on it."
    )
    home_can_fall = serializers.BooleanField(required=False)
    draw = serializers.ChoiceField(
        ["holds", "frees"], required=False, help_text="What a draw does to a defended territory."
    )
    campaign_points = fields.number(0, limits.COUNT, help_text="For each territory.")
    income = IncomeSerializer(required=False, allow_null=True, help_text="For each territory.")


class MapSettingsSerializer(MapRulesSerializer, WriteResultSerializer):
    def to_representation(self, settings: MapSettings) -> dict[str, Any]:
        """A reward lists only what it pays."""
        income = settings.model_dump(mode="json", exclude_defaults=True).get("income")
        return super().to_representation(dict(settings) | {"income": income})


class MapSettingsEditSerializer(MapRulesSerializer, OverrideSerializer):
    from_the_start = serializers.BooleanField(
        default=False, help_text="Settle every battle again under these settings."
    )


class CampaignTerritoriesViewSet(ViewSet[Campaign]):
    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="crusade")

    @extend_schema(responses=TerritorySerializer(many=True))
    @action(detail=True, url_path="territories")
    def list_territories(self, request: Request, pk: UUID) -> Response:
        """Those that are on the map."""
        on_the_map = self.get_object().territories.on_the_map()
        return self.paginated_response(on_the_map, TerritorySerializer)

    @extend_schema(request=NewTerritorySerializer)
    @list_territories.mapping.post
    @ledger_write(TerritorySerializer, created=True)
    def add_territory(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer: put a territory on the map."""
        campaign = self.get_object()
        body, options = self.body_and_options(NewTerritorySerializer, options)
        return territories.add(actor=self.actor, campaign=campaign, options=options, **body)

    @extend_schema(request=TerritoryListSerializer)
    @action(detail=True, methods=["post"], url_path="territories/list")
    @ledger_write(TerritoryListReportSerializer, created=True)
    def add_list(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer: add many places and their links."""
        campaign = self.get_object()
        body, options = self.body_and_options(TerritoryListSerializer, options)
        result = territory_lists.add(actor=self.actor, campaign=campaign, options=options, **body)
        return result.map(lambda lines: {"lines": lines})

    @extend_schema(responses=MapSettingsSerializer)
    @action(detail=True, url_path="map/settings")
    def map_settings(self, request: Request, pk: UUID) -> Response:
        war = war_of(self.get_object())
        return self.respond(war.settings if war else MapSettings(), MapSettingsSerializer)

    @extend_schema(request=MapSettingsEditSerializer)
    @map_settings.mapping.patch
    @ledger_write(MapSettingsSerializer)
    def change_map_settings(
        self, request: Request, pk: UUID, options: WriteOptions
    ) -> WriteResult[Any]:
        """For an officer. What is left out stays as it is."""
        campaign = self.get_object()
        changes, options = self.body_and_options(MapSettingsEditSerializer, options)
        from_the_start = changes.pop("from_the_start")
        result = territories.change_settings(
            actor=self.actor,
            campaign=campaign,
            changes=changes,
            from_the_start=from_the_start,
            options=options,
        )
        return result.map(lambda war: war.settings)


class TerritoryViewSet(mixins.RetrieveModelMixin, ViewSet[Territory]):
    serializer_class = TerritorySerializer

    def get_queryset(self) -> QuerySet[Territory]:
        return Territory.objects.filter(campaign__in=self.actor.campaigns, void=False)

    @extend_schema(request=TerritoryEditSerializer)
    @ledger_write(TerritorySerializer)
    def partial_update(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer. What is left out stays as it is."""
        territory = self.get_object()
        changes, options = self.body_and_options(TerritoryEditSerializer, options)
        from_the_start = changes.pop("from_the_start")
        return territories.change(
            actor=self.actor,
            territory=territory,
            changes=changes,
            from_the_start=from_the_start,
            options=options,
        )

    @ledger_write(TerritorySerializer)
    def destroy(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """For an officer: take it off the map. Its battles, and what it has paid, are kept."""
        return territories.remove(actor=self.actor, territory=self.get_object(), options=options)

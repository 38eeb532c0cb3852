"""The whole map: as it stands, as it stood, and a generated one."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crusade.engine.tables.territories import MOST_TERRITORIES
from crusade.engine.war.map_generator import FEWEST_TERRITORIES
from crusade.engine.war.state import Outcome
from crusade.models import war_of
from crusade.services.war import generated_maps, map_history, maps
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.api import fields
from warledger.web.api.serializers import OverrideSerializer, WriteResultSerializer
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import ledger_write


class MapTerritorySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    x = serializers.IntegerField(allow_null=True)
    y = serializers.IntegerField(allow_null=True)
    neighbours = serializers.ListField(child=serializers.UUIDField())
    holder = serializers.UUIDField(allow_null=True)
    home_of = serializers.UUIDField(allow_null=True)
    campaign_points = serializers.IntegerField(help_text="Its own, or else the map’s.")


class MapHolderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="side.name", help_text="Of a force, or of a team.")
    colour = serializers.CharField(source="side.colour")
    mark = serializers.CharField(source="side.mark", help_text="Its letters on the map.")
    forces = serializers.ListField(source="side.forces", child=serializers.UUIDField())
    territories = serializers.IntegerField()


class MapSerializer(WriteResultSerializer):
    drawn_as = serializers.CharField(source="settings.drawn_as")
    held_by = serializers.CharField(source="settings.held_by")
    territories = MapTerritorySerializer(source="sites", many=True)
    holders = MapHolderSerializer(source="holdings", many=True)


class MapStepNumberSerializer(serializers.Serializer[Any]):
    step = fields.number(1, fields.LARGEST_INTEGER, help_text="The map after this step.")


class MapTurnSerializer(serializers.Serializer[Any]):
    territory = serializers.UUIDField()
    outcome = serializers.CharField(help_text=f"One of {', '.join(Outcome)}.")
    former_holder = serializers.UUIDField(allow_null=True)
    holder = serializers.UUIDField(allow_null=True)
    sentence = serializers.CharField()


class MapStepSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(source="number")
    day = serializers.DateField(allow_null=True)
    battle = serializers.UUIDField(allow_null=True)
    turns = MapTurnSerializer(many=True)


class NewMapSerializer(OverrideSerializer):
    drawn_as = serializers.ChoiceField(["hexes", "stars"], source="kind", default="hexes")
    size = fields.number(FEWEST_TERRITORIES, MOST_TERRITORIES, required=True)
    seed = fields.number(
        0, generated_maps.LAST_SEED, default=0, help_text="Another seed gives another map."
    )
    held_by = serializers.ChoiceField(["forces", "teams"], required=False)
    home_ground = serializers.BooleanField(default=False, help_text="For each force, or team.")
    replace = serializers.BooleanField(
        source="replace_map", default=False, help_text="Needed if there is a map already."
    )


class MapViewSet(ViewSet[Campaign]):
    def get_queryset(self) -> QuerySet[Campaign]:
        return self.actor.campaigns.filter(system="crusade")

    @extend_schema(parameters=[MapStepNumberSerializer], responses=MapSerializer)
    @action(detail=True, url_path="map")
    def whole(self, request: Request, pk: UUID) -> Response:
        """The whole map, today or after a step of its history."""
        campaign = self.get_object()
        step = self.validated_query(MapStepNumberSerializer).get("step")
        if step is None:
            return self.respond(maps.current(campaign, war_of(campaign)), MapSerializer)
        if step > len(map_history.steps_of(campaign)):
            raise Http404
        return self.respond(maps.after_step(campaign, step), MapSerializer)

    @extend_schema(responses=MapStepSerializer(many=True))
    @action(detail=True, url_path="map/history")
    def history(self, request: Request, pk: UUID) -> Response:
        """What each battle or officer did to the map, oldest first."""
        return self.paginated_response(map_history.steps_of(self.get_object()), MapStepSerializer)

    @extend_schema(request=NewMapSerializer)
    @action(detail=True, methods=["post"], url_path="map/generate")
    @ledger_write(MapSerializer, created=True)
    def generate(self, request: Request, pk: UUID, options: WriteOptions) -> WriteResult[Any]:
        """Make up a map of hexes or stars, as one action that can be undone."""
        campaign = self.get_object()
        body, options = self.body_and_options(NewMapSerializer, options)
        return generated_maps.generate(actor=self.actor, campaign=campaign, options=options, **body)

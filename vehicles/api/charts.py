from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from vehicles import services
from vehicles.engine.charts import Vehicle, Weapon, charts
from vehicles.engine.questions import Resolver
from vehicles.engine.shots import Aim
from warledger.core.facts import parsed
from warledger.web.addresses import absolute_url
from warledger.web.api import fields
from warledger.web.api.schema import query_parameters
from warledger.web.api.views import OpenViewSet
from warledger.web.api.writes import write


class OddsSerializer(serializers.Serializer[Any]):
    hits = serializers.DictField(child=serializers.FloatField(), help_text="By number of hits.")
    fail = serializers.FloatField()  # type: ignore[assignment]
    mean = serializers.FloatField()


class VerdictSerializer(serializers.Serializer[Any]):
    headline = serializers.CharField()
    working = fields.strings()
    figures = serializers.DictField(child=serializers.FloatField())


def _vehicle_data(vehicle: Vehicle) -> dict[str, Any]:
    """The API gives an army and the mounts by their names, as the chart prints them."""
    names = {"army": vehicle.army_name, "mounts": [mount.name for mount in vehicle.mounts]}
    return {"slug": vehicle.id} | vehicle.model_dump() | names


def _weapon_data(weapon: Weapon) -> dict[str, Any]:
    return {"slug": weapon.id} | weapon.model_dump() | {"army": weapon.army_name}


class ChartViewSet(OpenViewSet):
    @extend_schema(responses={200: dict})
    def list(self, request: Request) -> Response:
        """The vehicle and weapon charts of Rules Crusade, with the rules’ numbers."""
        data = charts().model_dump(mode="json", include={"numbers", "rules"})
        data["vehicles"] = [_vehicle_data(vehicle) for vehicle in charts().vehicles]
        data["weapons"] = [_weapon_data(weapon) for weapon in charts().weapon.values()]
        data["page_url"] = absolute_url(request, reverse("vehicles"))
        return Response(data)

    @extend_schema(parameters=query_parameters(Aim), responses=OddsSerializer)
    @action(detail=False)
    def odds(self, request: Request) -> Response:
        """Exact odds, for either a `weapon` or `dice` such as `OO+1`."""
        query = request.query_params.items()
        aim = parsed(Aim, {name: value for name, value in query if name in Aim.model_fields})
        return self.respond(aim.odds(), OddsSerializer)


def viewset_for(resolver: type[Resolver]) -> type[OpenViewSet]:
    class ResolverViewSet(OpenViewSet):
        @extend_schema(request=resolver, responses={200: VerdictSerializer})
        @write()
        def create(self, request: Request) -> Response:
            """Nothing is stored. The app rolls any dice that are left out."""
            verdict = services.resolve(parsed(resolver, request.data))
            return self.respond(verdict, VerdictSerializer)

    return ResolverViewSet

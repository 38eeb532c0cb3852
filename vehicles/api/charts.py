from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from vehicles import services
from vehicles.engine.charts import charts
from vehicles.engine.questions import Resolver
from vehicles.engine.shooting import Aim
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


class ChartViewSet(OpenViewSet):
    @extend_schema(responses={200: dict})
    def list(self, request: Request) -> Response:
        """The vehicle and weapon charts of Rules Crusade, with the rules’ numbers."""
        shown = charts().model_dump(mode="json")
        for chart, named in (("vehicles", charts().vehicle), ("weapons", charts().weapon)):
            shown[chart] = [{"slug": slug, **one.model_dump()} for slug, one in named.items()]
        return Response(shown | {"page_url": absolute_url(request, reverse("vehicles"))})

    @extend_schema(parameters=query_parameters(Aim), responses=OddsSerializer)
    @action(detail=False)
    def odds(self, request: Request) -> Response:
        """Exact odds, for either a `weapon` or `dice` such as `OO+1`."""
        asked = {
            name: value for name, value in request.query_params.items() if name in Aim.model_fields
        }
        return self.respond(parsed(Aim, asked).odds(), OddsSerializer)


def viewset_for(resolver: type[Resolver]) -> type[OpenViewSet]:
    class ResolverViewSet(OpenViewSet):
        @extend_schema(request=resolver, responses={200: VerdictSerializer})
        @write()
        def create(self, request: Request, **kwargs: Any) -> Response:
            """Nothing is stored. The app rolls any dice that are left out."""
            return self.respond(services.resolve(parsed(resolver, request.data)), VerdictSerializer)

    return ResolverViewSet

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from crusade.api import inputs
from crusade.models import CrusadeCard
from warledger import datasheets
from warledger.web.api import fields
from warledger.web.api.views import ViewSet


class SearchSerializer(serializers.Serializer[Any]):
    search = fields.name()
    faction = fields.optional_name()


class DatasheetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    faction = serializers.CharField()
    min_models = serializers.IntegerField()
    max_models = serializers.IntegerField(allow_null=True)
    keywords = inputs.names()
    faction_keywords = inputs.names()
    weapons = inputs.names()


class DatasheetViewSet(ViewSet[CrusadeCard]):
    serializer_class = DatasheetSerializer
    filter_backends = ()

    @extend_schema(parameters=[SearchSerializer])
    def list(self, request: Request) -> Response:
        """Find datasheets by name. Powered by 40kdc-data, https://40kdc.alpacasoft.dev."""
        query = self.validated_query(SearchSerializer)
        found = datasheets.search(query["search"], query.get("faction", ""))
        return self.paginated_response(found, DatasheetSerializer)

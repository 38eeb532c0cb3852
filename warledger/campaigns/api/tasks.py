from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns import tasks
from warledger.models import Account
from warledger.web.api import fields
from warledger.web.api.views import ViewSet


class PlayerTaskSerializer(serializers.Serializer[Any]):
    campaign = serializers.UUIDField(source="seat.campaign_id")
    title = serializers.CharField()
    note = serializers.CharField(allow_blank=True)
    page_url = fields.PageUrl(source="url")


class PlayerTaskViewSet(ViewSet[Account]):
    serializer_class = PlayerTaskSerializer
    filter_backends = ()

    def list(self, request: Request) -> Response:
        """What your campaigns are waiting for you to do."""
        seats = list(self.actor.seats.select_related("campaign"))
        return self.paginated_response(tasks.for_seats(seats), PlayerTaskSerializer)

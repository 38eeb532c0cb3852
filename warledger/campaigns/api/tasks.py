from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns import tasks
from warledger.models import Account
from warledger.web.api import fields
from warledger.web.api.base import ViewSet


class PlayerTaskSerializer(fields.Plain):
    campaign = serializers.UUIDField(source="seat.campaign_id")
    title = serializers.CharField()
    note = serializers.CharField(allow_blank=True)
    page_url = fields.PageUrl(source="url")


class WaitingViewSet(ViewSet[Account]):
    serializer_class = PlayerTaskSerializer
    filter_backends = ()

    def list(self, request: Request) -> Response:
        """What your campaigns are waiting for you to do."""
        seats = [*self.actor.seats.select_related("campaign")]
        return self.page(tasks.for_seats(seats), PlayerTaskSerializer)

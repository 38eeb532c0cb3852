from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns.api.campaigns import CampaignSerializer
from warledger.campaigns.services import samples
from warledger.models import Campaign
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


class SamplesSerializer(serializers.Serializer[Any]):
    campaigns = CampaignSerializer(many=True)


class SampleViewSet(ViewSet[Campaign]):
    serializer_class = SamplesSerializer

    @extend_schema(request=None, responses={200: SamplesSerializer})
    @write()
    def create(self, request: Request) -> Response:
        """For the host: load any sample campaign that the site lacks. Samples are published."""
        return self.respond({"campaigns": samples.load(actor=self.actor)})

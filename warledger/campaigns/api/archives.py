from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns.api.base import ViewSet
from warledger.campaigns.api.campaigns import CampaignSerializer
from warledger.campaigns.models import Campaign
from warledger.campaigns.services import archives


class ArchiveViewSet(ViewSet[Campaign]):
    serializer_class = CampaignSerializer

    @extend_schema(request=dict[str, Any], responses={201: CampaignSerializer})
    def create(self, request: Request) -> Response:
        """Make a new, private campaign from what `campaigns/{id}/archive/` gave."""
        return self.show(archives.read(actor=self.actor, data=request.data), created=True)

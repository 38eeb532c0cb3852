from contextlib import ExitStack
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns.api.campaigns import CampaignSerializer
from warledger.ledger import archives
from warledger.models import Campaign
from warledger.pictures import zips
from warledger.web.api.parsers import JSONFileParser
from warledger.web.api.views import ViewSet
from warledger.web.api.writes import write


class ZipFileParser(JSONFileParser):
    """Also takes a zip under the other names that it goes by. Its first bytes tell what it is."""

    media_type = "application/*"


class ArchiveViewSet(ViewSet[Campaign]):
    serializer_class = CampaignSerializer
    parser_classes = [JSONFileParser, ZipFileParser]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # Leaving the block closes the upload, and discards a campaign that was not handed over.
        with ExitStack() as self.cleanup:
            return super().dispatch(request, *args, **kwargs)

    def _restore(self) -> dict[str, Any]:
        """Write the campaign in many short transactions. No account can see it yet."""
        if not isinstance(self.request.data, UploadedFile):
            raise ParseError("Send the archive as the body.")
        file = self.cleanup.enter_context(self.request.data)
        campaign = self.cleanup.enter_context(zips.restoring(actor=self.actor, file=file))
        return {"campaign": campaign}

    @extend_schema(
        request={"application/json": dict[str, Any], "application/zip": OpenApiTypes.BINARY},
        responses={201: CampaignSerializer},
    )
    @write(prepare=_restore)
    def create(self, request: Request, campaign: Campaign) -> Response:
        """Make a new, private campaign from what `campaigns/{id}/archive/` or its `zip/` gave."""
        campaign = archives.hand_over(actor=self.actor, campaign=campaign)
        return self.respond(campaign, created=True)

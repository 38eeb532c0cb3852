from contextlib import ExitStack
from functools import cached_property
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response

from warledger.campaigns.api.campaigns import CampaignSerializer
from warledger.ledger import archives
from warledger.models import Campaign
from warledger.web.api.base import ViewSet
from warledger.web.api.parsers import JSONFileParser


class ArchiveViewSet(ViewSet[Campaign]):
    serializer_class = CampaignSerializer
    parser_classes = [JSONFileParser]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self.until_answered:
            return super().dispatch(request, *args, **kwargs)

    def prepare(self) -> None:
        self.restored  # noqa: B018

    @cached_property
    def restored(self) -> Campaign:
        if not isinstance(self.request.data, UploadedFile):
            raise ParseError("Send the archive as the body.")
        file = self.until_answered.enter_context(self.request.data)
        return self.until_answered.enter_context(archives.restoring(actor=self.actor, file=file))

    @extend_schema(request=dict[str, Any], responses={201: CampaignSerializer})
    def create(self, request: Request) -> Response:
        """Make a new, private campaign from what `campaigns/{id}/archive/` gave."""
        return self.show(archives.hand_over(actor=self.actor, campaign=self.restored), created=True)

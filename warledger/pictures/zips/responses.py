from collections.abc import Iterable

from django.http import FileResponse
from django.utils.text import slugify
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from warledger.access import Actor
from warledger.models import Campaign
from warledger.pictures.zips.saving import save

BLOCK = 256 * 1024


class AnyAccept(DefaultContentNegotiation):
    """Lets a program ask for `application/zip`. A refusal is still JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def zip_response(actor: Actor, campaign: Campaign) -> FileResponse:
    """Sends the zip from disk, a block at a time."""
    response = FileResponse(
        save(actor=actor, campaign=campaign),
        as_attachment=True,
        filename=f"{slugify(campaign.name) or 'warledger'}.zip",
        content_type="application/zip",
    )
    response.block_size = BLOCK
    return response

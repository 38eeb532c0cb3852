"""Answers with a picture's bytes, once the caller has decided that the reader may see it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers

from warledger.models import Picture, PictureFile


def picture_response(request: HttpRequest, picture: Picture, *, small: bool) -> HttpResponse:
    """A browser keeps the bytes but asks each time, so a removal holds at once."""
    column = "small" if small else "display"
    etag = f'"{picture.pk.hex}-{column}"'
    response = get_conditional_response(request, etag=etag)
    if response is None:
        content = get_object_or_404(PictureFile.objects.values_list(column, flat=True), pk=picture)
        response = HttpResponse(content, content_type=picture.content_type)
    response["ETag"] = etag
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["Authorization", "Cookie"])
    return response

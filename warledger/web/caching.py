"""Keeps every answer but a static file out of the caches between the site and its reader."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from whitenoise.middleware import WhiteNoiseFileResponse

KEPT_FROM_SHARED_CACHES = {"private", "no-store"}


class PrivateMiddleware(MiddlewareMixin):
    """First in the list, so that it sees the redirects and refusals of the others too."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        policy = {part.strip() for part in response.get("Cache-Control", "").split(",")}
        is_static = isinstance(response, WhiteNoiseFileResponse)
        if not is_static and policy.isdisjoint(KEPT_FROM_SHARED_CACHES):
            # With `no-store`, Back would fetch a form again, without what was typed in it.
            patch_cache_control(response, private=True, no_cache=True)
        return response

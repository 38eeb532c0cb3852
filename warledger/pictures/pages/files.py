"""A picture's address, which takes an API token as well as a sign-in or a seat's link."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.views import APIView

from warledger.access import Actor
from warledger.models import Picture
from warledger.pictures.responses import picture_response
from warledger.web.errors import error_page


@login_not_required
@require_safe
def serve(request: HttpRequest, pk: UUID, small: bool = False) -> HttpResponse:
    try:
        actor = _actor(request)
    except AuthenticationFailed as error:
        response = error_page(request, 401, "authentication_failed", "Wrong token", str(error))
        response["WWW-Authenticate"] = "Bearer"
        return response
    picture = get_object_or_404(Picture, pk=pk, campaign__in=actor.campaigns)
    return picture_response(request, picture, small=small)


def _actor(request: HttpRequest) -> Actor:
    has_token = request.headers.get("Authorization", "").lower().startswith("bearer ")
    return Actor.of(APIView().initialize_request(request) if has_token else request)

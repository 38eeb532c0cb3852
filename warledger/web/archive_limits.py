"""What a request to restore a campaign may weigh, which depends on who sends it."""

from copy import copy
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.views import APIView

from warledger.ledger import archives
from warledger.models import Account

MB = 1_000_000
# The list of pictures, the headers of the most files, and a form around it all.
PACKAGING = 30 * MB


def most_bytes() -> int:
    """Enough for the zip of the largest archive document and a full quota of pictures."""
    pictures: int = settings.PICTURE_QUOTA_MB * MB
    # Zipping a picture again can make it slightly larger.
    return archives.MAX_BYTES + pictures + pictures // 100 + PACKAGING


def too_large() -> str:
    return (
        f"An archive is at most {archives.MAX_BYTES // MB} MB, and its zip may add "
        f"{settings.PICTURE_QUOTA_MB:,} MB of pictures. To send a large one, sign in or use a "
        "valid token, with an account that may start campaigns."
    )


def may_restore(request: HttpRequest) -> bool:
    """Goes by the headers alone, so it can be asked before the body or any middleware."""
    # Authentication sets attributes on the request.
    request = copy(request)
    if request.path.startswith("/api/"):
        try:
            sender = Request(request, authenticators=APIView().get_authenticators()).user
        except APIException:
            return False
    else:
        session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
        sender = auth.get_user(request)
    return isinstance(sender, Account) and sender.may_create_campaigns

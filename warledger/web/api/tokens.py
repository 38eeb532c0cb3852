"""Finds who sent an API token, and keeps a read-only one to reading."""

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth
from knox.crypto import hash_token
from rest_framework import exceptions
from rest_framework.authentication import get_authorization_header
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from warledger.models import Account, ApiToken


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    """`request.auth` is the `ApiToken`. No token expires, so one query finds it."""

    def authenticate(self, request: Request) -> tuple[Account, ApiToken] | None:
        found: tuple[Account, ApiToken] | None = super().authenticate(request)
        if found:
            _, token = found
            _require_may_send(token, request)
        return found

    def authenticate_credentials(self, text: bytes) -> tuple[Account, ApiToken]:
        token = _token_with(text)
        if token is None:
            raise exceptions.AuthenticationFailed("Invalid token.")
        return token.account, token


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    """Describes the header in the OpenAPI schema."""

    target_class = "warledger.web.api.tokens.TokenAuthentication"


def refuse_read_only_token(request: Request) -> None:
    """For a write that needs no token, where a wrong one does no harm."""
    _, _, text = get_authorization_header(request).rpartition(b" ")
    if text and (token := _token_with(text)):
        _require_may_send(token, request)


def _token_with(text: bytes) -> ApiToken | None:
    tokens = ApiToken.objects.filter(account__is_active=True).select_related("account")
    return tokens.filter(secret=hash_token(text.decode(errors="replace"))).first()


def _require_may_send(token: ApiToken, request: Request) -> None:
    # A dry run is refused too: it is the first half of a write.
    if token.read_only and request.method not in SAFE_METHODS:
        raise exceptions.PermissionDenied("This token can only read.", "read-only-token")

"""Answers a request that comes by another address than the site's."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.http.request import split_domain_port
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.utils.deprecation import MiddlewareMixin
from django.views import csrf

from warledger.hosting.site_url import as_origin
from warledger.web.errors import error_page

PROXY_HEADERS = (
    "CF-Connecting-IP",
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)
LONGEST_QUOTED_ADDRESS = 200


class SiteAddressMiddleware(MiddlewareMixin):
    """Refuses unknown hosts. On an HTTPS site, it allows plain HTTP only to a loopback visit."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            return _unknown_host(request)
        if not settings.BEHIND_HTTPS or request.is_secure():
            return None
        if request.path == "/healthz" or _is_loopback_visit(request):
            return None
        return HttpResponsePermanentRedirect(f"{settings.SITE_URL}{request.get_full_path()}")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if settings.BEHIND_HTTPS:
            for cookie in response.cookies.values():
                # Not every browser keeps a secure cookie from http://localhost.
                cookie["secure"] = not _is_loopback_visit(request)
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    if reason != REASON_BAD_ORIGIN % origin:
        return csrf.csrf_failure(request, reason)
    detail = (
        "This form came from an address that is not this site’s, so nothing was changed. "
        f"{_advice(origin)}"
    )
    return error_page(request, 403, "unknown_origin", "Not sent", detail)


def _unknown_host(request: HttpRequest) -> HttpResponse:
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
    address = f"{scheme}://{request.headers.get('Host', '')}"
    detail = (
        f"Warledger is running, but does not answer to this address. {_advice(address)} "
        "A second name goes in WARLEDGER_HOSTS."
    )
    return error_page(request, 400, "unknown_host", "Unknown address", detail)


def _advice(address: str) -> str:
    """Anyone may read this, so it quotes no setting, and no text but a well-formed address."""
    try:
        origin = as_origin(address)
    except ValueError:
        origin = ""
    if not origin or len(origin) > LONGEST_QUOTED_ADDRESS:
        return "If you host this site, set WARLEDGER_URL to its address, and start it again."
    return (
        f"If you host this site and {origin} is your own address for it, "
        "set WARLEDGER_URL to that, and start it again."
    )


def _is_loopback_visit(request: HttpRequest) -> bool:
    """A tunnel connects from loopback too, with any Host, but a visitor cannot drop its headers."""
    if any(header in request.headers for header in PROXY_HEADERS):
        return False
    host, _ = split_domain_port(request.headers.get("Host", ""))
    return host in settings.LOOPBACK and _is_loopback(request.META.get("REMOTE_ADDR", ""))


def _is_loopback(peer: str) -> bool:
    try:
        address = ip_address(peer)
    except ValueError:
        return False
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped.is_loopback
    return address.is_loopback

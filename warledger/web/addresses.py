from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def absolute_url(request: HttpRequest, path: str) -> str:
    """A whole address. The host's own browser may be on loopback, which no phone can reach."""
    host, _ = split_domain_port(request.get_host())
    if settings.SITE_URL and host in settings.LOOPBACK:
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)


def site_origin(request: HttpRequest) -> str:
    return absolute_url(request, "/").removesuffix("/")

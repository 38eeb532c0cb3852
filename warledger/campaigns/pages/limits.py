from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import Throttled

from warledger.campaigns.pages.home import error_page
from warledger.campaigns.services import archives
from warledger.rosters import MAX_BYTES

# Room for a file's form around it, and for what encoding a paste adds.
MOST = 2 * MAX_BYTES
MOST_FOR_ARCHIVES = archives.MAX_BYTES + 100_000


class LimitsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Refuses an oversized request by its length, before any of it is read."""
        length = request.META.get("CONTENT_LENGTH") or ""
        most = MOST_FOR_ARCHIVES if request.path.endswith("/archives/") else MOST
        if str(length).isdecimal() and int(length) > most:
            limits = (
                f"A file is at most {MAX_BYTES // 1_000_000} MB, "
                f"and an archive {archives.MAX_BYTES // 1_000_000} MB."
            )
            return error_page(request, 413, "too_large", "Too large", limits)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Throttled):
            return error_page(request, 429, "throttled", "Too many attempts", str(error))
        return None

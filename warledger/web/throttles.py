"""Limits on what one address may do without an account. The rates are in the settings."""

from typing import Any

from django.http import HttpRequest
from rest_framework.exceptions import Throttled
from rest_framework.throttling import SimpleRateThrottle


class Allowance(SimpleRateThrottle):
    num_requests: int
    duration: int

    def __init__(self, scope: str) -> None:
        self.scope = scope
        super().__init__()

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"allowance:{self.scope}:{self.get_ident(request)}"

    def spend(self, request: HttpRequest) -> None:
        if not self.allow_request(request, None):  # type: ignore[arg-type]
            raise Throttled(self.wait())

    def require(self, request: HttpRequest) -> None:
        """Refuse if it is used up, without spending any."""
        spent = self.cache.get(self.get_cache_key(request, None), [])
        if sum(self.timer() - at < self.duration for at in spent) >= self.num_requests:
            raise Throttled(self.duration)

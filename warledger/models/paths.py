from collections.abc import Hashable
from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def cached_reverse(url_name: str, *args: Hashable) -> str:
    """For a link on every row of a list. The site is always served at the root of its host."""
    return reverse(url_name, args=args)

"""Finds the copy of a pack that a row names by its digest."""

from threading import Lock

from cachetools import LRUCache

from crusade.engine import published
from warledger.models import Campaign

# The kinds of fact that hold a copy, and the key that each has it under.
COPY_KEYS = {"book-chosen": "book", "faction-set": "codex"}

_by_digest: LRUCache[str, str] = LRUCache(published.MOST_CACHED)
_lock = Lock()


def remember(copy: str) -> str:
    """Gives its digest. A preview's copy is in no entry, so the projection hands each one in."""
    digest = published.digest(copy)
    with _lock:
        _by_digest[digest] = copy
    return digest


def copy_in(campaign: Campaign, digest: str) -> str:
    if not digest:
        return ""
    with _lock:
        copy = _by_digest.get(digest)
    if copy is None:
        stored = campaign.entries.filter(kind__in=COPY_KEYS).values_list("kind", "payload")
        copies = (payload.get(COPY_KEYS[kind], "") for kind, payload in stored.iterator())
        copy = next(copy for copy in copies if published.digest(copy) == digest)
        remember(copy)
    return copy

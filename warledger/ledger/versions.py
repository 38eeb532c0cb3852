"""Reads entries as facts.

An entry never changes, so each process parses it once and caches it by id. Without the cache,
confirming a report takes twice as long.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from warledger.core.facts import Fact, Payload
from warledger.ledger.game_facts import Waivers
from warledger.models import Entry

# Of payload as text: a campaign of 2,000 battles fits. As objects it takes about ten times that.
MOST_CHARACTERS = 10_000_000
MOST_BY_ID = 100
COLUMNS = ("payload", "format", "place", "void", "waived")
# An entry's id as text, since building and hashing a UUID for each would be most of the work.
KEY = Cast("pk", TextField())

ReadFact = Callable[[Payload, int], Fact]


@dataclass(frozen=True)
class Version:
    """An entry, or as much of it as a fold needs."""

    fact: Fact
    place: float
    void: bool = False
    waived: tuple[str, ...] = ()

    @classmethod
    def of(cls, entry: Entry, read: ReadFact) -> "Version":
        fact = read(entry.payload, entry.format)
        return cls(fact, entry.place, entry.void, tuple(entry.waived))


class _Cached(NamedTuple):
    version: Version
    characters: int


_cache: LRUCache[str, _Cached] = LRUCache(MOST_CHARACTERS, lambda cached: cached.characters)
_lock = Lock()


def latest_versions(entries: QuerySet[Entry], read: ReadFact) -> dict[UUID, Version]:
    """Each fact's latest version, in the order in which the facts were first written."""
    sequences = dict(entries.values_list(KEY, "sequence"))
    with _lock:
        found = {pk: _cache.get(pk) for pk in sequences}
    unread = [pk for pk, cached in found.items() if cached is None]
    if len(unread) > MOST_BY_ID:
        first_to_last = (sequences[unread[0]], sequences[unread[-1]])
        found.update(_read(entries.filter(sequence__range=first_to_last), read))
    elif unread:
        found.update(_read(Entry.objects.filter(pk__in=unread), read))
    return {cached.version.fact.id: cached.version for cached in found.values() if cached}


def _read(entries: QuerySet[Entry], read: ReadFact) -> dict[str, _Cached]:
    found = {}
    for entry in entries.only(*COLUMNS).annotate(key=KEY):
        characters = min(len(str(entry.payload)), MOST_CHARACTERS)
        found[entry.key] = _Cached(Version.of(entry, read), characters)
    with _lock:
        _cache.update(found)
    return found


def in_story_order(versions: Mapping[UUID, Version]) -> list[Version]:
    # The sort is stable, so facts that share a place stay in the order first written.
    return sorted(versions.values(), key=attrgetter("place"))


def waivers_of(versions: Mapping[UUID, Version]) -> Waivers:
    return {(fact_id, rule) for fact_id, version in versions.items() for rule in version.waived}

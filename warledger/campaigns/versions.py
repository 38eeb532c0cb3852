"""Reads entries as facts. An entry never changes, so each process parses it only once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any
from uuid import UUID

from cachetools import LRUCache
from django.db.models import QuerySet

from warledger.campaigns.models import Entry
from warledger.facts import Fact

# Of payload as text: a campaign of 2,000 battles fits. As objects it takes about ten times that.
MOST_CHARACTERS = 10_000_000
MOST_BY_ID = 100


@dataclass(frozen=True)
class Version:
    """The entry that counts for a fact, as much of it as a fold needs."""

    fact: Fact
    place: float
    void: bool = False
    waived: tuple[str, ...] = ()


_parsed: LRUCache[UUID, tuple[Version, int]] = LRUCache(MOST_CHARACTERS, lambda kept: kept[1])
_lock = Lock()


def latest(
    entries: QuerySet[Entry], parse: Callable[[Mapping[str, Any]], Fact]
) -> dict[UUID, Version]:
    """Each fact's latest version, in the order in which the facts were first written."""
    listed = list(entries.values_list("pk", "sequence"))
    with _lock:
        found = {pk: _parsed.get(pk) for pk, _ in listed}
    if unread := [sequence for pk, sequence in listed if not found[pk]]:
        rows = Entry.objects.filter(pk__in=[pk for pk, kept in found.items() if not kept])
        if len(unread) > MOST_BY_ID:
            rows = entries.filter(sequence__range=(unread[0], unread[-1]))
        for pk, payload, place, void, waived in rows.values_list(
            "pk", "payload", "place", "void", "waived"
        ):
            size = min(len(str(payload)), MOST_CHARACTERS)
            found[pk] = kept = Version(parse(payload), place, void, tuple(waived)), size
            with _lock:
                _parsed[pk] = kept
    return {kept[0].fact.id: kept[0] for kept in found.values() if kept}

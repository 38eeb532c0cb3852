"""Each event's recent folds, so that a result or a kept card is folded onto the last state.

A fold is reused only with the same numbers and seats, and for a story that begins with the very
same facts. So nothing here can go stale, and a process that has forgotten one is merely slower.
"""

from collections.abc import Collection
from threading import Lock
from uuid import UUID

from cachetools import LRUCache

from dominatus.engine import facts
from dominatus.engine.cards import Numbers
from dominatus.engine.fold import fold, fold_onto
from dominatus.engine.play import Play
from dominatus.engine.state import Dominatus

# Room for two whole events of 256 players.
MOST_FACTS = 12_000

# By the id of the first fact: the latest fold, and the one before it.
_recent: LRUCache[UUID, list[Dominatus]] = LRUCache(
    MOST_FACTS, getsizeof=lambda states: max(len(state.story) for state in states)
)
_lock = Lock()


def state_of(
    numbers: Numbers,
    names: dict[UUID, str],
    story: list[facts.DominatusFact],
    removed: Collection[UUID],
) -> Dominatus:
    """It is shared, so nothing may change it."""
    if not 0 < len(story) <= MOST_FACTS:
        return fold(numbers, names, story, removed)
    with _lock:
        recent = _recent.get(story[0].id, [])
    for earlier in recent:
        if (earlier.numbers, earlier.names, earlier.removed) != (numbers, names, removed):
            continue
        if play := Play.since(earlier, story):
            return _remember(fold_onto(earlier, play), [earlier]) if play.added else earlier
    return _remember(fold(numbers, names, story, removed), recent[:1])


def _remember(state: Dominatus, older: list[Dominatus]) -> Dominatus:
    """An older fold is kept too, since the new one may be a preview that is never saved."""
    with _lock:
        _recent[state.story[0].id] = [state, *older]
    return state

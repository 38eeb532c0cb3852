"""Recent folds, so that a new fact is folded onto the last state instead of from the start.

A write folds several times. Without this cache, a change or a report takes over twice as long.

A fold is reused only for a story that begins with the very same facts. So nothing here can go
stale, and a process that has forgotten one is merely slower.
"""

from collections.abc import Sequence
from threading import Lock
from uuid import UUID

from cachetools import LRUCache

from crusade.engine import facts
from crusade.engine.fold import Fold, fold
from crusade.engine.rules import Rules
from crusade.engine.state import Crusade

# Room for a whole campaign of 2,000 battles, which a new chapter or house rule folds.
MOST_FACTS = 12_000

# For each group of forces, its two latest folds, newest first.
_recent: LRUCache[tuple[UUID, ...], list[Fold]] = LRUCache(
    MOST_FACTS, getsizeof=lambda folds: len(folds[0].story) + 1
)
_lock = Lock()


def state_of(book: Rules, story: Sequence[facts.CrusadeFact]) -> Crusade:
    forces = tuple(fact.id for fact in story if isinstance(fact, facts.ForceFounded))
    with _lock:
        cached = _recent.get(forces, [])
    usable = [earlier for earlier in cached if earlier.leads_to(book, story)]
    start = max(usable, key=lambda earlier: len(earlier.story), default=None)
    state = fold(book, story, start)

    already_cached = start is not None and len(start.story) == len(story)
    if not already_cached and len(story) < MOST_FACTS:
        # An older fold is kept too, since the new one may be a preview that is never saved.
        older = [start] if start else cached[:1]
        with _lock:
            _recent[forces] = [Fold(book, list(story), state.copy()), *older]
    return state

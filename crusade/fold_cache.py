"""Recent folds, so that a new fact is folded onto the last state instead of from the start.

A fold is used only for a story that begins with the very same facts. So nothing here can go stale,
and a process that has forgotten one is merely slower.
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

_recent: LRUCache[tuple[UUID, ...], list[Fold]] = LRUCache(
    MOST_FACTS, lambda folds: len(folds[0].story) + 1
)
_lock = Lock()


def state_of(book: Rules, story: Sequence[facts.CrusadeFact]) -> Crusade:
    forces = tuple(fact.id for fact in story if fact.kind == "force-founded")
    with _lock:
        known = _recent.get(forces, [])
    usable = (earlier for earlier in known if earlier.leads_to(book, story))
    start = max(usable, key=lambda earlier: len(earlier.story), default=None)
    state = fold(book, story, start)
    if len(story) < MOST_FACTS and not (start and len(start.story) == len(story)):
        # The one that it started from stays too, since this may be a preview that is never saved.
        kept = [Fold(book, list(story), state.copy()), *([start] if start else known[:1])]
        with _lock:
            _recent[forces] = kept
    return state

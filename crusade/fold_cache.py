"""Recent folds, so that a new fact is folded onto the last state instead of from the start.

A write folds several times. Without this cache, a change or a report takes over twice as long.

A fold is reused only for a story that begins with the very same facts. So nothing here can go
stale, and a process that has forgotten one is merely slower.
"""

from threading import Lock
from uuid import UUID

from cachetools import LRUCache

from crusade.engine import facts
from crusade.engine.fold import Fold, Story, fold
from crusade.engine.rules import Rules
from crusade.engine.state import Crusade
from crusade.engine.war import fold as war_fold
from crusade.engine.war.state import War
from crusade.packs import wars

# Room for a whole campaign of 2,000 battles, which a new chapter or house rule folds.
MOST_FACTS = 12_000
MOST_WARS = 8

# For each group of forces, its two latest folds, newest first.
_recent: LRUCache[tuple[UUID, ...], list[Fold]] = LRUCache(
    MOST_FACTS, getsizeof=lambda folds: len(folds[0].story) + 1
)
# By the id of the first fact. A write folds the war before it, and several times after.
_recent_wars: LRUCache[UUID, list[war_fold.Fold]] = LRUCache(MOST_WARS)
_lock = Lock()


def state_of(book: Rules, story: Story) -> Crusade:
    start = _start_for(book, story)
    state = fold(book, story, start)
    if start is None or len(start.story) < len(story):
        _keep(Fold(book, list(story), state.copy()), start)
    return state


def war_of(story: Story) -> War:
    """It is shared, so nothing may change it."""
    if not story:
        return War()
    with _lock:
        cached = _recent_wars.get(story[0].id, [])
    for earlier in cached:
        if earlier.story == story:
            return earlier.war
    start = next((earlier for earlier in cached if earlier.leads_to(story)), None)
    new = start.continued(story) if start else war_fold.Fold.of(story, wars.system_of)
    older = [start] if start else cached[:1]
    with _lock:
        _recent_wars[story[0].id] = [new, *older]
    return new.war


def remember(book: Rules, story: Story, state: Crusade) -> None:
    """For a state that was folded elsewhere, and that nothing will change."""
    _keep(Fold(book, list(story), state), _start_for(book, story))


def _start_for(book: Rules, story: Story) -> Fold | None:
    with _lock:
        cached = _recent.get(_forces_in(story), [])
    usable = [earlier for earlier in cached if earlier.leads_to(book, story)]
    return max(usable, key=lambda earlier: len(earlier.story), default=None)


def _keep(new: Fold, start: Fold | None) -> None:
    """An older fold is kept too, since the new one may be a preview that is never saved."""
    if len(new.story) < MOST_FACTS:
        forces = _forces_in(new.story)
        with _lock:
            older = [start] if start else _recent.get(forces, [])[:1]
            _recent[forces] = [new, *older]


def _forces_in(story: Story) -> tuple[UUID, ...]:
    return tuple(fact.id for fact in story if isinstance(fact, facts.ForceFounded))

"""The facts that pass between the war and the forces, and how a write brings them up to date.

Only what the write itself has changed is written again. So a war's system that is mended in a
later release changes no force's totals by itself.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar
from uuid import UUID, uuid5

from crusade.engine import facts
from crusade.engine.state import Crusade
from crusade.engine.tables.wars import Spoil
from crusade.engine.war.state import War
from warledger.core.facts import Fact

T = TypeVar("T")
# The ids of a cause and of a force.
Key = tuple[UUID, UUID]
Spoils = dict[Key, list[Spoil]]


class Update(NamedTuple):
    fact: facts.SpoilsGiven | facts.PointsCounted
    void: bool = False


def spoils_changed(before: War | None, after: War | None) -> Spoils:
    """What each force is now due, wherever that has changed."""
    return _changed(before.spoils if before else {}, after.spoils if after else {}, [])


def points_changed(before: Crusade, after: Crusade) -> dict[Key, int]:
    """What each force now counts for its alliance, wherever that has changed."""
    return _changed(_points_in(before), _points_in(after), 0)


def _points_in(state: Crusade) -> dict[Key, int]:
    return {
        (cause, force.id): points
        for force in state.forces.values()
        for cause, points in force.war_points.items()
    }


def _changed(before: Mapping[Key, T], after: Mapping[Key, T], nothing: T) -> dict[Key, T]:
    keys = {**before, **after}
    now = {key: after.get(key, nothing) for key in keys}
    return {key: value for key, value in now.items() if value != before.get(key, nothing)}


def spoils_updates(due: Spoils, stored: Iterable[Fact]) -> list[Update]:
    """`stored` includes the void facts, whose ids are used again."""
    ids = _ids_of(facts.SpoilsGiven, stored) if due else {}
    updates = []
    for (cause, force), spoils in due.items():
        fact_id = ids.get((cause, force)) or uuid5(cause, f"spoils {force}")
        fact = facts.SpoilsGiven(id=fact_id, force=force, cause=cause, spoils=tuple(spoils))
        updates.append(Update(fact, void=not spoils))
    return updates


def points_updates(counted: Mapping[Key, int], stored: Iterable[Fact]) -> list[Update]:
    ids = _ids_of(facts.PointsCounted, stored) if counted else {}
    updates = []
    for (cause, force), points in counted.items():
        fact_id = ids.get((cause, force)) or uuid5(cause, f"points {force}")
        fact = facts.PointsCounted(id=fact_id, force=force, cause=cause, points=points)
        updates.append(Update(fact, void=not points))
    return updates


def _ids_of(
    kind: type[facts.SpoilsGiven | facts.PointsCounted], stored: Iterable[Fact]
) -> dict[Key, UUID]:
    """They are looked up, because an archive gives every fact a new id."""
    return {(fact.cause, fact.force): fact.id for fact in stored if isinstance(fact, kind)}

"""Who takes a territory, and what it pays."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache
from typing import assert_never
from uuid import UUID

from crusade.engine import facts
from crusade.engine.tables import Reward
from crusade.engine.tables.territories import MOST_TERRITORIES, TerritoryDetails
from crusade.engine.tables.wars import Spoil
from crusade.engine.war.state import Outcome, Territory, Turn, War

# The outcomes that an officer brings about. Those of one day are one step of the history.
BY_AN_OFFICER = (Outcome.GIVEN, Outcome.REMOVED)
# The id of every spoil that a territory pays.
TERRITORY = "territory"
NOTHING = Reward()


def apply(war: War, fact: facts.MapFact) -> None:
    if isinstance(fact, facts.MapSet):
        war.settings = fact.settings
        return
    territory_id = fact.id if isinstance(fact, facts.TerritoryAdded) else fact.territory
    territory = war.territories.get(territory_id)
    if territory is None or territory.removed:
        return
    match fact:
        case facts.TerritoryAdded():
            _link(war, territory, fact.details.neighbours)
        case facts.TerritoryChanged():
            _change(war, territory, fact.details)
        case facts.TerritoryGiven():
            _give(war, territory, fact)
        case facts.TerritoryRemoved():
            _unlink(war, territory)
            territory.removed = True
            territory.home_of = None
            _turn(war, territory, fact.id, fact.removed_on, Outcome.REMOVED, None)
        case _:
            assert_never(fact)


def link_from_the_start(war: War) -> None:
    """A battle that was fought before the map was drawn is settled with its first links."""
    for territory in war.territories.values():
        _link(war, territory, territory.details.neighbours)


def _change(war: War, territory: Territory, details: TerritoryDetails) -> None:
    territory.details = details
    _unlink(war, territory)
    _link(war, territory, details.neighbours)


def _link(war: War, territory: Territory, neighbour_ids: Iterable[UUID]) -> None:
    for neighbour_id in neighbour_ids:
        neighbour = war.territories.get(neighbour_id)
        if neighbour and neighbour is not territory and not neighbour.removed:
            territory.neighbours.add(neighbour.id)
            neighbour.neighbours.add(territory.id)


def _unlink(war: War, territory: Territory) -> None:
    for neighbour_id in territory.neighbours:
        war.territories[neighbour_id].neighbours.discard(territory.id)
    territory.neighbours = set()


def _give(war: War, territory: Territory, fact: facts.TerritoryGiven) -> None:
    """A force that has been disbanded holds nothing."""
    territory.home_of = fact.home_of if fact.home_of in war.teams else None
    holder = fact.holder if fact.holder in war.teams else None
    if holder != territory.holder:
        _turn(war, territory, fact.id, fact.given_on, Outcome.GIVEN, holder)


def fight(war: War, header: facts.BattleFought) -> None:
    """Settle the battle's territory, and then pay each force for what its side holds."""
    territory = war.territories.get(header.territory) if header.territory else None
    if territory and not territory.removed:
        outcome, holder = _outcome(war, territory, header)
        _turn(war, territory, header.id, header.played_on, outcome, holder)
        if outcome is Outcome.TAKEN:
            taker = next(side for side in header.sides if side.force == holder)
            _pay(war, taker.id, taker.force, [territory], "taken")

    for side in header.sides:
        if side.force:
            _pay(war, side.id, side.force, war.held_by(war.side_of(side.force)), "battle")


def _outcome(
    war: War, territory: Territory, header: facts.BattleFought
) -> tuple[Outcome, UUID | None]:
    """What the battle does to the territory, and who holds it afterwards."""
    holder = territory.holder
    defenders = war.side_of(holder) if holder else []
    winning = [side for side in header.sides if side.result == "win"]
    winners = [side.force for side in winning if side.force and side.force in war.teams]

    if any(winner in defenders for winner in winners):
        return Outcome.HELD, holder
    if not winning and war.settings.draw == "holds":
        return Outcome.UNCHANGED, holder
    if territory.home_of in defenders and not war.settings.home_can_fall:
        return Outcome.HOME_GROUND, holder
    if winners:
        able = [winner for winner in winners if _can_reach(war, winner, territory)]
        return (Outcome.TAKEN, able[0]) if able else (Outcome.OUT_OF_REACH, holder)

    # A draw, or a guest's victory. It costs the holder nothing if they were not there.
    was_defended = any(side.force in defenders for side in header.sides)
    return (Outcome.FREED, None) if was_defended else (Outcome.UNCHANGED, holder)


def _can_reach(war: War, force_id: UUID, territory: Territory) -> bool:
    if not war.settings.neighbours_only:
        return True
    side = war.side_of(force_id)
    held = [own.id for own in war.held_by(side)]
    return is_within_reach(held, territory.neighbours, is_home=territory.home_of in side)


def is_within_reach(held: Collection[UUID], neighbours: Collection[UUID], is_home: bool) -> bool:
    """A side with no territory can land anywhere, and any side can go back to its home ground."""
    return is_home or not held or any(territory_id in neighbours for territory_id in held)


def begin_chapter(war: War, fact: facts.ChapterBegun) -> None:
    for force_id in war.teams:
        _pay(war, fact.id, force_id, war.held_by(war.side_of(force_id)), "chapter")


def leave_team(war: War, fact: facts.TeamJoined) -> None:
    """A team keeps what a leaver took, except their home ground. The last to leave takes it all."""
    staying = [force_id for force_id in war.side_of(fact.force) if force_id != fact.force]
    if not staying:
        return
    for territory in war.held_by([fact.force]):
        if territory.home_of != fact.force:
            _turn(war, territory, fact.id, None, Outcome.HANDED_ON, staying[0])


def _turn(
    war: War,
    territory: Territory,
    fact_id: UUID,
    day: date | None,
    outcome: Outcome,
    holder: UUID | None,
) -> None:
    last = war.last_turn
    step = 1
    if last:
        by_an_officer = outcome in BY_AN_OFFICER and last.outcome in BY_AN_OFFICER
        is_one_step = last.fact == fact_id or (by_an_officer and last.day == day)
        step = last.step if is_one_step else last.step + 1
    war.last_turn = Turn(step, fact_id, day, outcome, holder)
    territory.history.append(war.last_turn)
    if holder != territory.holder:
        war.hand_over(territory, holder)


def _pay(war: War, cause: UUID, force_id: UUID | None, held: list[Territory], when: str) -> None:
    for territory in held:
        income = war.income_of(territory)
        if force_id and income and income.when == when and income.reward != NOTHING:
            war.spoils[cause, force_id].append(_spoil(territory.details.name, income.reward))


@lru_cache(maxsize=MOST_TERRITORIES)
def _spoil(name: str, reward: Reward) -> Spoil:
    """Cached, since a fold pays the same few incomes for every battle."""
    return Spoil(id=TERRITORY, name=name, reward=reward)

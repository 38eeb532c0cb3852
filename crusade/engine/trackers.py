"""Sets the counters and trackers of a force or a unit, with a line for each change."""

from uuid import UUID

from crusade.engine.state import Card, Force, Line, Total
from crusade.engine.tables import NOT_SET, Counter, Kept, Tracked, Tracker
from warledger.core.names import by_id


def holder_of(force: Force, card: Card | None, kept: Kept) -> Force | Card | None:
    return card if kept.on == "unit" else force


def change_counter(
    force: Force, card: Card | None, counter: Counter, change: int, source: str
) -> None:
    """It stops at its lowest and highest values. One that is already higher is not cut down."""
    holder = holder_of(force, card, counter)
    if holder is None:
        return
    before = holder.counters.get(counter.id, 0)
    after = max(counter.least, before + change)
    if counter.most:
        after = min(after, max(counter.most, before))
    if after == before:
        return
    holder.counters[counter.id] = after
    card_id = holder.id if isinstance(holder, Card) else None
    line = Line(force.occasion, card_id, source, Total.COUNTERS, after - before, counter)
    force.lines.append(line)

    stage = counter.stage_at(after)
    if stage and stage != counter.stage_at(before):
        force.note(card if card_id else None, f"Now {stage.name}")


def set_tracker(
    force: Force, card: Card | None, tracker: Tracker, value: Tracked, source: str
) -> None:
    """A tracker that is not set is left out of its holder's."""
    holder = holder_of(force, card, tracker)
    if holder is None or holder.trackers.get(tracker.id, NOT_SET) == value:
        return
    before = holder.trackers.pop(tracker.id, NOT_SET)
    if value != NOT_SET:
        holder.trackers[tracker.id] = value
    if tracker.keyword:
        _move_keyword(force, tracker.keyword.upper(), before, value)

    change = (
        source if tracker.kind == "records" else f"{describe(force, tracker, value)} ({source})"
    )
    force.note(holder if isinstance(holder, Card) else None, f"{tracker.name}: {change}")


def turn_to_battle(force: Force, battle_id: UUID) -> None:
    """A force can be mustered for several battles, and each has its own role and the like."""
    for other_id in force.mustered.keys() - force.set_aside.keys() - {battle_id}:
        force.set_aside[other_id] = {
            tracker.id: force.trackers.get(tracker.id, NOT_SET)
            for tracker in force.rules.trackers
            if tracker.for_a_battle
        }
    for tracker_id, value in force.set_aside.pop(battle_id, {}).items():
        if tracker := force.rules.tracker.get(tracker_id):
            set_tracker(force, None, tracker, value, "As it mustered for this battle")


def with_option(tracker: Tracker, held: Tracked, option: str | None) -> Tracked:
    """What a reward makes of a tracker: a flag goes on, a choice changes, and a set grows."""
    if tracker.kind == "flag":
        return Tracked(flag=True)
    if option not in by_id(tracker.options) or option in held.options:
        return held
    others = held.options if tracker.kind == "set" else ()
    return Tracked(options=(*others, option))


def describe(force: Force, tracker: Tracker, value: Tracked) -> str:
    if tracker.kind == "flag":
        return "yes" if value.flag else "no"
    if value.unit in force.cards:
        return force.cards[value.unit].name
    options = by_id(tracker.options)
    names = [options[option].name for option in value.options if option in options]
    names += [record.name for record in value.records]
    return ", ".join(names) or "none"


def _move_keyword(force: Force, keyword: str, before: Tracked, after: Tracked) -> None:
    if before.unit in force.cards:
        force.cards[before.unit].keyword_changes.pop(keyword, None)
    if after.unit in force.cards:
        force.cards[after.unit].keyword_changes[keyword] = True

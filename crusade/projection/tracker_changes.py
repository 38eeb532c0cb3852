"""A change to a row's counters or trackers, which a preview shows one at a time and by name."""

from collections.abc import Iterator
from dataclasses import dataclass

from crusade.engine import tracker_values
from crusade.engine.state import Force
from crusade.engine.tables import NOT_SET
from warledger.ledger.projection import Change, Shown


@dataclass(frozen=True)
class Itemised(Change):
    items: tuple[Shown, ...]

    @property
    def shown(self) -> tuple[Shown, ...]:
        return self.items


def itemised(change: Change, force: Force) -> Change:
    """Trackers take the plain shape that the API gives them in."""
    if change.field == "counters":
        items = tuple(_counters(change, force))
        return Itemised(change.row, change.field, change.before, change.after, items)
    before = tracker_values.all_plain(change.before, force.rules)
    after = tracker_values.all_plain(change.after, force.rules)
    return Itemised(change.row, change.field, before, after, tuple(_trackers(change, force)))


def _counters(change: Change, force: Force) -> Iterator[Shown]:
    for counter_id in change.before | change.after:
        before = change.before.get(counter_id, 0)
        after = change.after.get(counter_id, 0)
        if before != after:
            yield Shown(force.rules.counter_name(counter_id), before, after)


def _trackers(change: Change, force: Force) -> Iterator[Shown]:
    units = {card.id: card.name for card in force.cards.values()}
    held_before = tracker_values.from_row(change.before)
    held_after = tracker_values.from_row(change.after)
    for tracker in force.rules.trackers:
        before = tracker_values.in_words(tracker, held_before.get(tracker.id, NOT_SET), units)
        after = tracker_values.in_words(tracker, held_after.get(tracker.id, NOT_SET), units)
        if before != after:
            yield Shown(tracker.name, before, after)

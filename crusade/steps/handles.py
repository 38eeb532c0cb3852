"""A system's handles on the counters and trackers that its pack lists.

`of` reads one from a force or a unit. The other methods give the effect that changes it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from crusade.engine import eligibility
from crusade.engine.facts.effects import ChangeCounter, SetTracker
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force
from crusade.engine.tables import NOT_SET, Record, Stage, Tracked


class Holder(Protocol):
    """A force or a unit, from a fold or from its row."""

    @property
    def rules(self) -> Rules: ...

    @property
    def counters(self) -> Mapping[str, int]: ...

    @property
    def trackers(self) -> Mapping[str, Tracked]: ...


@dataclass(frozen=True)
class Number:
    id: str

    def of(self, holder: Holder) -> int:
        return holder.counters.get(self.id, 0)

    def name(self, holder: Holder) -> str:
        return holder.rules.counter_name(self.id)

    def stage(self, holder: Holder) -> Stage:
        counter = holder.rules.counter[self.id]
        return counter.stage_at(self.of(holder)) or counter.stages[0]

    def add(self, holder: Holder, amount: int, why: str) -> ChangeCounter:
        card_id = holder.id if isinstance(holder, Card) else None
        return ChangeCounter(why=why, card=card_id, counter=self.id, amount=amount)

    def set(self, holder: Holder, value: int, why: str) -> ChangeCounter:
        return self.add(holder, value - self.of(holder), why)


@dataclass(frozen=True)
class TrackerHandle:
    id: str

    def is_set(self, holder: Holder) -> bool:
        return self.id in holder.trackers

    def clear(self, holder: Holder, why: str) -> SetTracker:
        return self._set(holder, NOT_SET, why)

    def _held(self, holder: Holder) -> Tracked:
        return holder.trackers.get(self.id, NOT_SET)

    def _set(self, holder: Holder, value: Tracked, why: str) -> SetTracker:
        card_id = holder.id if isinstance(holder, Card) else None
        return SetTracker(why=why, card=card_id, tracker=self.id, value=value)


class Flag(TrackerHandle):
    def set(self, holder: Holder, why: str) -> SetTracker:
        return self._set(holder, Tracked(flag=True), why)


class WithOptions(TrackerHandle):
    def options(self, holder: Holder) -> dict[str, str]:
        """The name of every option, by its id."""
        return {option.id: option.name for option in holder.rules.tracker[self.id].options}

    def explained(self, holder: Holder) -> dict[str, str]:
        """The same, each followed by what it does."""
        every = holder.rules.tracker[self.id].options
        return {option.id: f"{option.name}. {option.effect}" for option in every}

    def open_to(self, force: Force) -> dict[str, str]:
        """The names of the options whose `needs` the force meets."""
        every = force.rules.tracker[self.id].options
        return {one.id: one.name for one in every if eligibility.allows(force, one.needs)}


class Choice(WithOptions):
    def of(self, holder: Holder) -> str:
        """The option's id, or nothing."""
        return next(iter(self._held(holder).options), "")

    def set(self, holder: Holder, option: str, why: str) -> SetTracker:
        return self._set(holder, Tracked(options=(option,)), why)


class Choices(WithOptions):
    """A `set` tracker, in the order that its options were added."""

    def of(self, holder: Holder) -> tuple[str, ...]:
        return self._held(holder).options

    def held(self, holder: Holder) -> dict[str, str]:
        """The name of each option that it holds, by its id, in the pack's order."""
        return {key: name for key, name in self.options(holder).items() if key in self.of(holder)}

    def lacking(self, holder: Holder) -> dict[str, str]:
        """The same, of the others."""
        held = self.of(holder)
        return {key: name for key, name in self.options(holder).items() if key not in held}

    def set(self, holder: Holder, options: Iterable[str], why: str) -> SetTracker:
        return self._set(holder, Tracked(options=tuple(dict.fromkeys(options))), why)

    def add(self, holder: Holder, option: str, why: str) -> SetTracker:
        return self.set(holder, [*self.of(holder), option], why)

    def earn(self, holder: Holder, goals: Mapping[str, bool]) -> Iterator[SetTracker]:
        """Add each option whose goal is met, as with badges."""
        for option, is_met in goals.items():
            if is_met and option not in self.of(holder):
                yield self.add(holder, option, f"earned {self.options(holder)[option]}")

    def remove(self, holder: Holder, option: str, why: str) -> SetTracker:
        return self.set(holder, [held for held in self.of(holder) if held != option], why)


class Post(TrackerHandle):
    """A `unit` tracker."""

    def of(self, force: Force, holder: Card | None = None) -> Card | None:
        """Its unit, while that serves. `holder` keeps the tracker, if the force does not."""
        units = (card for card in force.serving if self.is_held_by(card, holder or force))
        return next(units, None)

    def is_held_by(self, card: Card, holder: Holder) -> bool:
        return self._held(holder).unit == card.id

    def set(self, holder: Holder, card: Card, why: str) -> SetTracker:
        return self._set(holder, Tracked(unit=card.id), why)


class Records(TrackerHandle):
    def of(self, holder: Holder) -> tuple[Record, ...]:
        return self._held(holder).records

    def set(self, holder: Holder, records: Iterable[Record], why: str) -> SetTracker:
        """`why` is the whole of the line, so it should say what changed."""
        return self._set(holder, Tracked(records=tuple(records)), why)

    def put(self, holder: Holder, position: int, record: Record, why: str) -> SetTracker:
        records = list(self.of(holder))
        records[position] = record
        return self.set(holder, records, why)

"""For when the rules outrun the app: counters and trackers set by hand, and a player's own honours.

A change stands at once, and a player's is shown at the desk. None gives XP, RP or supply.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar
from uuid import UUID, uuid4

from django.utils.text import Truncator

from crusade import limits
from crusade.engine import facts, tracker_values
from crusade.engine.facts import effects
from crusade.engine.state import Card, Force
from crusade.engine.tables import NOT_SET, Counter, Kept, Tracked
from crusade.models import CrusadeCard, OrderOfBattle
from crusade.projection import CrusadeProjection
from crusade.services.ledger import Writer, card_in, writing_for
from warledger.access import Actor
from warledger.core.facts import Problem, Refused
from warledger.ledger.writes import COMMIT, WriteOptions, WriteResult

K = TypeVar("K", bound=Kept)
BY_HAND = "Set by hand"
LONGEST_DESCRIPTION = 300


def set_trackers(
    *,
    actor: Actor,
    force: OrderOfBattle,
    card: CrusadeCard | None = None,
    counters: Mapping[str, int],
    trackers: Mapping[str, object],
    reason: str,
    options: WriteOptions = COMMIT,
) -> WriteResult[OrderOfBattle | CrusadeCard]:
    """Give new values, by id, to those of a card or else of the force. Trackers come plain."""
    with writing_for(actor, force, options) as (writer, state):
        unit = _serving(state, card.pk) if card else None
        changes = dict(_counter_changes(state, unit, counters))
        changes |= dict(_tracker_changes(state, unit, trackers))
        if not changes:
            raise Refused.outright("nothing-changed", "Change a counter or a tracker.")
        what = f"{card or force}: {'; '.join(changes)}"
        result = _commit(writer, force.pk, list(changes.values()), what, reason)
        return result.map(lambda rows: rows.cards[card.pk] if card else rows.forces[force.pk])


def write_honour(
    *,
    actor: Actor,
    card: CrusadeCard,
    name: str,
    effect: str = "",
    reason: str,
    options: WriteOptions = COMMIT,
) -> WriteResult[CrusadeCard]:
    """It takes a slot, and uses an honour that the unit has to choose if there is one."""
    with writing_for(actor, card.force, options) as (writer, state):
        unit = _serving(state, card.pk)
        if not options.override:
            _require_room(unit)
        why = "written by hand"
        pick = facts.OwnHonour(name=name, effect=effect)
        changes: list[effects.AnyEffect] = [
            effects.GiveHonour(why=why, card=unit.id, id=uuid4(), pick=pick)
        ]
        if unit.pending_honours:
            changes.append(effects.OweHonours(why=f"took {name}", card=unit.id, amount=-1))
        result = _commit(writer, state.id, changes, f"{card} gained {name}, {why}", reason)
        return result.map(lambda rows: rows.cards[card.pk])


def take_off_honour(
    *, actor: Actor, card: CrusadeCard, honour_id: UUID, reason: str, options: WriteOptions = COMMIT
) -> WriteResult[CrusadeCard]:
    """If it used an honour that the unit had to choose, the unit has that to choose again."""
    with writing_for(actor, card.force, options) as (writer, state):
        unit = _serving(state, card.pk)
        own = {honour.id: honour for honour in unit.honours if honour.kind == "own"}
        if honour_id not in own:
            raise Refused.outright("unknown-honour", f"{card} has no such honour of its own.")
        name = own[honour_id].name
        changes: list[effects.AnyEffect] = [
            effects.TakeHonour(why="taken off by hand", card=unit.id, honour=honour_id)
        ]
        if _used_a_choice(writer, honour_id):
            changes.append(effects.OweHonours(why=f"gave up {name}", card=unit.id, amount=1))
        result = _commit(writer, state.id, changes, f"{card} gave up {name}", reason)
        return result.map(lambda rows: rows.cards[card.pk])


def bounds_of(counter: Counter) -> tuple[int, int]:
    return counter.least, counter.most or limits.COUNTER


def _commit(
    writer: Writer, force_id: UUID, changes: Sequence[effects.AnyEffect], what: str, reason: str
) -> WriteResult[CrusadeProjection]:
    fact = facts.ChangedByHand(
        id=uuid4(),
        force=force_id,
        reason=reason,
        effects=tuple(changes),
        by_officer=writer.role.is_officer,
    )
    writer.write(fact, f"{_shortened(what)} ({reason})")
    return writer.commit()


def _shortened(text: str) -> str:
    return Truncator(text).chars(LONGEST_DESCRIPTION)


def _serving(force: Force, card_id: UUID) -> Card:
    card = card_in(force, card_id)
    if card.removed:
        raise Refused.outright("unit-removed", f"{card.name} is no longer in the Order of Battle.")
    return card


def _require_room(card: Card) -> None:
    if not card.progresses:
        raise Refused([Problem("no-honours", f"{card.name} gains no Battle Honours.")])
    if len(card.honours) >= card.most_honours:
        message = f"{card.name} can hold {card.most_honours} honours, and has no room for another."
        raise Refused([Problem("honour-limit", message)])


def _used_a_choice(writer: Writer, honour_id: UUID) -> bool:
    for fact in writer.facts_of(facts.ChangedByHand):
        given = [effect.id for effect in fact.effects if isinstance(effect, effects.GiveHonour)]
        if honour_id in given:
            return any(isinstance(effect, effects.OweHonours) for effect in fact.effects)
    return False


def _kept_by(card: Card | None, known: Mapping[str, K], kept_id: str, noun: str) -> K:
    kept_on = "unit" if card else "force"
    if kept_id not in known or known[kept_id].on != kept_on:
        raise Refused.outright(f"unknown-{noun}", f"This {kept_on} has no {noun} “{kept_id}”.")
    return known[kept_id]


def _counter_changes(
    force: Force, card: Card | None, values: Mapping[str, int]
) -> Iterator[tuple[str, effects.AnyEffect]]:
    """Each change in words, with its effect."""
    card_id = card.id if card else None
    for counter_id, value in values.items():
        counter = _kept_by(card, force.rules.counter, counter_id, "counter")
        before = (card or force).counters.get(counter_id, 0)
        if value == before:
            continue
        least, most = bounds_of(counter)
        if not least <= value <= most:
            message = f"{counter.name} can be from {least} to {most:,}."
            raise Refused.outright("bad-counter", message)
        amount = max(value - before, -limits.POINTS)
        effect = effects.ChangeCounter(why=BY_HAND, card=card_id, counter=counter_id, amount=amount)
        yield f"{counter.name} from {before} to {value}", effect


def _tracker_changes(
    force: Force, card: Card | None, values: Mapping[str, object]
) -> Iterator[tuple[str, effects.AnyEffect]]:
    card_id = card.id if card else None
    serving = {unit.id: unit.name for unit in force.serving}
    for tracker_id, sent in values.items():
        tracker = _kept_by(card, force.rules.tracker, tracker_id, "tracker")
        before: Tracked = (card or force).trackers.get(tracker_id, NOT_SET)
        value = tracker_values.from_plain(tracker, sent)
        if value == before:
            continue
        if not tracker_values.fits(tracker, value, before, serving):
            raise tracker_values.does_not_fit(tracker)
        words = _shortened(tracker_values.in_words(tracker, value, serving))
        # The line for a list of records is its `why` alone.
        why = f"{words} ({BY_HAND})" if tracker.kind == "records" else BY_HAND
        effect = effects.SetTracker(why=why, card=card_id, tracker=tracker_id, value=value)
        yield f"{tracker.name} to {words}", effect

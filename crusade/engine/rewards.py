"""Applies the effects that house rules share: XP, RP, supply, a counter, a mark, an honour."""

from crusade.engine import experience
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Line, Total
from crusade.engine.tables import Counter, Reward


def gain_rp(force: Force, rp: int, source: str) -> None:
    """A loss that is not a purchase stops at 0 without complaint."""
    force.post(None, Total.REQUISITION_POINTS, max(rp, -force.requisition_points), source)
    cap_rp(force)


def cap_rp(force: Force) -> None:
    most = force.rules.force.most_rp
    excess = force.requisition_points - most
    if excess > 0:
        force.post(None, Total.REQUISITION_POINTS, -excess, f"Lost to the {most} RP cap")


def needs_a_unit(rules: Rules, reward: Reward) -> bool:
    counter = rules.counter.get(reward.counter)
    counts_on_a_unit = counter is not None and counter.on == "unit"
    return bool(reward.xp or reward.free_honours or counts_on_a_unit)


def holder_of(force: Force, card: Card | None, counter: Counter) -> Force | Card | None:
    return card if counter.on == "unit" else force


def change_counter(
    force: Force, card: Card | None, counter: Counter, change: int, source: str
) -> None:
    """It stops at 0 and at its highest value. One that is already higher is not cut down."""
    holder = holder_of(force, card, counter)
    if holder is None:
        return
    before = holder.counters.get(counter.id, 0)
    after = max(0, before + change)
    if counter.most:
        after = min(after, max(counter.most, before))
    if after == before:
        return
    holder.counters[counter.id] = after
    card_id = holder.id if isinstance(holder, Card) else None
    line = Line(force.occasion, card_id, source, Total.COUNTERS, after - before, counter)
    force.lines.append(line)


def grant(force: Force, card: Card | None, reward: Reward, source: str, times: int = 1) -> None:
    # Stored histories depend on this: a reward with any field set, even to 0, applies the RP cap.
    if not (times and reward.model_fields_set):
        return
    gain_rp(force, reward.rp * times, source)
    force.post(None, Total.SUPPLY_LIMIT, reward.supply * times, source)
    if marks := reward.extra_marks * times:
        force.extra_marks += marks
        force.note(None, f"{source}: {marks:+} Marked for Greatness")
    if counter := force.rules.counter.get(reward.counter):
        change_counter(force, card, counter, reward.counter_change * times, source)
    if card and card.progresses:
        experience.gain(force, card, [experience.Award(reward.xp * times, source)])
        if honours := reward.free_honours * times:
            card.bonus_honours += honours
            force.note(card, f"{source}: {honours:+} Battle Honour to choose")

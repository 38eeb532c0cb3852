"""Applies the effects that house rules share: XP, RP, supply, a counter, a mark, an honour."""

from crusade.engine import experience
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Line, Total
from crusade.engine.tables import Counter, Reward
from warledger.core.names import slugify


def gain_rp(force: Force, rp: int, source: str) -> None:
    """A loss that is not a purchase stops at 0 without complaint."""
    most = force.rules.force.most_rp
    force.post(None, Total.REQUISITION_POINTS, max(rp, -force.requisition_points), source)
    if (excess := force.requisition_points - most) > 0:
        force.post(None, Total.REQUISITION_POINTS, -excess, f"Lost to the {most} RP cap")


def counter_of(rules: Rules, reward: Reward) -> Counter | None:
    return rules.counter.get(slugify(reward.counter))


def needs_a_unit(rules: Rules, reward: Reward) -> bool:
    counter = counter_of(rules, reward)
    return bool(reward.xp or reward.free_honours or (counter and counter.on == "unit"))


def holder(force: Force, card: Card | None, counter: Counter) -> Force | Card | None:
    return card if counter.on == "unit" else force


def count(force: Force, card: Card | None, counter: Counter, change: int, source: str) -> None:
    if (keeper := holder(force, card, counter)) is None:
        return
    before = keeper.counters.get(counter.id, 0)
    after = max(0, before + change)
    if counter.most:
        after = min(after, max(counter.most, before))
    if after != before:
        keeper.counters[counter.id] = after
        on = keeper.id if keeper is card else None
        force.lines.append(
            Line(force.occasion, on, source, Total.COUNTERS, after - before, counter.name)
        )


def grant(force: Force, card: Card | None, reward: Reward, source: str, times: int = 1) -> None:
    if not (times and reward.model_fields_set):
        return
    gain_rp(force, reward.rp * times, source)
    force.post(None, Total.SUPPLY_LIMIT, reward.supply * times, source)
    if marks := reward.extra_marks * times:
        force.extra_marks += marks
        force.note(None, f"{source}: {marks:+} Marked for Greatness")
    if counter := counter_of(force.rules, reward):
        count(force, card, counter, reward.counter_change * times, source)
    if card and card.progresses:
        experience.gain(force, card, [(reward.xp * times, source)])
        if honours := reward.free_honours * times:
            card.bonus_honours += honours
            force.note(card, f"{source}: {honours:+} Battle Honour to choose")

"""Pays an entry's reward, and its price in counters."""

from collections.abc import Iterator, Mapping

from crusade.engine import experience, perks, trackers
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Force, Total
from crusade.engine.tables import NOT_SET, Reward
from warledger.core.facts import Problem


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
    kept = [rules.counter.get(reward.counter), rules.tracker.get(reward.tracker or "")]
    kept_on_a_unit = any(entry and entry.on == "unit" for entry in kept)
    return bool(reward.xp or reward.free_honours or reward.keywords or kept_on_a_unit)


def price_problems(force: Force, card: Card | None, price: Mapping[str, int]) -> Iterator[Problem]:
    for counter_id, amount in sorted(price.items()):
        counter = force.rules.counter.get(counter_id)
        holder = trackers.holder_of(force, card, counter) if counter else None
        if counter and holder and holder.counters.get(counter_id, 0) < amount:
            yield Problem("counter-too-low", f"It takes {amount} {counter.name}.")


def price_in_words(rules: Rules, price: Mapping[str, int]) -> list[str]:
    """Such as "3 Honour points", for each counter."""
    return [f"{amount} {rules.counter_name(counter)}" for counter, amount in sorted(price.items())]


def pay_price(force: Force, card: Card | None, price: Mapping[str, int], purpose: str) -> None:
    for counter_id, amount in sorted(price.items()):
        if counter := force.rules.counter.get(counter_id):
            trackers.change_counter(force, card, counter, -amount, purpose)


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
        trackers.change_counter(force, card, counter, reward.counter_change * times, source)
    if reward.tracker:
        _set_tracker(force, card, reward, source)
    for perk in reward.perks * times:
        perks.grant(force, None, perk, source)
    if card and reward.keywords:
        change_keywords(force, card, reward.keywords, True, source)
    if card and card.progresses:
        experience.gain(force, card, [experience.Gain(reward.xp * times, source)])
        if honours := reward.free_honours * times:
            card.bonus_honours += honours
            force.note(card, f"{source}: {honours:+} Battle Honour to choose")


def change_keywords(
    force: Force, card: Card, keywords: tuple[str, ...], gained: bool, source: str
) -> None:
    verb = "gained" if gained else "lost"
    with force.changing(card, f"{source}: {verb} {' and '.join(keywords)}"):
        card.keyword_changes |= dict.fromkeys(keywords, gained)


def _set_tracker(force: Force, card: Card | None, reward: Reward, source: str) -> None:
    tracker = force.rules.tracker.get(reward.tracker or "")
    holder = trackers.holder_of(force, card, tracker) if tracker else None
    if tracker and holder:
        held = holder.trackers.get(tracker.id, NOT_SET)
        value = trackers.with_option(tracker, held, reward.option)
        trackers.set_tracker(force, card, tracker, value, source)

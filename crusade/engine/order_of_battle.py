"""A force's resources, and the units that join and leave it."""

from collections.abc import Iterator
from contextlib import contextmanager

from crusade.engine import chapters, experience, facts, trackers
from crusade.engine.rewards import gain_rp
from crusade.engine.state import Card, Force, Line, Total
from warledger.core.facts import Severity


def found(force: Force, base_supply: int) -> None:
    start = force.rules.force
    chapters.raise_base(force, max(start.supply_limit, base_supply), "Starting Supply Limit")
    gain_rp(force, start.starting_rp, "Starting Requisition Points")


def spend_rp(force: Force, rp: int, purpose: str) -> None:
    held = force.requisition_points
    force.post(None, Total.REQUISITION_POINTS, -rp, purpose)
    if rp > held:
        force.add_problem("not-enough-rp", f"{purpose} costs {rp} RP, and the force has {held}.")
        force.post(None, Total.REQUISITION_POINTS, rp - held, "Shortfall: RP stops at 0")


@contextmanager
def within_supply(force: Force, what: str, severity: Severity = Severity.REFUSAL) -> Iterator[None]:
    """Refuse a change that adds supply use past the limit. One that adds none always fits."""
    before = force.supply_used
    yield
    used = force.supply_used
    limit = force.supply_limit
    if used > max(before, limit):
        force.add_problem(
            "over-supply",
            f"{what} takes the supply used to {used:,} points, "
            f"{used - limit:,} over the limit of {limit:,}.",
            severity,
        )


def add_unit(force: Force, fact: facts.UnitAdded) -> None:
    with within_supply(force, fact.name):
        enlist(force, Card(fact.id, fact.name, fact.profile, force.rules))


def enlist(force: Force, card: Card, how: str = "Joined the Order of Battle") -> None:
    force.cards[card.id] = card
    force.supply_used += card.points
    force.lines.append(Line(force.occasion, card.id, how, Total.POINTS, card.points))
    force.reach("new-unit", card)
    if card.progresses and not force.arriving:
        gains = experience.with_perks(force, card, "starting-xp", experience.Gain(0, how))
        experience.gain(force, card, gains)


def why_fixed(card: Card) -> str:
    """Why a unit's owner can no longer correct its profile, if they cannot."""
    if not card.has_fought:
        return ""
    return f"{card.name} has fought, so only a requisition or an officer can change its profile."


def correct_unit(force: Force, fact: facts.UnitCorrected) -> None:
    card = force.check_card(fact.card)
    if card is None:
        return
    if reason := why_fixed(card):
        force.add_problem("unit-has-fought", reason)
    with within_supply(force, card.name), force.changing(card, "Details corrected"):
        card.profile = fact.profile
    card.below_datasheet = 0


def edit_stats(force: Force, fact: facts.StatsEdited) -> None:
    """Allowed at any time, since no total depends on a unit's stats."""
    if card := force.cards.get(fact.card):
        card.edited_stats = fact.stat_block
        force.note(card, "Stats edited" if fact.stat_block else "Stats reset to its datasheet")
    else:
        force.check_card(fact.card)


def reprice_unit(force: Force, fact: facts.UnitRepriced) -> None:
    """Free, even past the limit: the force then cannot add to its supply used until it fits."""
    card = force.check_card(fact.card)
    if card is None:
        return
    with force.changing(card, "Repriced"):
        card.change_profile(points=fact.points)
    card.below_datasheet = 0


def query_price(force: Force, fact: facts.PriceQueried) -> None:
    if card := force.cards.get(fact.card):
        card.below_datasheet = fact.shortfall


def propose(force: Force, proposal: facts.Proposal) -> None:
    """A proposal changes no total. The officer's approval writes its facts beside it."""
    if proposal.answer is None:
        force.proposals.append(proposal)
        for fact in proposal.facts:
            if isinstance(fact, facts.ForceOpened) and fact.requisition_points is not None:
                force.rp_in_question = max(0, force.requisition_points - fact.requisition_points)
    answer = proposal.answer or "waiting for the officer"
    force.note(None, f"{proposal.summary} ({answer})")


def rename_unit(force: Force, fact: facts.UnitRenamed) -> None:
    if card := force.cards.get(fact.card):
        force.note(card, f"{card.name} became {fact.name}")
        card.name = fact.name


def remove_unit(force: Force, fact: facts.UnitRemoved) -> None:
    if card := force.check_card(fact.card):
        retire(force, card, "Removed from the Order of Battle")


def retire(force: Force, card: Card, fate: str) -> None:
    """Take a unit off the Order of Battle. Its card stays, with its `fate`."""
    if not card.removed:
        force.supply_used -= card.points
        force.reach("unit-removed", card)
    card.fate = fate
    card.below_datasheet = 0
    card.failed_tests.clear()
    force.note(card, fate)


def adjust(force: Force, fact: facts.Adjustment) -> None:
    if fact.card is None:
        _adjust_force(force, fact)
    elif card := force.check_card(fact.card):
        _adjust_card(force, card, fact)


def _adjust_force(force: Force, fact: facts.Adjustment) -> None:
    gain_rp(force, fact.requisition_points, fact.reason)
    force.post(None, Total.SCORE, fact.score, fact.reason)
    force.battles_credited += fact.battles_credited
    _adjust_counters(force, None, fact)
    force.post(None, Total.SUPPLY_LIMIT, max(fact.supply_limit, -force.supply_limit), fact.reason)
    if fact.supply_limit < 0 and force.supply_used > force.supply_limit:
        message = f"The force uses {force.supply_used:,} of {force.supply_limit:,} supply."
        force.add_problem("over-supply", message, Severity.FLAG)


def _adjust_card(force: Force, card: Card, fact: facts.Adjustment) -> None:
    if (fact.xp or fact.pending_honours) and not card.progresses:
        message = f"{card.name} gains no XP and no honours."
        force.add_problem("outside-progression", message, Severity.IMPOSSIBLE)
    force.post(card, Total.KILLS, max(fact.kills, -card.kills), fact.reason)
    experience.gain(force, card, [experience.Gain(fact.xp, fact.reason)])
    if honours := max(fact.pending_honours, -card.pending_honours):
        card.bonus_honours += honours
        force.note(card, f"Honours to choose {honours:+}: {fact.reason}")
    _adjust_counters(force, card, fact)


def _adjust_counters(force: Force, card: Card | None, fact: facts.Adjustment) -> None:
    kept_on = "unit" if card else "force"
    # Sorted, because a database need not keep the order of a JSON object's keys.
    for counter_id, change in sorted(fact.counters.items()):
        counter = force.rules.counter.get(counter_id)
        if counter and counter.on == kept_on:
            trackers.change_counter(force, card, counter, change, fact.reason)
        else:
            message = f"There is no counter called “{counter_id}” here."
            force.add_problem("unknown-counter", message, Severity.IMPOSSIBLE)

"""What the whole campaign does to each force: chapters, house rules and campaign points."""

from contextlib import ExitStack

from crusade.engine import facts, trackers
from crusade.engine.rewards import cap_rp
from crusade.engine.rules import Rules
from crusade.engine.state import Force, Total
from crusade.engine.tables import NOT_SET


def begin(force: Force, fact: facts.ChapterBegun) -> None:
    raise_base(force, fact.base_supply, f"Base supply is now {fact.base_supply:,}")
    for tracker in force.rules.trackers:
        if tracker.for_a_chapter:
            trackers.set_tracker(force, None, tracker, NOT_SET, "a new chapter")
            for card in force.serving:
                trackers.set_tracker(force, card, tracker, NOT_SET, "a new chapter")


def raise_base(force: Force, base: int, source: str) -> None:
    """The limit is the base plus purchases and rewards, and the base never goes down."""
    force.post(None, Total.SUPPLY_LIMIT, max(0, base - force.base_supply), source)
    force.base_supply = max(base, force.base_supply)


def change_rules(force: Force, rules: Rules, source: str) -> None:
    """Put new rules in force, with a line for each card whose Crusade points they move."""
    with ExitStack() as changes:
        for card in force.cards.values():
            changes.enter_context(force.changing(card, source, quietly=True))
            card.rules = rules
            card.scars = [rules.scar.get(scar.id, scar) for scar in card.scars]
    force.took_steps |= force.rules.takes_steps
    force.rules = rules
    cap_rp(force)
    raise_base(force, rules.force.supply_limit, source)


def score(force: Force, header: facts.BattleFought, result: facts.Result, chapter: int) -> None:
    scoring = force.rules.scoring
    points = scoring.points_for(result)
    cap = scoring.most_per_chapter
    room = max(0, cap - force.chapter_scores[chapter])
    scored = min(points, room) if cap else points
    force.post(None, Total.SCORE, points, facts.RESULT_NAMES[result])
    force.post(None, Total.SCORE, scored - points, f"Lost to the chapter’s cap of {cap}")
    force.chapter_scores[chapter] += scored
    force.scores.append((header.played_on, scored))

"""What the whole campaign does to each force: chapters, house rules and campaign points."""

from contextlib import ExitStack

from crusade.engine import facts
from crusade.engine.rewards import gain_rp
from crusade.engine.rules import Rules
from crusade.engine.state import Force, Total


def raise_base(force: Force, base: int, source: str) -> None:
    """The limit is the base plus purchases and rewards, and the base never goes down."""
    force.post(None, Total.SUPPLY_LIMIT, max(0, base - force.base_supply), source)
    force.base_supply = max(base, force.base_supply)


def change_rules(force: Force, rules: Rules) -> None:
    with ExitStack() as changes:
        for card in force.cards.values():
            changes.enter_context(force.changing(card, "House rules", quietly=True))
            card.rules = rules
            card.scars = [rules.scar.get(scar.id, scar) for scar in card.scars]
    force.rules = rules
    gain_rp(force, 0, "")
    raise_base(force, rules.force.supply_limit, "House rules")


def score(force: Force, header: facts.BattleFought, result: facts.Result, chapter: int) -> None:
    scoring = force.rules.scoring
    points = kept = getattr(scoring, result)
    if cap := scoring.most_per_chapter:
        kept = min(points, max(0, cap - force.chapter_scores[chapter]))
    force.post(None, Total.SCORE, points, facts.RESULT_NAMES[result])
    force.post(None, Total.SCORE, kept - points, f"Lost to the chapter’s cap of {cap}")
    force.chapter_scores[chapter] += kept
    force.scores.append((header.played_on, kept))

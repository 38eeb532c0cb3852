"""The geometry and wording of Crusade's small pictures."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string

from crusade.engine.facts import RULE_KEYWORDS
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Total
from crusade.engine.tables import Counter, Effect
from crusade.models import CrusadeCard
from warledger.core.names import RuleEntry

register = template.Library()

# The track runs a little past the last rank, so that its mark is not on the edge.
TRACK_OVERRUN = 1.1
CHEVRON_PITCH = 9
UNITS = {
    Total.XP: ("XP", "XP"),
    Total.KILLS: ("kill", "kills"),
    Total.BATTLES_FOUGHT: ("battle", "battles"),
    Total.BATTLES_SURVIVED: ("survived", "survived"),
    Total.TIMES_MARKED: ("mark", "marks"),
    Total.POINTS: ("pt", "pts"),
    Total.CRUSADE_POINTS: ("Crusade pt", "Crusade pts"),
    Total.REQUISITION_POINTS: ("RP", "RP"),
    Total.SUPPLY_LIMIT: ("supply", "supply"),
    Total.SCORE: ("campaign pt", "campaign pts"),
}


@register.simple_tag
def insignia(card: Card | CrusadeCard, rules: Rules) -> str:
    return _insignia(rules.experience.ranks_gained(card.xp))


@register.simple_tag
def xp_track(card: CrusadeCard, rules: Rules) -> str:
    ranks = tuple((rank.name, rank.xp) for rank in rules.experience.ranks)
    rank = rules.experience.rank_at(card.xp).name
    return _xp_track(card.xp, card.xp_cap, rank, ranks[1:], card.outside_progression)


# A page draws these for every card, and few of them differ.
@lru_cache
def _insignia(chevrons: int) -> str:
    top = 17 - (chevrons - 1) * CHEVRON_PITCH // 2
    rows = [top + CHEVRON_PITCH * row for row in range(chevrons)]
    return render_to_string("crusade/parts/insignia.html", {"chevrons": rows})


@lru_cache(maxsize=512)
def _xp_track(
    xp: int, cap: int | None, rank: str, ranks: tuple[tuple[str, int], ...], unranked: bool
) -> str:
    length = max([1, *(needed for _, needed in ranks)]) * TRACK_OVERRUN

    def along(amount: int) -> str:
        return f"{min(amount / length, 1):.1%}"

    ahead = (
        (name, needed - xp)
        for name, needed in ranks
        if xp < needed <= (needed if cap is None else cap)
    )
    context = {
        "xp": xp,
        "xp_cap": cap,
        "unranked": unranked,
        "rank": rank,
        "next": next(ahead, None),
        "earned": along(xp),
        "cap": "100%" if cap is None else along(cap),
        "marks": [(needed, along(needed), xp >= needed) for _, needed in ranks],
    }
    return render_to_string("crusade/parts/xp_track.html", context)


@register.filter
def unit_of(line: dict[str, Any]) -> str:
    if "counter" in line:
        return str(line["counter"])
    return UNITS[line["total"]][abs(line["amount"]) != 1]


@register.filter
def lines_for(history: list[dict[str, Any]], total: str) -> list[dict[str, Any]]:
    """One total's lines from a history, each with its occasion and the balance after it."""
    rows: list[dict[str, Any]] = []
    balances: dict[str, int] = defaultdict(int)
    for occasion in history:
        for line in occasion["lines"]:
            if line["total"] == total:
                balances[counter := line.get("counter_id", "")] += line["amount"]
                rows.append({**occasion, **line, "balance": balances[counter]})
    return rows


@register.filter
def rule_keywords(keywords: Sequence[str]) -> list[str]:
    return [keyword for keyword in RULE_KEYWORDS if keyword in keywords]


@register.filter
def named_counters(counters: dict[str, int], rules: Rules) -> list[tuple[Counter, int]]:
    return [
        (rules.counter[slug], value) for slug, value in counters.items() if slug in rules.counter
    ]


@register.filter
def reward_under(entry: RuleEntry, rules: Rules) -> str:
    """In words, and empty for an entry that has no reward."""
    return rules.describe_reward(entry.reward) if isinstance(entry, Effect) else ""


@register.filter
def rank_name(rank_id: str, rules: Rules) -> str:
    return rules.rank[rank_id].name

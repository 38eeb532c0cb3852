"""The geometry and wording of Crusade's small pictures."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django import template

from crusade.engine.facts import RULE_KEYWORDS
from crusade.engine.rules import Rules
from crusade.engine.state import Card, Total
from crusade.engine.tables import Counter
from crusade.models import CrusadeCard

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


@register.inclusion_tag("crusade/parts/insignia.html")
def insignia(card: Card | CrusadeCard, rules: Rules) -> dict[str, Any]:
    chevrons = rules.experience.ranks_gained(card.xp)
    top = 17 - (chevrons - 1) * CHEVRON_PITCH // 2
    return {"chevrons": [top + CHEVRON_PITCH * row for row in range(chevrons)]}


@register.inclusion_tag("crusade/parts/xp_track.html")
def xp_track(card: CrusadeCard, rules: Rules) -> dict[str, Any]:
    ranks, cap = rules.experience.ranks[1:], card.xp_cap
    length = max([1, *(rank.xp for rank in ranks)]) * TRACK_OVERRUN

    def along(xp: int) -> str:
        return f"{min(xp / length, 1):.1%}"

    ahead = [rank for rank in ranks if card.xp < rank.xp and (cap is None or rank.xp <= cap)]
    return {
        "card": card,
        "rank": rules.experience.rank_at(card.xp),
        "next": ahead[0] if ahead else None,
        "to_go": ahead[0].xp - card.xp if ahead else 0,
        "earned": along(card.xp),
        "cap": "100%" if cap is None else along(cap),
        "marks": [(rank.xp, along(rank.xp), card.xp >= rank.xp) for rank in ranks],
    }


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
                balances[counter := line.get("counter", "")] += line["amount"]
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

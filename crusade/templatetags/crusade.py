"""Crusade's rules and histories in words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.defaultfilters import pluralize

from crusade.engine import histories
from crusade.engine.facts import RULE_KEYWORDS
from crusade.engine.rules import Rules
from crusade.engine.tables import Blessing, Counter, Rewarding
from warledger.core.names import RuleEntry

register = template.Library()


@register.filter
def rule_keywords(keywords: Sequence[str]) -> list[str]:
    return [keyword for keyword in RULE_KEYWORDS if keyword in keywords]


@register.filter
def reward_under(entry: RuleEntry, rules: Rules) -> str:
    """An entry's reward in words, or nothing if it has none."""
    return rules.describe_reward(entry.reward) if isinstance(entry, Rewarding) else ""


@register.simple_tag
def agenda_allowance(allowed: int, blessings_that_add: Sequence[Blessing]) -> str:
    """For example, "two Agendas, or three with Secret Orders"."""
    allowances = [f"{apnumber(allowed)} Agenda{pluralize(allowed)}"]
    for blessing in blessings_that_add:
        allowances.append(f"{apnumber(allowed + blessing.agendas_given)} with {blessing.name}")
    return ", or ".join(allowances)


@register.filter
def named_counters(counters: dict[str, int], rules: Rules) -> list[tuple[Counter, int]]:
    """Each counter that the rules still have, with its value."""
    return [
        (rules.counter[counter_id], value)
        for counter_id, value in counters.items()
        if counter_id in rules.counter
    ]


@register.filter
def unit_of(line: dict[str, Any]) -> str:
    """What the amount on a line of history is counted in."""
    return histories.counted_in(line)


@register.filter
def lines_for(history: list[dict[str, Any]], total: str) -> list[dict[str, Any]]:
    """One total's lines from a history, each with its occasion and the balance after it."""
    rows = []
    # Counters share a total, and each has its own balance.
    balances: dict[str, int] = defaultdict(int)
    for occasion in history:
        for line in occasion["lines"]:
            if line["total"] != total:
                continue
            counter_id = line.get("counter_id", "")
            balances[counter_id] += line["amount"]
            rows.append({**occasion, **line, "balance": balances[counter_id]})
    return rows

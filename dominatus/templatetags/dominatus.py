from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from dominatus.engine.cards import (
    Briefing,
    Disposition,
    alliance_name,
    deck,
    disposition_name,
)
from dominatus.engine.facts import Given

register = template.Library()
register.filter("alliance_name", alliance_name)


@register.simple_tag
def sigil(alliance: str | None) -> SafeString:
    return format_html(
        '<svg class="sigil {0}" aria-hidden="true"><use href="#{0}"/></svg>', alliance or ""
    )


@register.filter
def disposition(slug: Disposition) -> str:
    return disposition_name(slug)


@register.filter
def chart_rows(briefing: Briefing) -> list[tuple[str, dict[str, list[str]]]]:
    """For each Force Disposition, the opposing ones that lead to each Agenda."""
    rows = []
    for own, row in briefing.chart.items():
        leads: dict[str, list[str]] = {}
        for theirs, agenda in row.items():
            leads.setdefault(deck().agenda[agenda].name, []).append(disposition_name(theirs))
        rows.append((disposition_name(own), leads))
    return rows


@register.filter
def in_play(upgrades: Sequence[Given]) -> list[dict[str, Any]]:
    cards = [(deck().upgrade[one.card], one) for one in upgrades]
    return [
        {"card": card, "unit": one.unit, "bonus": card.has_bonus(one.keywords)}
        for card, one in cards
    ]

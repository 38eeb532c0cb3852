from collections.abc import Sequence
from typing import NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from dominatus.engine.cards import (
    Briefing,
    Upgrade,
    alliance_name,
    deck,
    disposition_name,
)
from dominatus.engine.facts import Given

register = template.Library()
register.filter("alliance_name", alliance_name)
register.filter("disposition_name", disposition_name)


class UpgradeInPlay(NamedTuple):
    card: Upgrade
    unit: str
    has_bonus: bool


@register.simple_tag
def sigil(alliance: str | None) -> SafeString:
    return format_html(
        '<svg class="sigil {0}" aria-hidden="true"><use href="#{0}"/></svg>', alliance or ""
    )


@register.filter
def chart_rows(briefing: Briefing) -> list[tuple[str, dict[str, list[str]]]]:
    """For each Force Disposition, the opposing ones that lead to each Agenda."""
    rows = []
    for disposition, agendas in briefing.chart.items():
        opposing_by_agenda: dict[str, list[str]] = {}
        for opposing, agenda_id in agendas.items():
            agenda = deck().agenda[agenda_id]
            opposing_by_agenda.setdefault(agenda.name, []).append(disposition_name(opposing))
        rows.append((disposition_name(disposition), opposing_by_agenda))
    return rows


@register.filter
def in_play(given: Sequence[Given]) -> list[UpgradeInPlay]:
    upgrades = []
    for upgrade in given:
        card = deck().upgrade[upgrade.card]
        upgrades.append(UpgradeInPlay(card, upgrade.unit, card.has_bonus(upgrade.keywords)))
    return upgrades

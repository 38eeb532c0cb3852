"""A force's colour, which always stands beside its name."""

from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from crusade.models import Battle, BattleSide, OrderOfBattle

register = template.Library()


@register.filter
def banner(force: OrderOfBattle | None) -> str:
    """Empty for a guest, which has no force."""
    return swatch(force.colour) if force else ""


@register.filter
@cache
def swatch(colour: str) -> SafeString:
    return format_html('<i class="swatch {}"></i>', colour)


@register.filter
def with_banners(battle: Battle) -> SafeString:
    """A battle's name, with each force's colour before its own."""
    teams = ((_allies(sides),) for sides in battle.teams)
    return format_html_join(" v ", "{}", teams)


def _allies(sides: list[BattleSide]) -> SafeString:
    return format_html_join(" and ", "{}{}", ((banner(side.force), side.name) for side in sides))

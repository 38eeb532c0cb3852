"""Tags and filters that every template has."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from uuid import uuid4

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from warledger.models import Campaign, cached_reverse
from warledger.web import prose
from warledger.web.fragments import fragment

register = template.Library()
register.simple_tag(cached_reverse, name="cached_url")
register.simple_tag(fragment)


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> SafeString:
    """The CSRF token, and the request key that makes a double tap count once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="request_key" value="{}">',
        context["csrf_token"],
        uuid4(),
    )


@register.simple_tag(takes_context=True)
def tab_link(context: template.Context, tab: str, label: str, url_name: str) -> SafeString:
    url = cached_reverse(url_name, context["campaign"].pk)
    current = "page" if context.get("tab") == tab else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#{}"/></svg>', name)


@register.filter
def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.filter
def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(prose.as_html(text))


@register.simple_tag
def qr_code(text: str, label: str) -> SafeString:
    code = segno.make(text, error="m")
    svg = SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, svg)


@register.filter
def table_name(campaign: Campaign, number: int | None) -> str:
    return campaign.event_day.table_name(number)


@register.filter
def table_label(campaign: Campaign, number: int | None) -> str:
    return campaign.event_day.table_label(number)


@register.filter
def plainly(value: object) -> str:
    """Any stored value in words, for a table."""
    if isinstance(value, dict):
        if value.get("name"):
            return str(value["name"])
        return ", ".join(f"{key} {item}" for key, item in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(plainly, value)) or "none"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int):
        return figure(value)
    return capfirst(str(value or "none"))


@register.filter
def at(container: Mapping[Any, Any] | Sequence[Any], key: Any) -> Any:
    """Look up a key or an index that is in a variable."""
    if not container:
        return None
    if isinstance(container, Mapping):
        return container.get(key)
    return container[key]

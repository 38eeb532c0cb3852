"""Tags and filters that every template has."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

import segno
from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from warledger.core.readings import Reading
from warledger.core.taps import Cell
from warledger.web import prose

register = template.Library()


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
    url = reverse(url_name, args=[context["campaign"].pk])
    current = "page" if context.get("tab") == tab else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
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
    code = segno.make(text, error="m").svg_inline(
        omitsize=True, light="#fff", svgclass=None, lineclass=None
    )
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', label, SafeString(code)
    )


@register.filter
def plainly(value: object) -> str:
    """A column's value, for a before-and-after table."""
    if isinstance(value, dict):
        return str(
            value.get("name") or ", ".join(f"{key} {item}" for key, item in value.items()) or "none"
        )
    if isinstance(value, list):
        return ", ".join(map(plainly, value)) or "none"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return figure(value) if isinstance(value, int) else capfirst(str(value or "none"))


@register.filter
def at(things: Mapping[Any, Any] | Sequence[Any], key: Any) -> Any:
    """Looks up a key or an index that is in a variable."""
    return things.get(key) if isinstance(things, Mapping) else things[key] if things else None


@register.simple_tag
def sheet_data(url: str, reading: Reading) -> SafeString:
    """This tag and the next three mark up a sheet for `sheet.js`."""
    return _data(taps=url, shape=reading.shape)


@register.simple_tag
def cell_data(cell: Cell) -> SafeString:
    return _data(cell=cell.name, offered=cell.name, label=cell.label)


@register.simple_tag(takes_context=True)
def live(context: template.Context, *parts: object) -> SafeString:
    name = ".".join(map(str, parts))
    return format_html('<span data-figure="{}">{}</span>', name, context["reading"].figure(name))


@register.simple_tag(takes_context=True)
def shown_while(context: template.Context, *parts: object) -> SafeString:
    """The element is hidden unless this mark or formula is other than 0."""
    name = ".".join(map(str, parts))
    return format_html(
        'data-while="{}"{}', name, "" if context["reading"].sums[name] else " hidden"
    )


def _data(**values: object) -> SafeString:
    return format_html_join(" ", 'data-{}="{}"', values.items())

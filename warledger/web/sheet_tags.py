"""Tags that mark up a score sheet or tally sheet, so that `sheet.js` can keep it up to date.

A formula is named in parts: `{% live side "primary" %}` shows the formula `0.primary` for side 0.
"""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from warledger.core.readings import Reading
from warledger.core.taps import Cell

register = template.Library()


@register.simple_tag
def sheet_data(taps_url: str, reading: Reading) -> SafeString:
    """The attributes of the element that holds the whole sheet."""
    return format_html('data-taps="{}" data-shape="{}"', taps_url, reading.shape)


@register.simple_tag
def cell_data(cell: Cell) -> SafeString:
    """The attributes of a cell's tick or counter."""
    return format_html('data-cell="{0}" data-offered="{0}" data-label="{1}"', cell.name, cell.label)


@register.simple_tag(takes_context=True)
def live(context: template.Context, *parts: object) -> SafeString:
    """A formula's value, which changes as the sheet is tapped."""
    name = _name(parts)
    return format_html('<span data-figure="{}">{}</span>', name, context["reading"].figure(name))


@register.simple_tag(takes_context=True)
def shown_while(context: template.Context, *parts: object) -> SafeString:
    """The attributes that hide an element while a mark or formula is 0."""
    name = _name(parts)
    hidden = "" if context["reading"].sums[name] else " hidden"
    return format_html('data-while="{}"{}', name, hidden)


def _name(parts: tuple[object, ...]) -> str:
    return ".".join(str(part) for part in parts)

"""One territory's markup. A template's loop would take most of the war page's time."""

from html import escape
from typing import NamedTuple

from crusade.pages.maps.shapes import Shape
from crusade.services.war.maps import Side

RING = '<circle class="wall" r="{radius}" stroke-width="3" stroke-dasharray="8 7"/>'


class Drawn(NamedTuple):
    """One territory."""

    name: str
    url: str
    shape: Shape
    side: Side | None
    frontier: str
    is_home: bool
    has_changed: bool


def in_picture(territory: Drawn, as_hexes: bool) -> str:
    side = territory.side
    title = f"{territory.name}: {side.name if side else 'unclaimed'}"
    parts = [f'<title>{escape(title)}</title><use href="#ground"/>']
    if side and as_hexes:
        parts.append(f'<path stroke-width="5" d="{territory.frontier}"/>')
    if territory.has_changed:
        parts.append(RING.format(radius=45 if as_hexes else 33))
    if side:
        parts.append(f'<text class="mark" y="{-14 if as_hexes else 6}">{escape(side.mark)}</text>')
    if territory.is_home:
        parts.append(f'<use class="mark" href="#home" y="{-41 if as_hexes else -33}"/>')
    parts.append(territory.shape.label)

    link = f' href="{territory.url}"' if territory.url else ""
    colour = f' class="{escape(side.colour)}"' if side else ""
    content = "".join(parts)
    return f'<a{link}{colour} transform="translate({territory.shape.position})">{content}</a>'


def in_list(territory: Drawn, note: str) -> str:
    side = territory.side
    link = f' href="{territory.url}"' if territory.url else ""
    holder = "Unclaimed"
    if side:
        badge = f'<b class="badge {escape(side.colour)}">{escape(side.mark)}</b>'
        holder = f"{badge} {escape(side.name)}"
    return (
        f'<li><p class="row wraps"><a class="name"{link}>{escape(territory.name)}</a>'
        f'<span class="note">{holder}</span></p><p class="note">{escape(note)}</p></li>'
    )

"""The map's shapes, which do not depend on who holds what. Neighbours are about 100 units apart."""

from cmath import phase, rect
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import pi, sqrt
from random import Random
from textwrap import wrap
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from crusade.engine.tables.territories import MAP_SIZE
from crusade.engine.war.hex_grid import hexes_apart
from crusade.pages.maps.layouts import lay_out

UNIT = 100
# Around the outermost centres. Names hang below.
MARGIN = 54
MARGIN_ABOVE = 62
MARGIN_BELOW = 72
# The most pixels that a unit takes, so that a map of three territories does not fill a screen.
MOST_ZOOM = 1.3
# Edge 0 of a hex is its right one, and lies between corners 0 and 1. Both run clockwise.
CORNERS = [rect(UNIT / sqrt(3), (corner - 0.5) * pi / 3) for corner in range(6)]
# How far inside its hex a frontier runs, as a share of the way to the centre.
INSET = 0.07
LINE_LENGTH = 9
LINE_HEIGHT = 20
SQUEEZED = SafeString(' textLength="86" lengthAdjust="spacingAndGlyphs"')


class Plot(NamedTuple):
    """All of a territory that its shape depends on."""

    name: str
    x: int | None
    y: int | None
    # Their positions in the map.
    neighbours: tuple[int, ...]

    @property
    def point(self) -> complex | None:
        return None if self.x is None or self.y is None else complex(self.x, self.y)


class Shape(NamedTuple):
    position: str
    # Its name, as lines of SVG text.
    label: str
    # For each edge of a hex, the position in the map of the neighbour across it.
    across: tuple[int | None, ...]


class Shapes(NamedTuple):
    territories: list[Shape]
    view_box: str
    width: str
    # The side of the square that the territories' own `x` and `y` span.
    extent: int
    # The rest are SVG paths. `routes` are the links that cannot be shown by touching or by a
    # straight line, and `walls` part hexes that touch without a link.
    lanes: str
    routes: str
    walls: str
    specks: str


@lru_cache(maxsize=16)
def shapes_of(plots: tuple[Plot, ...], drawn_as: str) -> Shapes:
    as_hexes = drawn_as == "hexes"
    layout = lay_out([plot.point for plot in plots], [plot.neighbours for plot in plots], as_hexes)
    points = [point * UNIT for point in layout.points]

    across: list[list[int | None]] = [[None] * len(CORNERS) for _ in plots]
    lanes = []
    routes = []
    walls = []
    for first, second in combinations(range(len(plots)), 2):
        start = points[first]
        end = points[second]
        is_linked = second in plots[first].neighbours
        if as_hexes and _touch(start, end):
            edge = round(phase(end - start) / (pi / 3)) % 6
            if is_linked:
                across[first][edge] = second
                across[second][edge - 3] = first
            else:
                walls.append(_wall(start, end))
        elif is_linked and as_hexes:
            routes.append(_arc(start, end, points, clearance=0.42 * UNIT))
        elif is_linked and _nearest_miss(start, end, points) < 0.3 * UNIT:
            lanes.append(_arc(start, end, points, clearance=0))
        elif is_linked:
            lanes.append(_line(start, end))

    left = min(point.real for point in points) - MARGIN
    top = min(point.imag for point in points) - MARGIN_ABOVE
    width = max(point.real for point in points) + MARGIN - left
    height = max(point.imag for point in points) + MARGIN_BELOW - top
    return Shapes(
        territories=[
            Shape(_pair(point), _label(plot.name, as_hexes), tuple(edges))
            for plot, point, edges in zip(plots, points, across, strict=True)
        ],
        view_box=f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}",
        width=f"{width * MOST_ZOOM:.0f}",
        extent=round(MAP_SIZE / layout.spacing * UNIT),
        lanes="".join(lanes),
        routes="".join(routes),
        walls="".join(walls),
        specks="".join(_specks(complex(left, top), width, height)) if drawn_as == "stars" else "",
    )


@cache
def frontier(is_friendly: tuple[bool, ...]) -> str:
    """A path just inside each edge of a hex that has no friend across it."""
    lines = []
    for edge in range(6):
        if is_friendly[edge]:
            continue
        before, start, end, after = (CORNERS[(edge + offset) % 6] for offset in (-1, 0, 1, 2))
        # Beside a friend, it runs on to their shared edge, where the friend's frontier meets it.
        start_towards = before if is_friendly[edge - 1] else 0
        end_towards = after if is_friendly[edge - 5] else 0
        lines.append(
            _line(start + (start_towards - start) * INSET, end + (end_towards - end) * INSET)
        )
    return "".join(lines)


def _touch(start: complex, end: complex) -> bool:
    offset = (end - start) / UNIT
    return hexes_apart(offset) < 1.08 and abs(offset) < 1.1


def _wall(start: complex, end: complex) -> str:
    """Shorter than the edge that it stands on, so that it is not taken for a frontier."""
    halfway = (start + end) / 2
    half_length = (end - start) * 0.15j
    return _line(halfway - half_length, halfway + half_length)


def _nearest_miss(start: complex, end: complex, points: Sequence[complex]) -> float:
    """How near a straight link comes to the territories that it passes."""
    relative = [(point - start) / (end - start) for point in points]
    passed = [abs(point.imag) for point in relative if 0.01 < point.real < 0.99]
    return min(passed, default=1) * abs(end - start)


def _arc(start: complex, end: complex, points: Sequence[complex], clearance: float) -> str:
    """A link that bows towards the middle of the map, and stops short of each centre."""
    halfway = (start + end) / 2
    bow = _towards(start, end) * 1j * 0.8 * UNIT
    middle = sum(points) / len(points)
    control = min(halfway + bow, halfway - bow, key=lambda point: abs(point - middle))
    start += _towards(start, control) * clearance
    end += _towards(end, control) * clearance
    return f"M{_pair(start)}Q{_pair(control)} {_pair(end)}"


def _towards(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start)


def _line(start: complex, end: complex) -> str:
    return f"M{_pair(start)}L{_pair(end)}"


def _pair(point: complex) -> str:
    return f"{point.real:.0f},{point.imag:.0f}"


def _label(name: str, as_hexes: bool) -> str:
    """On two lines at most. A name that needs more is cut short, and the list has it whole."""
    lines = wrap(name, LINE_LENGTH, break_long_words=False)
    if len(lines) > 2:
        lines = wrap(name, LINE_LENGTH + 4, break_long_words=False)
    if len(lines) > 2:
        lines = [lines[0], " ".join(lines[1:])]
    top = 28 - len(lines) * LINE_HEIGHT // 2 if as_hexes else 39
    return format_html_join(
        "",
        '<text y="{}"{}>{}</text>',
        ((top + row * LINE_HEIGHT, *_fitted(line)) for row, line in enumerate(lines)),
    )


def _fitted(line: str) -> tuple[str, str]:
    """The attributes that squeeze a long line into its hex, and as much of it as can be read."""
    capitals = sum(letter.isupper() and letter != "I" for letter in line)
    if len(line) + capitals / 3 <= LINE_LENGTH + 1:
        return "", line
    return SQUEEZED, Truncator(line).chars(LINE_LENGTH + 5)


def _specks(corner: complex, width: float, height: float) -> Iterator[str]:
    """Distant stars."""
    dice = Random(0)
    for _ in range(min(round(width * height / 3000), 300)):
        yield f"M{_pair(corner + complex(dice.random() * width, dice.random() * height))}h0"

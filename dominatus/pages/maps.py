"""A battlefield laid out for the map's template, in inches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import Any

from dominatus import terrain
from dominatus.engine.battlefields import LAYOUTS, Deployment, Point, mission_deck
from dominatus.engine.missions import Battlefield, Setup

MARGIN = 4
# How far outside the board's edge a measurement is written.
OFFSET_ACROSS = 1.5
OFFSET_DOWN = 1.3


def map_of(setup: Setup) -> dict[str, Any] | None:
    layout = setup.layout
    if setup.battlefield is None or layout is None:
        return None
    cards = mission_deck()
    width, height = cards.board
    deployment = cards.deployment[layout.deployment]
    outlines = [deployment.zone, [cards.turned(point) for point in deployment.zone]]
    # Only a recommended layout has a letter, and terrain.
    letter = setup.battlefield.layout if setup.battlefield.layout in LAYOUTS else ""
    pieces = terrain.pieces(setup.matchup, letter) if setup.matchup and letter else []
    return {
        "deployment": deployment,
        "letter": letter,
        "width": width,
        "height": height,
        "view": f"{-MARGIN} {-MARGIN} {width + 2 * MARGIN} {height + 2 * MARGIN}",
        "centre": cards.centre,
        "zones": _zones(setup, setup.battlefield, deployment),
        "territory": _svg_points(deployment.territory_line),
        "measures": [measure for outline in outlines for measure in _measures(outline)],
        "terrain": [(piece.kind, _svg_points(piece.outline)) for piece in pieces],
        "objectives": [
            {"kind": kind, "at": point, "where": _describe_position(point)}
            for kind, point in cards.placed(layout.objectives)
        ],
    }


def _zones(setup: Setup, battlefield: Battlefield, deployment: Deployment) -> list[dict[str, Any]]:
    """`edge` is where a zone's label goes, in the margin beside its edge of the board."""
    cards = mission_deck()
    attacker, defender = reversed(setup.sides) if battlefield.attacker == "second" else setup.sides
    in_margin = 1 - MARGIN
    if deployment.edge == "top":
        edge = Point(cards.centre.x, in_margin)
    else:
        edge = Point(in_margin, cards.centre.y)
    return [
        {
            "role": "attacker",
            "player": attacker.name,
            "points": _svg_points(deployment.zone),
            "edge": edge,
        },
        {
            "role": "defender",
            "player": defender.name,
            "points": _svg_points(map(cards.turned, deployment.zone)),
            "edge": cards.turned(edge),
        },
    ]


def _svg_points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _measures(outline: Sequence[Point]) -> Iterator[tuple[Point, str]]:
    """The lengths of a zone's sides that a player needs, and where to write each."""
    width, height = mission_deck().board
    is_stepped = len(outline) > 4
    for start, end in pairwise([*outline, outline[0]]):
        x = (start.x + end.x) / 2
        y = (start.y + end.y) / 2
        length = dist(start, end)
        text = f"{length:g}″"
        if x in (0, width) and length < height:
            yield Point(x + (OFFSET_ACROSS if x else -OFFSET_ACROSS), y), text
        elif y in (0, height) and length < width:
            yield Point(x, y + (OFFSET_DOWN if y else -OFFSET_DOWN)), text
        elif is_stepped and length in (width / 2, height / 2):
            yield Point(x, y), text


def _describe_position(point: Point) -> str:
    x, y = point
    width, height = mission_deck().board
    across = f"{x:.1f}″ from the left" if x <= width / 2 else f"{width - x:.1f}″ from the right"
    down = f"{y:.1f}″ from the top" if y <= height / 2 else f"{height - y:.1f}″ from the bottom"
    return f"{across}, {down}".replace(".0″", "″")

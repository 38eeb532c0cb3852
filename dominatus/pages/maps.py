"""A battlefield laid out for the map's template, in inches."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist
from typing import Any

from dominatus import terrain
from dominatus.engine.battlefields import LAYOUTS, Point, mission_deck
from dominatus.engine.missions import Setup

MARGIN = 4


def chart(setup: Setup) -> dict[str, Any] | None:
    if setup.battlefield is None or (layout := setup.layout) is None:
        return None
    cards, letter = mission_deck(), setup.battlefield.layout
    (width, height), deployment = cards.board, cards.deployment[layout.deployment]
    zones = [deployment.zone, tuple(map(cards.turned, deployment.zone))]
    names = [side.name for side in setup.sides][
        :: -1 if setup.battlefield.attacker == "second" else 1
    ]
    edge = (width / 2, -MARGIN + 1) if deployment.edge == "top" else (-MARGIN + 1, height / 2)
    pieces = terrain.pieces(setup.matchup, letter) if setup.matchup and letter in LAYOUTS else []
    return {
        "deployment": deployment,
        "letter": letter if letter in LAYOUTS else "",
        "width": width,
        "height": height,
        "view": f"{-MARGIN} {-MARGIN} {width + 2 * MARGIN} {height + 2 * MARGIN}",
        "centre": cards.centre,
        "zones": [
            {"role": role, "player": name, "points": _points(zone), "edge": at}
            for role, name, zone, at in zip(
                ("attacker", "defender"), names, zones, (edge, cards.turned(edge)), strict=True
            )
        ],
        "territory": _points(deployment.territory_line),
        "measures": [measure for zone in zones for measure in _measures(zone)],
        "terrain": [(piece.kind, _points(piece.outline)) for piece in pieces],
        "objectives": [
            {"kind": kind, "at": at, "where": _where(at)}
            for kind, at in cards.placed(layout.objectives)
        ],
    }


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _measures(zone: tuple[Point, ...]) -> Iterator[tuple[Point, str]]:
    """How far a zone, and each step in it, reaches along the edges of the board."""
    width, height = mission_deck().board
    for start, end in pairwise((*zone, zone[0])):
        x, y, length = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, dist(start, end)
        if x in (0, width) and length < height:
            yield (x + (1.5 if x else -1.5), y), f"{length:g}″"
        elif y in (0, height) and length < width:
            yield (x, y + (1.3 if y else -1.3)), f"{length:g}″"
        elif length in (width / 2, height / 2) and len(zone) > 4:
            yield (x, y), f"{length:g}″"


def _where(point: Point) -> str:
    (x, y), (width, height) = point, mission_deck().board
    across = f"{x:.1f}″ from the left" if x <= width / 2 else f"{width - x:.1f}″ from the right"
    down = f"{y:.1f}″ from the top" if y <= height / 2 else f"{height - y:.1f}″ from the bottom"
    return f"{across}, {down}".replace(".0″", "″")

"""The recommended layouts' terrain, from the `wh40kdc` package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import dist
from typing import Any

from dominatus.engine.battlefields import LAYOUTS, Point, matchup, mission_deck
from warledger.datasheets.dataset import read_collection

# The package traces footprints far more finely than a map can show. In inches.
SMALLEST_DETAIL = 0.3


@dataclass(frozen=True)
class Piece:
    # A terrain `area`, or a `light` or `dense` feature on one.
    kind: str
    outline: tuple[Point, ...]


def pieces(matchup_id: str, letter: str) -> list[Piece]:
    return _layouts().get((matchup_id, letter), [])


@cache
def _layouts() -> dict[tuple[str, str], list[Piece]]:
    from wh40kdc.terrain import resolve_layout

    templates = list(read_collection("terrain_templates"))
    layouts = {}
    for layout in read_collection("terrain_layouts"):
        if not layout.get("mission_matchup_id"):
            continue
        # The package may list the two Force Dispositions in the other order.
        matchup_id = matchup(*layout["mission_matchup_id"].split("-vs-"))
        letter = LAYOUTS[layout["variant"] - 1]
        resolved = resolve_layout(layout, templates)
        layouts[matchup_id, letter] = [_piece(piece) for piece in resolved]
    return layouts


def _piece(piece: Mapping[str, Any]) -> Piece:
    # The package's board lies on its side.
    width, _ = mission_deck().board
    points = [Point(round(width - at["y"], 1), round(at["x"], 1)) for at in piece["vertices"]]
    kind = "area" if piece["piece_type"] == "area" else piece.get("terrain_category", "light")
    return Piece(kind, _simplified(points))


def _simplified(points: Sequence[Point]) -> tuple[Point, ...]:
    """Keep both ends of every long edge, and so every corner."""
    start, *rest = points
    outline = [start]
    for point, following in zip(rest, [*rest[1:], start], strict=True):
        if max(dist(point, outline[-1]), dist(point, following)) >= SMALLEST_DETAIL:
            outline.append(point)
    return tuple(outline)

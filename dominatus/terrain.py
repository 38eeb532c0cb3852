"""The recommended layouts' terrain, from the `wh40kdc` package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import dist
from typing import Any

from dominatus.engine.battlefields import LAYOUTS, Point, mission_deck

# Footprints are traced far more finely than a map can show. In inches.
DETAIL = 0.3


@dataclass(frozen=True)
class Piece:
    # A terrain `area`, or a `light` or `dense` feature on one.
    kind: str
    outline: tuple[Point, ...]


def pieces(matchup: str, letter: str) -> list[Piece]:
    return _layouts().get((frozenset(matchup.split("-vs-")), letter), [])


@cache
def _layouts() -> dict[tuple[frozenset[str], str], list[Piece]]:
    from wh40kdc.data.bundle import raw_data
    from wh40kdc.terrain import resolve_layout

    dataset = raw_data()
    raw_data.cache_clear()  # or the library holds the whole dataset for the life of the process
    return {
        (frozenset(matchup.split("-vs-")), LAYOUTS[layout["variant"] - 1]): [
            _piece(piece) for piece in resolve_layout(layout, dataset["terrain_templates"])
        ]
        for layout in dataset["terrain_layouts"]
        if (matchup := layout.get("mission_matchup_id"))
    }


def _piece(piece: Mapping[str, Any]) -> Piece:
    # The package's board lies on its side.
    width = mission_deck().board[0]
    points = [(round(width - at["y"], 1), round(at["x"], 1)) for at in piece["vertices"]]
    kind = "area" if piece["piece_type"] == "area" else piece.get("terrain_category", "light")
    return Piece(kind, _thinned(points))


def _thinned(points: Sequence[Point]) -> tuple[Point, ...]:
    """Keeps both ends of every long edge, and so every corner."""
    kept = [points[0]]
    for point, following in zip(points[1:], [*points[2:], points[0]], strict=True):
        if max(dist(point, kept[-1]), dist(point, following)) >= DETAIL:
            kept.append(point)
    return tuple(kept)

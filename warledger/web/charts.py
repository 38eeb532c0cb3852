"""The geometry of a line chart, for `parts/chart.html`."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

WIDTH = 480
HEIGHT = 260
# The edges of the plot, which leave room for the labels.
LEFT = 36
RIGHT = WIDTH - 12
TOP = 12
BOTTOM = HEIGHT - 30
LABEL_BASELINE = HEIGHT - 6
GRID_LINES = 4
# The style sheet has a dash pattern for this many.
MOST_SERIES = 6


class Series(NamedTuple):
    name: str
    # A class in the style sheet.
    colour: str
    # One for each label.
    values: Sequence[int]


def line_chart(labels: Sequence[str], series: Sequence[Series]) -> Mapping[str, Any]:
    series = series[:MOST_SERIES]
    values = [0, *(value for line in series for value in line.values)]
    lowest = min(values)
    grid_gap = max(1, ceil((max(values) - lowest) / GRID_LINES))
    grid_values = [lowest + grid_gap * line for line in range(GRID_LINES + 1)]
    last = len(labels) - 1

    def x(index: int) -> str:
        offset = index * (RIGHT - LEFT) / max(1, last)
        return f"{LEFT + offset:.1f}"

    def y(value: int) -> str:
        rise = (value - lowest) * (BOTTOM - TOP) / (grid_gap * GRID_LINES)
        return f"{BOTTOM - rise:.1f}"

    def points(line: Sequence[int]) -> str:
        return " ".join(f"{x(index)},{y(value)}" for index, value in enumerate(line))

    # With one or two labels some of these indexes are equal, and the later anchor wins.
    anchors = {last // 2: "middle", last: "end", 0: "start"}
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "left": LEFT,
        "right": RIGHT,
        "foot": LABEL_BASELINE,
        "grid": [(value, y(value)) for value in grid_values],
        "labels": [(labels[index], x(index), anchor) for index, anchor in anchors.items()],
        "series": [(line.name, line.colour, points(line.values)) for line in series],
    }

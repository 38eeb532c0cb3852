"""The geometry of a line chart, for `parts/chart.html`."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 480, 260, 36, 12, 12, 30
GRID_LINES = 4
MOST_SERIES = 6


def line_chart(
    labels: Sequence[str], series: Sequence[tuple[str, Sequence[int]]]
) -> Mapping[str, Any]:
    """Each series has a value for each label. There are styles for the first six."""
    series = series[:MOST_SERIES]
    values = [0, *(value for _, line in series for value in line)]
    step = max(1, ceil((max(values) - min(values)) / GRID_LINES))
    low = min(values)

    def x(index: int) -> str:
        return f"{LEFT + index * (WIDTH - LEFT - RIGHT) / max(1, len(labels) - 1):.1f}"

    def y(value: int) -> str:
        return (
            f"{HEIGHT - BOTTOM - (value - low) * (HEIGHT - TOP - BOTTOM) / (step * GRID_LINES):.1f}"
        )

    last = len(labels) - 1
    anchors = {last // 2: "middle", last: "end", 0: "start"}
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "left": LEFT,
        "right": WIDTH - RIGHT,
        "foot": HEIGHT - 6,
        "grid": [(low + step * n, y(low + step * n)) for n in range(GRID_LINES + 1)],
        "labels": [(labels[index], x(index), anchor) for index, anchor in anchors.items()],
        "series": [
            (name, " ".join(f"{x(i)},{y(v)}" for i, v in enumerate(line))) for name, line in series
        ],
    }

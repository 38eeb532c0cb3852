"""The links of a map whose territories are numbered from 0."""

from collections import deque
from collections.abc import Sequence

# Each territory's neighbours.
Links = Sequence[Sequence[int]]


def steps_from(start: int, links: Links) -> dict[int, int]:
    """The fewest links to each territory that can be reached."""
    steps = {start: 0}
    waiting = deque([start])
    while waiting:
        territory = waiting.popleft()
        for neighbour in links[territory]:
            if neighbour not in steps:
                steps[neighbour] = steps[territory] + 1
                waiting.append(neighbour)
    return steps

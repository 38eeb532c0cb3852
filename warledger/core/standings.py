from collections.abc import Mapping
from typing import Any, TypeVar

T = TypeVar("T")


def positions_by_score(scores: Mapping[T, Any]) -> dict[T, int]:
    """Each one's position, best first. Equal scores share a position: 1, 2, 2, 4."""
    best_first = sorted(scores, key=lambda player: scores[player], reverse=True)
    position_of_score: dict[Any, int] = {}
    for position, player in enumerate(best_first, start=1):
        position_of_score.setdefault(scores[player], position)
    return {player: position_of_score[scores[player]] for player in best_first}

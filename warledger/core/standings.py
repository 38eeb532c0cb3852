from collections.abc import Mapping
from typing import Any, TypeVar

T = TypeVar("T")


def places(standing: Mapping[T, Any]) -> dict[T, int]:
    """Best first, by whatever they are compared on. Equals share a place: 1, 2, 2, 4."""
    first: dict[Any, int] = {}
    ranked = sorted(standing, key=standing.__getitem__, reverse=True)
    return {one: first.setdefault(standing[one], place) for place, one in enumerate(ranked, 1)}

"""The maximum matching that each game pairs its players with."""

from collections.abc import Iterable


def best_matching(weights: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """As many pairs as can be made, and of those the heaviest, in order.

    Each item of `weights` is the indexes of two players who may meet, and how good that would be.
    """
    # Loading networkx takes longer than any request, so it waits for the first pairing.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(weights)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(indexes), max(indexes)) for indexes in matching)

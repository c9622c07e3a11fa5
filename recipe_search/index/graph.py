"""hnswlib's graph of near neighbours: building it, and turning it into arrays and back."""

from typing import Any

import hnswlib

from recipe_search.models.static import Vectors
from recipe_search.progress import Progress

LINKS = 16
BUILD_BREADTH = 80

_BATCH = 8_192


def build_graph(vectors: Vectors, progress: Progress) -> hnswlib.Index:
    """A graph whose labels are the vectors' rows, linked on all cores."""
    graph = hnswlib.Index(space="ip", dim=vectors.shape[1])
    graph.init_index(len(vectors), M=LINKS, ef_construction=BUILD_BREADTH)
    for start in range(0, len(vectors), _BATCH):
        progress("Linking neighbours", start, len(vectors))
        graph.add_items(vectors[start : start + _BATCH])
    progress("Linking neighbours", len(vectors), len(vectors))
    return graph


def graph_state(graph: hnswlib.Index) -> dict[str, Any]:
    """The graph as arrays and numbers.

    hnswlib's own `save_index` checks none of its writes, and on Windows cannot open a path beyond ASCII.
    """
    return graph.__getstate__()[0]


def restored_graph(state: dict[str, Any]) -> hnswlib.Index:
    return hnswlib.Index(state)

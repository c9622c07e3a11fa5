"""Nearest neighbours: hnswlib's graph where it is quicker, exact search where that is."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import hnswlib
import numpy as np

from recipe_search.index.postings import Mask, Positions
from recipe_search.models.encoders import Encoder
from recipe_search.models.static import StaticEncoder, Vectors
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe

LINKS = 16
BUILD_BREADTH = 80
SEARCH_BREADTH = 256
EXACT_UP_TO = 16_000
"""With this few recipes allowed, scoring them all beats walking the graph."""

_WIDEST_SEARCH = 4_096
_GRAPH_BATCH = 8_192
_BLOCK = 512


def encode_all(encoder: Encoder, recipes: Sequence[Recipe], progress: Progress) -> Vectors:
    batch = 16_384 if isinstance(encoder, StaticEncoder) else 256
    blocks = []
    for start in range(0, len(recipes), batch):
        progress("Encoding recipes", start, len(recipes))
        blocks.append(encoder.encode_recipes(recipes[start : start + batch]))
    progress("Encoding recipes", len(recipes), len(recipes))
    return np.concatenate(blocks, dtype=np.float32)


def build_graph(
    vectors: Vectors, progress: Progress, sharing: Callable[[], bool] = lambda: False
) -> hnswlib.Index:
    """hnswlib releases the interpreter, so Python code can run beside it: while `sharing`, it gets a core."""
    graph = hnswlib.Index(space="ip", dim=vectors.shape[1])
    graph.init_index(len(vectors), M=LINKS, ef_construction=BUILD_BREADTH)
    for start in range(0, len(vectors), _GRAPH_BATCH):
        progress("Linking neighbours", start, len(vectors))
        threads = max(1, (os.cpu_count() or 1) - sharing())
        graph.add_items(vectors[start : start + _GRAPH_BATCH], num_threads=threads)
    progress("Linking neighbours", len(vectors), len(vectors))
    return graph


def save_graph(graph: hnswlib.Index, path: Path) -> None:
    graph.save_index(str(path))
    # hnswlib does not check its writes.
    if not path.is_file() or path.stat().st_size != graph.index_file_size():
        raise OSError(f"{path.name} was cut short; the disk may be full")


def load_graph(path: Path, dimensions: int) -> hnswlib.Index:
    graph = hnswlib.Index(space="ip", dim=dimensions)
    graph.load_index(str(path))
    return graph


def best(scores: np.ndarray, count: int) -> Positions:
    """Where the highest scores stand, in no order."""
    return np.argpartition(scores, -count)[-count:] if len(scores) > count else np.arange(len(scores))


@dataclass(frozen=True)
class VectorIndex:
    """Unit vectors, and a graph over them."""

    vectors: Vectors
    graph: hnswlib.Index
    exact_up_to: int = EXACT_UP_TO


class Neighbours:
    """One query's nearest recipes. A walk of the graph is kept and masked again for each filter."""

    def __init__(self, index: VectorIndex, query: Vectors) -> None:
        self._index, self._query = index, query
        self._walked: Positions = np.empty(0, dtype=np.int64)

    def similarity(self, positions: Positions) -> Vectors:
        # Gathered in blocks that stay in the processor's cache.
        scores = np.empty(len(positions), dtype=np.float32)
        for start in range(0, len(positions), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores[block] = self._index.vectors.take(positions[block], axis=0) @ self._query
        return scores

    def among(self, allowed: Mask, count: int) -> Positions:
        """At least `count` nearest of the allowed recipes, or all of them."""
        size = int(np.count_nonzero(allowed))
        if size > self._index.exact_up_to:
            # Over-fetch, by the share that is allowed and then by the share that passed near this query.
            breadth = max(SEARCH_BREADTH, 2 * count * len(allowed) // size)
            while breadth <= _WIDEST_SEARCH:
                found = self._walk(min(breadth, len(allowed)))
                found = found[allowed[found]]
                if len(found) >= min(count, size):
                    return found[: 4 * count]
                breadth = max(2 * breadth, 2 * breadth * count // max(len(found), 1))
        return self.exactly(allowed, count)

    def already_found(self, allowed: Mask, count: int) -> Positions:
        """The nearest allowed recipes that one walk of the graph reaches."""
        found = self._walk(min(SEARCH_BREADTH, len(allowed)))
        return found[allowed[found]][:count]

    def exactly(self, allowed: Mask, count: int) -> Positions:
        positions = np.flatnonzero(allowed)
        sparse = len(positions) * 3 < len(allowed)
        scores = self.similarity(positions) if sparse else (self._index.vectors @ self._query)[positions]
        return positions[best(scores, 4 * count)]

    def _walk(self, breadth: int) -> Positions:
        # hnswlib searches as broadly as the number of results asked for, so `ef` is never set.
        if len(self._walked) < breadth:
            try:
                labels, _ = self._index.graph.knn_query(self._query, k=breadth, num_threads=1)
                self._walked = labels[0].astype(np.int64)
            except RuntimeError:
                pass  # It reached fewer recipes than that; exact search takes over.
        return self._walked

"""hnswlib's graph of near neighbours: building it, walking it, and turning it into arrays and back."""

from dataclasses import dataclass
from typing import Any

import hnswlib
import numpy as np
from numpy.typing import NDArray

from recipe_search.index.postings import Positions
from recipe_search.index.top_scores import best
from recipe_search.models.static import Vectors
from recipe_search.progress import Progress

LINKS = 24
BUILD_BREADTH = 80
HALVED_FROM = 16_000
"""A graph of this many recipes keeps the half of the dimensions in which they differ most."""

_BATCH = 8_192
_SAMPLE = 20_000
_GROUPS = 512
_BLOCK = 512
_SKETCH_STEP = 1 / 127


@dataclass(frozen=True, eq=False)
class Graph:
    """It only proposes recipes. Their scores come from the whole vectors."""

    links: hnswlib.Index
    axes: Vectors
    """A column for each direction that the graph keeps."""
    sketches: NDArray[np.int8]
    """Each vector along those, in an eighth of its bytes. A small graph has none."""

    def nearest(self, query: Vectors, count: int) -> Positions:
        """The rows of about the nearest vectors, in order. Empty, if the graph cannot give that many."""
        try:
            # hnswlib searches as broadly as the number of results asked for, so `ef` is never set.
            rows, _ = self.links.knn_query(query @ self.axes, k=count, num_threads=1)
        except RuntimeError:
            return np.empty(0, dtype=np.int64)
        return rows[0].astype(np.int64)

    def nearest_of(self, query: Vectors, rows: Positions, count: int) -> Positions:
        """Which of some rows are about the `count` nearest, by their sketches. Without any, all of them."""
        if not len(self.sketches) or len(rows) <= count:
            return np.arange(len(rows))
        along, scores = query @ self.axes, np.empty(len(rows), dtype=np.float32)
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores[block] = self.sketches.take(rows[block], axis=0).astype(np.float32) @ along
        return best(scores, count)

    def state(self) -> dict[str, Any]:
        """The graph as arrays and numbers.

        hnswlib's `save_index` checks none of its writes, and on Windows cannot open a path beyond ASCII.
        """
        return self.links.__getstate__()[0] | {"axes": self.axes, "sketches": self.sketches}

    @classmethod
    def restored(cls, state: dict[str, Any]) -> "Graph":
        return cls(hnswlib.Index(state), state["axes"], state["sketches"])


def build_graph(vectors: Vectors, progress: Progress) -> Graph:
    """A graph whose labels are the vectors' rows, linked on all cores."""
    size, dimensions = vectors.shape
    is_small = size < HALVED_FROM
    if is_small:
        centre, axes = np.zeros(dimensions, np.float32), np.eye(dimensions, dtype=np.float32)
        order: Positions = np.arange(size)
    else:
        sample = vectors[:: max(1, size // _SAMPLE)]
        centre = sample.mean(axis=0)
        spread = sample - centre
        axes = np.linalg.eigh(spread.T @ spread).eigenvectors[:, dimensions // 2 :].copy()
        order = _like_by_like(vectors, centre, spread[:: len(spread) // _GROUPS])
    sketches = np.empty((0 if is_small else size, axes.shape[1]), dtype=np.int8)
    links = hnswlib.Index(space="ip", dim=axes.shape[1])
    links.init_index(size, M=LINKS, ef_construction=BUILD_BREADTH)
    for start in range(0, size, _BATCH):
        progress("Linking neighbours", start, size)
        rows = order[start : start + _BATCH]
        links.add_items(along := (vectors[rows] - centre) @ axes, rows)
        if not is_small:
            sketches[rows] = (along / _SKETCH_STEP).round().clip(-127, 127)
    progress("Linking neighbours", size, size)
    return Graph(links, axes, sketches)


def _like_by_like(vectors: Vectors, centre: Vectors, directions: Vectors) -> Positions:
    """The rows, grouped by their nearest direction. Linked in this order, neighbours stay in the cache."""
    batches = (vectors[start : start + _BATCH] for start in range(0, len(vectors), _BATCH))
    groups = np.concatenate([((batch - centre) @ directions.T).argmax(axis=1) for batch in batches])
    return groups.argsort(kind="stable")

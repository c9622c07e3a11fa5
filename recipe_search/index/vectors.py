"""Nearest neighbours: hnswlib's graph where it is quicker, and otherwise scoring every allowed recipe."""

import math
from dataclasses import dataclass

import numpy as np

from recipe_search.index.graph import Graph
from recipe_search.index.overlay import Overlay
from recipe_search.index.postings import Mask, Positions
from recipe_search.index.top_scores import best
from recipe_search.models.static import Vectors

SEARCH_BREADTH = 256
"""The least that a walk of the graph fetches. In a large collection it takes more to miss as few."""
EXACT_UP_TO = 16_000
"""With this few recipes allowed, scoring them all beats walking the graph."""

_SCORED_PER_WALKED = 24
"""Fetching one more recipe from the graph costs about as much as scoring this many."""
_BLOCK = 512


@dataclass(frozen=True, eq=False)
class VectorIndex:
    """Unit vectors, and a graph over them. Without the graph, every search is exact."""

    vectors: Vectors
    graph: Graph | None
    exact_up_to: int = EXACT_UP_TO

    def __len__(self) -> int:
        return len(self.vectors)

    def take(self, positions: Positions) -> Vectors:
        return self.vectors.take(positions, axis=0)

    def scores(self, query: Vectors) -> Vectors:
        """Every recipe's cosine with the query."""
        return self.vectors @ query

    def walk(self, query: Vectors, breadth: int) -> Positions:
        """About `breadth` nearest recipes, the nearest first. Empty, if the graph cannot give that many."""
        assert self.graph is not None
        return self.graph.nearest(query, min(breadth, len(self.vectors)))

    def shortlist(self, query: Vectors, positions: Positions, count: int) -> Positions:
        """About the `count` nearest of some recipes, if the graph can tell cheaply. Otherwise all of them."""
        return positions if self.graph is None else positions[self.graph.nearest_of(query, positions, count)]


@dataclass(frozen=True, eq=False, kw_only=True)
class EditedVectorIndex(VectorIndex):
    """The graph covers the base alone. The edits are few, so each query scores them all."""

    edits: Vectors
    overlay: Overlay

    def __len__(self) -> int:
        return len(self.overlay)

    def take(self, positions: Positions) -> Vectors:
        return self.overlay.take(self.vectors, self.edits, positions)

    def scores(self, query: Vectors) -> Vectors:
        return np.concatenate([self.vectors @ query, self.edits @ query])[self.overlay.rows]

    def walk(self, query: Vectors, breadth: int) -> Positions:
        rows = super().walk(query, breadth)
        if not len(rows):
            return rows
        positions = np.concatenate([self.overlay.base[rows], self.overlay.edits])
        scores = np.concatenate([self.vectors[rows] @ query, self.edits @ query])
        reach = scores[: len(rows)].min() if len(rows) < len(self.vectors) else -np.inf
        near = (positions >= 0) & (scores >= reach)
        return positions[near][np.argsort(-scores[near], kind="stable")]

    def shortlist(self, query: Vectors, positions: Positions, count: int) -> Positions:
        rows = self.overlay.rows[positions]
        in_base = rows < len(self.vectors)
        kept = self.overlay.base[super().shortlist(query, rows[in_base], count)]
        return np.concatenate([kept, positions[~in_base]])


class Neighbours:
    """One query's nearest recipes. A walk of the graph is kept and masked again for each filter."""

    def __init__(self, index: VectorIndex, query: Vectors) -> None:
        self._index, self._query = index, query
        self._walked: Positions = np.empty(0, dtype=np.int64)
        self._breadth = 0
        self._least = max(SEARCH_BREADTH, 3 * math.isqrt(len(index)) // 4)

    def similarity(self, positions: Positions) -> Vectors:
        # Gathered in blocks that stay in the processor's cache.
        scores = np.empty(len(positions), dtype=np.float32)
        for start in range(0, len(positions), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores[block] = self._index.take(positions[block]) @ self._query
        return scores

    def among(self, allowed: Mask, count: int) -> Positions:
        """At least `count` nearest of the allowed recipes, or all of them."""
        size = int(np.count_nonzero(allowed))
        if self._index.graph is not None and size > self._index.exact_up_to:
            # Over-fetch, by the share that is allowed and then by the share that passed near this query.
            breadth = max(self._least, 2 * count * len(allowed) // size)
            while breadth <= max(self._least, size // _SCORED_PER_WALKED):
                found = self._walk(breadth)
                found = found[allowed[found]]
                if len(found) >= min(count, size):
                    return found[: 4 * count]
                breadth = max(2 * breadth, 2 * breadth * count // max(len(found), 1))
        return self._one_by_one(allowed, 4 * count)

    def already_found(self, allowed: Mask, count: int) -> Positions:
        """The nearest allowed recipes that one walk reaches. A large graph is not walked for this alone."""
        is_large = self._index.graph is not None and len(self._index) > EXACT_UP_TO
        found = self._walked if is_large else self._walk(self._least)
        return found[allowed[found]][:count]

    def _one_by_one(self, allowed: Mask, count: int) -> Positions:
        positions = self._index.shortlist(self._query, np.flatnonzero(allowed), count)
        if len(positions) <= count:
            return positions
        sparse = len(positions) * 3 < len(allowed)
        scores = self.similarity(positions) if sparse else self._index.scores(self._query)[positions]
        return positions[best(scores, count)]

    def _walk(self, breadth: int) -> Positions:
        if self._breadth < breadth:
            self._breadth = breadth
            if self._index.graph is None:
                scores = self._index.scores(self._query)
                nearest = best(scores, breadth)
                self._walked = nearest[np.argsort(-scores[nearest], kind="stable")]
            else:
                self._walked = self._index.walk(self._query, breadth)
        return self._walked

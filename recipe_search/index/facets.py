"""What each dish is, as predicted at index time: its course, cuisine, method, occasion and season."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.analysis import Analysis
from recipe_search.index.postings import Mask, Positions
from recipe_search.index.table import Table
from recipe_search.index.top_scores import best_above_zero
from recipe_search.models.facets import load_facets

LIKELY = 0.3
"""The probability from which a recipe passes a filter."""
_FLOOR = 0.005
_LOGS = np.log((np.arange(256, dtype=np.float32) / 255) ** 2 + np.float32(_FLOOR))
_LIKELIEST = 3_000
_REMEMBERED = 96


class FacetIndex:
    """Each probability is kept as its square root in one byte, since the small ones matter."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.having = lru_cache(_REMEMBERED)(self._having)
        self.likeliest = lru_cache(_REMEMBERED)(self._likeliest)

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        chances = load_facets().predict([analysis.recipe for analysis in analyses])
        roots = (255 * np.sqrt(chances.T)).round().astype(np.uint8, order="C")
        return {f"facet:{name}": column for name, column in zip(load_facets().names, roots, strict=True)}

    def log_chances(self, facet: str, positions: Positions) -> NDArray[np.float32]:
        """The logarithm of each recipe's probability, which stays above that of a small floor."""
        return _LOGS.take(self._column(facet).take(positions))

    def _having(self, facet: str) -> Mask:
        """The recipes that probably have a facet. For a seldom tagged one, half the best chance will do."""
        column = self._column(facet)
        highest = (column * (column < 255)).max(initial=0)
        return column >= math.ceil(max(1, min(255 * LIKELY**0.5, highest * 0.5**0.5)))

    def _likeliest(self, facet: str) -> Positions:
        return best_above_zero(self._column(facet), _LIKELIEST)

    def _column(self, facet: str) -> NDArray[np.uint8]:
        return self._table[f"facet:{facet}"]

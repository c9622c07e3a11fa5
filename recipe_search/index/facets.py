"""What each dish is, as predicted at index time: its course, cuisine, method, occasion and season."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.analysis import Analysis
from recipe_search.index.postings import Mask, Positions
from recipe_search.index.table import Table
from recipe_search.index.top_scores import best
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
        self._roots: NDArray[np.uint8] = table["facets"]
        self._column = lru_cache(_REMEMBERED)(self._read_column)
        self.likeliest = lru_cache(_REMEMBERED)(self._likeliest)

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        chances = load_facets().predict([analysis.recipe for analysis in analyses])
        return {"facets": (255 * np.sqrt(chances)).round().astype(np.uint8)}

    def having(self, facet: str) -> Mask:
        """The recipes that probably have a facet. For a seldom tagged one, half the best chance will do."""
        column = self._column(facet)
        return column >= max(1, min(255 * LIKELY**0.5, column.max(initial=0, where=column < 255) * 0.5**0.5))

    def log_chances(self, facet: str, positions: Positions) -> NDArray[np.float32]:
        """The logarithm of each recipe's probability, which stays above that of a small floor."""
        return _LOGS.take(self._column(facet).take(positions))

    def _likeliest(self, facet: str) -> Positions:
        return best(self._column(facet), _LIKELIEST)

    def _read_column(self, facet: str) -> NDArray[np.uint8]:
        return np.ascontiguousarray(self._roots[:, load_facets().names.index(facet)])

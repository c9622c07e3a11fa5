"""How much of a cook's pantry each recipe uses, and how much else it needs."""

import numpy as np

from recipe_search.index.index import Index
from recipe_search.index.postings import INGREDIENT, Positions
from recipe_search.query.understood import Term
from recipe_search.query.wishes.pantry import covers
from recipe_search.search.coverage import Coverage
from recipe_search.search.term_scores import Scores

AS_NAMED = 0.1  # for an item under the cook's own word for it, beside 1 for any kind of it
OTHER_WORDS = 2  # for having every other word of the query
_MOST_MISSING = 90


class PantryUse:
    """About a point for each item used, less a hundredth for each other thing needed."""

    def __init__(self, pantry: tuple[Term, ...], index: Index) -> None:
        self._needed, self._as_named = index.foods.needed, min(AS_NAMED, 0.9 / len(pantry))
        self._used, self._named = np.zeros((2, len(index.catalogue)), np.min_scalar_type(len(pantry)))
        self.unmatched: list[Term] = []
        """The items that no recipe has."""
        for item in pantry:
            named = index.keywords.listing(item.word)
            used = index.foods.ingredient(item.food.name, INGREDIENT, covers) if item.food else named
            self._used += used.view(np.uint8)
            self._named += (used & named).view(np.uint8)
            if not used.any():
                self.unmatched.append(item)

    def scores(self, positions: Positions, coverage: Coverage) -> Scores:
        used = self._used[positions].astype(np.float32)
        missing = np.clip(self._needed[positions] - used, 0, _MOST_MISSING)
        named = np.float32(self._as_named) * self._named[positions]
        return used + named - missing / 100 + OTHER_WORDS * coverage.of(positions)

    def rough(self, coverage: Coverage) -> np.ndarray:
        """For every recipe that uses an item, about its score in hundredths, plus a constant. Otherwise 0."""
        # An item earns a hundred, and one for not being missing. A query is too short to overflow this.
        rough = self._used * np.uint16(101)
        rough += 255 - self._needed
        rough += self._named * np.uint16(round(100 * self._as_named))
        if coverage.step:
            rough += coverage.steps // round(1 / (100 * OTHER_WORDS * coverage.step))
        rough *= self._used > 0
        return rough

"""What the analysis says of each recipe as a whole: its diets, equipment, length and nutrition."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.analysis import Analysis
from recipe_search.analysis.diets import diet_bit, diet_flags
from recipe_search.analysis.equipment import equipment_of, equipment_table
from recipe_search.index.postings import Mask
from recipe_search.index.table import Table

_REMEMBERED = 64
_USUAL_LINES = range(5, 16)
_USUAL_TITLE_WORDS = range(2, 7)


class Traits:
    """The masks that it gives are shared between queries, so they must not be changed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.ingredients: NDArray[np.uint16] = table["ingredient_counts"]
        self.has_steps: Mask = table["has_steps"]
        self.polish: NDArray[np.uint8] = table["polish"]
        """How many marks of a well written recipe each has."""
        self._flagged = lru_cache(_REMEMBERED)(self._with_bit)

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        from recipe_search.analysis.nutrition import complete_per_serving
        from recipe_search.food.nutrients.table import NUTRIENTS

        diets = np.array(list(map(diet_flags, analyses)), dtype=np.uint32).reshape(-1, 2)
        equipment = [list(map(_equipment_bits, equipment_of(analysis.recipe))) for analysis in analyses]
        used, possible = np.array(equipment, dtype=np.uint64).reshape(-1, 2).T
        unknown = (np.nan,) * len(NUTRIENTS)
        served = [complete_per_serving(analysis) or unknown for analysis in analyses]
        estimates = np.array(served, dtype=np.float32).reshape(-1, len(NUTRIENTS))
        counts = [min(sum(not line.heading for line in analysis.lines), 2**16 - 1) for analysis in analyses]
        return {
            "diets_broken": diets[:, 0].copy(),
            "diets_in_doubt": diets[:, 1].copy(),
            "equipment_used": used.copy(),
            "equipment_possible": possible.copy(),
            "ingredient_counts": np.array(counts, dtype=np.uint16),
            "has_steps": np.array([bool(analysis.recipe.steps) for analysis in analyses], dtype=bool),
            "polish": np.array(list(map(_polish, analyses)), dtype=np.uint8),
            **{f"estimated_{name}": estimates[:, place].copy() for place, name in enumerate(NUTRIENTS)},
        }

    def breaking(self, diet: str) -> Mask:
        return self._flagged("diets_broken", diet_bit(diet))

    def perhaps_breaking(self, diet: str) -> Mask:
        return self._flagged("diets_in_doubt", diet_bit(diet))

    def using(self, equipment: str) -> Mask:
        return self._flagged("equipment_used", _equipment_bits(frozenset({equipment})))

    def perhaps_using(self, equipment: str) -> Mask:
        """Recipes that use it, or whose steps hint at it."""
        return self._flagged("equipment_possible", _equipment_bits(frozenset({equipment})))

    def estimated(self, nutrient: str) -> NDArray[np.float32]:
        """The amount in a serving by the ingredient lines, or NaN."""
        return self._table[f"estimated_{nutrient}"]

    def _with_bit(self, column: str, bit: int) -> Mask:
        flags = self._table[column]
        # Straight into a mask: the flags' own type would take up to eight times the memory.
        return np.bitwise_and(flags, flags.dtype.type(bit), out=np.empty(len(flags), bool), casting="unsafe")


@lru_cache(maxsize=1 << 12)
def _equipment_bits(names: frozenset[str]) -> int:
    return sum(1 << place for place, name in enumerate(equipment_table()) if name in names)


def _polish(analysis: Analysis) -> int:
    recipe = analysis.recipe
    marks = (
        recipe.name[:1].isalpha() and not any(map(str.isdigit, recipe.name)),
        len(recipe.name.split()) in _USUAL_TITLE_WORDS,
        len(recipe.ingredients) in _USUAL_LINES,
        len(recipe.steps) > 1,
    )
    return sum(marks)

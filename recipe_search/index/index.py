"""Everything that is derived from a collection's recipes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.analysis import analyse
from recipe_search.index.analyses import Analyses
from recipe_search.index.catalogue import Catalogue
from recipe_search.index.facets import FacetIndex
from recipe_search.index.foods import FoodIndex
from recipe_search.index.keywords import KeywordIndex
from recipe_search.index.table import Part, Table
from recipe_search.index.traits import Traits
from recipe_search.index.vectors import EXACT_UP_TO, VectorIndex
from recipe_search.models.encoders import Encoder
from recipe_search.models.static import StaticEncoder
from recipe_search.query.spelling import Speller
from recipe_search.recipe import Recipe

PARTS: tuple[type[Part], ...] = (KeywordIndex, FoodIndex, Catalogue, Traits, FacetIndex, Analyses)


def extract(recipes: Sequence[Recipe]) -> Table:
    """Every part's rows for some recipes, from one analysis of each."""
    analyses = list(map(analyse, recipes))
    return {name: rows for part in PARTS for name, rows in part.extract(analyses).items()}


def exact_up_to(encoder: Encoder, size: int) -> int:
    """The most recipes to score one by one. Beside a transformer's time for the query, it saves nothing."""
    return size // 2 if size <= EXACT_UP_TO and not isinstance(encoder, StaticEncoder) else EXACT_UP_TO


@dataclass(frozen=True)
class Index:
    """What a search reads. Nothing in it changes, so threads share it freely."""

    encoder: Encoder
    vectors: VectorIndex
    keywords: KeywordIndex
    foods: FoodIndex
    catalogue: Catalogue
    traits: Traits
    facets: FacetIndex
    analyses: Analyses

    @classmethod
    def of(cls, encoder: Encoder, vectors: VectorIndex, table: Table) -> "Index":
        return cls(
            encoder,
            vectors,
            KeywordIndex(table),
            FoodIndex(table),
            Catalogue(table),
            Traits(table),
            FacetIndex(table),
            Analyses(table),
        )

    @cached_property
    def calories(self) -> NDArray[np.floating]:
        """In a serving of each recipe: the source's figure, else the estimate, else NaN."""
        stated = self.catalogue.calories
        return np.where(np.isnan(stated), self.traits.estimated("kcal"), stated)

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.keywords.uses, self.keywords.count)

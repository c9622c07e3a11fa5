"""Labels for the facet model from publishers' tags, each with how far it can be trusted."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from recipe_search.food.facets import facets, facets_of_tag
from recipe_search.food.lexicon import load_lexicon
from recipe_search.recipe import Recipe
from recipe_search.text.words import words

Matrix = NDArray[np.float32]

_FEWEST_TAGGED = 20
_WHEN_SILENT = {"course": 0.3, "cuisine": 0.1}
"""Every dish has a course and a cuisine, so a recipe tagged with none is weak evidence against each."""


def labels(recipes: Sequence[Recipe], *, cuisines_from_titles: bool = True) -> tuple[Matrix, Matrix]:
    """For one source, whether each recipe has each facet, and that label's weight.

    A facet that the source hardly ever tags has no weight there: its absence says nothing.
    """
    places = {name: place for place, name in enumerate(facets())}
    truth = np.zeros((len(recipes), len(places)), np.float32)
    for row, recipe in zip(truth, recipes, strict=True):
        tagged = [name for tag in recipe.tags for name in facets_of_tag(tag)]
        titled = cuisines_in_title(recipe.name) if cuisines_from_titles else set()
        row[[places[name] for name in (*tagged, *titled)]] = 1

    categories = np.array([facet.category for facet in facets().values()])
    used = (truth.sum(axis=0) >= min(_FEWEST_TAGGED, len(recipes) // 20 + 1)) | (categories == "cuisine")
    weights = np.tile(used.astype(np.float32), (len(recipes), 1))
    for category, weight in _WHEN_SILENT.items():
        columns = categories == category
        weights[np.ix_(~truth[:, columns].any(axis=1), columns)] *= weight
    return truth, weights


def cuisines_in_title(title: str) -> set[str]:
    """The cuisines that a title names, or whose dishes it names. "French toast" is only a food."""
    found, parts = set[str](), words(title)
    for start, word in enumerate(parts):
        pair = " ".join(parts[start : start + 2])
        found.update(_cuisines(pair))
        if _cuisines(word) and not (word in facets() and pair != word and load_lexicon().find(pair)):
            found.update(_cuisines(word))
    return found


@cache
def _cuisines(phrase: str) -> list[str]:
    return [name for name in facets_of_tag(phrase) if facets()[name].category == "cuisine"]

"""Holding recipes out of training. Titles repeat within and across sources, so the split is by title."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import xxhash

from recipe_search.recipe import Recipe
from recipe_search.sources.read import read_recipes
from recipe_search.text.words import normalise

HELD_OUT = 2_800
_LARGEST_SHARE = 5


@dataclass(frozen=True)
class Split:
    """Recipes to report on, and as many again to choose settings on."""

    test: list[Recipe]
    validation: list[Recipe]

    def training(self, recipes: Sequence[Recipe], *, keep_validation: bool = True) -> list[Recipe]:
        """The recipes, from any source, that share no title with a held-out one."""
        held_out = self.test if keep_validation else self.test + self.validation
        titles = {normalise(recipe.name) for recipe in held_out}
        return [recipe for recipe in recipes if normalise(recipe.name) not in titles]


def hold_out(path: Path | None) -> Split:
    """The same split of a file every time: one recipe a title, and at most a fifth of them a part."""
    by_title = {normalise(recipe.name): recipe for recipe in (read_recipes(path) if path else [])}
    titles = sorted(by_title, key=lambda title: xxhash.xxh3_64_intdigest(title.encode()))
    size = min(HELD_OUT, len(titles) // _LARGEST_SHARE)
    recipes = [by_title[title] for title in titles]
    return Split(recipes[:size], recipes[size : 2 * size])

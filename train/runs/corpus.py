"""Choosing the recipes to train on, and splitting them 80/20."""

from collections.abc import Sequence

import numpy as np

from recipe_search.errors import RecipeSearchError
from recipe_search.food.tags import categorise, tag_key
from recipe_search.recipe import Recipe
from recipe_search.text.words import normalise
from train.runs.config import Settings

FEWEST_RECIPES = 20
WELL_RATED, POORLY_RATED = 4.0, 3.0
_PREFERENCE = 4.0
_ONE_IN = 5


def choose(recipes: Sequence[Recipe], settings: Settings, rng: np.random.Generator) -> list[Recipe]:
    """A sample of the recipes that pass the filter, each once. Well-rated ones are likelier to be drawn."""
    passed = [recipe for recipe in recipes if recipe.ingredients and len(recipe.tags) >= settings.min_tags]
    usable = _distinct(sorted(passed, key=lambda recipe: -(recipe.rating or 0)))
    if len(usable) < FEWEST_RECIPES:
        raise RecipeSearchError(
            f"Training needs {FEWEST_RECIPES} different recipes with ingredients and {settings.min_tags} or "
            f"more tags, and {len(usable):,} of these {len(recipes):,} qualify. Add recipes"
            + (", or pass --min-tags 0 to train on titles." if len(passed) < len(recipes) else ".")
        )
    weights = np.array([_PREFERENCE if (recipe.rating or 0) >= WELL_RATED else 1.0 for recipe in usable])
    size = min(settings.recipes, len(usable))
    return [
        usable[place] for place in rng.choice(len(usable), size, replace=False, p=weights / weights.sum())
    ]


def split(recipes: Sequence[Recipe], rng: np.random.Generator) -> tuple[list[Recipe], list[Recipe]]:
    """Training and validation recipes: every fifth recipe of each course validates."""
    by_course = sorted((recipes[place] for place in rng.permutation(len(recipes))), key=course)
    return [recipe for place, recipe in enumerate(by_course) if place % _ONE_IN], by_course[::_ONE_IN]


def course(recipe: Recipe) -> str:
    return next(map(tag_key, categorise(recipe.tags)["course"]), "")


def is_poor(recipe: Recipe) -> bool:
    """A poorly rated recipe is only ever a negative. An unrated one is not poor."""
    return recipe.rating is not None and recipe.rating < POORLY_RATED


def _distinct(recipes: Sequence[Recipe]) -> list[Recipe]:
    """The first recipe of each title and of each ingredient list, so that no copy crosses the split."""
    seen: set[object] = set()
    kept = []
    for recipe in recipes:
        marks = {normalise(recipe.name), frozenset(map(str.lower, recipe.ingredients))}
        if seen.isdisjoint(marks):
            kept.append(recipe)
        seen |= marks
    return kept

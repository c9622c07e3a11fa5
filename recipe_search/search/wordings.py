"""The recipes that call for a part or form of a food. The index knows their words, but not their lines."""

import re
from functools import reduce
from operator import or_

from recipe_search.food.lines.read import read_line
from recipe_search.index.index import Index
from recipe_search.index.keywords import dish_of
from recipe_search.index.postings import INGREDIENT, TITLE, Mask
from recipe_search.query.understood import Wording
from recipe_search.recipe import Recipe
from recipe_search.text.words import keys

_ASIDE = re.compile(r"\([^)]*\)")
_THROWN_AWAY = re.compile(r"\b(?:discard|remov|trimm|without|optional)")


def with_the_words(wording: Wording, index: Index) -> Mask:
    """The recipes that have the food and one of the words, though perhaps in different lines."""
    fields, name = index.keywords.fields, wording.food.name
    has_food = index.foods.ingredient(name) | index.keywords.listing(name)
    return has_food & (reduce(or_, map(fields, wording.words)) & (INGREDIENT | TITLE) > 0)


def calls_for(recipe: Recipe, wording: Wording) -> bool:
    """Whether the title or one ingredient line has both."""
    return any(_says(line, wording) for line in (dish_of(recipe.name), *recipe.ingredients))


def _says(line: str, wording: Wording) -> bool:
    """Whether a line calls for it, as "broccoli, stems discarded" does not."""
    kept = " ".join(clause for clause in _ASIDE.sub("", line).split(",") if not _THROWN_AWAY.search(clause))
    if wording.words.isdisjoint(said := keys(kept)):
        return False
    food = wording.food
    return set(said).issuperset(keys(food.name)) or any(
        food.name in mention.food.lineage for mention in read_line(line).mentions
    )

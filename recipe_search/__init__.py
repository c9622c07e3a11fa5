"""Recipe search by meaning, and an explained vegetarian verdict."""

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.adapt import Adaptation, Change, adapt
from recipe_search.kitchen.check import Check, DietVerdict, FoodMark, check
from recipe_search.kitchen.classify import classify
from recipe_search.kitchen.diet_evidence import DietEvidence
from recipe_search.recipe import Recipe
from recipe_search.sources.read import read_recipes

__all__ = [
    "Adaptation",
    "Change",
    "Check",
    "Collection",
    "DietEvidence",
    "DietVerdict",
    "FoodMark",
    "Recipe",
    "RecipeSearchError",
    "adapt",
    "check",
    "classify",
    "read_recipes",
]

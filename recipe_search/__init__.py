"""Recipe search by meaning, and an explained vegetarian verdict."""

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.search.collection import Collection
from recipe_search.sources.read import read_recipes
from recipe_search.vegetarian.verdict import classify

__all__ = ["Collection", "Recipe", "RecipeSearchError", "classify", "read_recipes"]

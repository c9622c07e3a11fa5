"""What every answer about one recipe starts from."""

from recipe_search.analysis.analysis import Analysis, analyse
from recipe_search.errors import RecipeSearchError
from recipe_search.food.lexicon import refresh_lexicon
from recipe_search.kitchen.language import check_english
from recipe_search.recipe import Recipe
from recipe_search.sources.free_text.paste import check_paste, parse_paste


def analyse_input(recipe: str | Recipe) -> Analysis:
    """The analysis of a recipe, or of pasted text.

    Raises `RecipeSearchError` for text that is no recipe, or not in English.
    """
    refresh_lexicon()
    if isinstance(recipe, str):
        check_paste(recipe)
        check_english(recipe)
        recipe = parse_paste(recipe)
    else:
        check_english("\n".join(recipe.ingredients))
    analysis = analyse(recipe)
    if not analysis.has_ingredients:
        raise RecipeSearchError(f"“{recipe.name}” lists no ingredients. Add them, one to a line.")
    return analysis

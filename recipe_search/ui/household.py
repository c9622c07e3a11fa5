"""The household's needs, in the masthead. The browser keeps them; this only draws and checks them."""

from recipe_search.errors import RecipeSearchError
from recipe_search.food.restrictions import avoided_foods, named_diets
from recipe_search.ui.needs import Needs
from recipe_search.ui.panel import Panel
from recipe_search.ui.render import render


def build() -> None:
    Panel("household", _page(Needs())).on("ask", lambda asked: _page(asked.household))


def _page(needs: Needs) -> str:
    try:
        named_diets(needs.diets)
        avoided_foods(needs.avoid)
    except RecipeSearchError as error:
        return render("household", needs=needs, problem=error)
    return render("household", needs=needs, problem=None)

"""HTML from the templates beside this file. `gr.HTML` sanitises nothing, so all text comes this way."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from recipe_search import limits
from recipe_search.collection.folder import STARTER
from recipe_search.food.diets import all_diets
from recipe_search.kitchen.check import CAUTION
from recipe_search.recipe import title_case
from recipe_search.server.messages import without_paths
from recipe_search.ui import wording
from recipe_search.ui.links import link_to

TEMPLATES = Environment(
    loader=PackageLoader("recipe_search.ui"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {"title_case": title_case, "commas": "{:,}".format, "public": without_paths}
TEMPLATES.globals |= {
    "say": wording,
    "zip": zip,
    "all_diets": all_diets,
    "limits": limits,
    "link_to": link_to,
    "STARTER": STARTER,
    "CAUTION": CAUTION,
}


def render(template: str, /, **values: object) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(values)


def note(text: str) -> str:
    """Something that the cook should know."""
    return render("message", text=text, is_error=False)


def error(problem: object) -> str:
    """A mistake with its remedy, shown where the answer would have been."""
    return render("message", text=problem, is_error=True)

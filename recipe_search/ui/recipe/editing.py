"""Changing a collection from the page, which only someone at the serving machine may do."""

from collections.abc import Sequence
from dataclasses import replace

from starlette.datastructures import QueryParams

from recipe_search.collection.collection import Collection, collection_names
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Passage, Recipe
from recipe_search.text.durations import parse_minutes

ONLY_HERE = "Only someone at the machine that runs this app can change or export a collection."


def keep(recipes: Sequence[Recipe], fields: QueryParams) -> tuple[Collection, tuple[str, ...]]:
    """Add recipes to the collection that the form chose or named. Returns it, with the ids that are new."""
    if into := fields.get("into"):
        collection = Collection.open(into)
        return collection, collection.add(recipes).added
    if (name := fields.get("new", "").strip()) in collection_names():
        raise RecipeSearchError(f"There is already a collection called “{name}”. Choose it, or another name.")
    collection = Collection.build(recipes, name)
    return collection, tuple(recipe.id for recipe in collection.recipes())


def corrected(recipe: Recipe, drawn: QueryParams, fields: QueryParams) -> Recipe:
    """The recipe with the fields that were changed in the editor. All else stays exactly as it was."""
    typed = {name: text.strip() for name, text in fields.items() if text != drawn.get(name)}
    changes: dict = {
        name: typed[name] for name in typed.keys() & {"name", "description", "servings", "notes", "url"}
    }
    changes |= {name: _lines(typed[name]) for name in typed.keys() & {"ingredients", "steps"}}
    if "tags" in typed:
        changes["tags"] = _lines(typed["tags"].replace(",", "\n"))
    if "time" in typed:
        changes["minutes"] = _minutes(typed["time"])
    if "other_text" in typed:
        known = {passage.text: passage for passage in recipe.other_text}
        changes["other_text"] = tuple(known.get(line, Passage(line)) for line in _lines(typed["other_text"]))
    extra = ((name, typed.get(f"extra-{at}", value)) for at, (name, value) in enumerate(recipe.extra))
    recipe = replace(recipe, **changes, extra=tuple((name, value) for name, value in extra if value))
    if not (recipe.name and recipe.ingredients):
        raise RecipeSearchError("A recipe needs a name and at least one ingredient.")
    return recipe


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


def _minutes(text: str) -> int | None:
    minutes = parse_minutes(text) if text else None
    if text and not minutes:
        raise RecipeSearchError(f"“{text}” is not a time. Write one such as “45 min” or “1 hr 15 min”.")
    return minutes

"""Reading cases, and the collection that they are asked of."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from recipe_search.collection.collection import Collection, collection_names
from recipe_search.errors import RecipeSearchError

Paths = Annotated[list[Path] | None, typer.Argument(help="The recipes to search.")]
Stored = Annotated[
    str | None, typer.Option("--collection", help="A collection to search. With recipes, it is built first.")
]
Misses = Annotated[bool, typer.Option("--misses", help="Print each query that falls short.")]


def read_rows(path: Path) -> list[dict[str, Any]]:
    """The cases of a JSON Lines file."""
    try:
        return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        raise RecipeSearchError(
            f"{path} is no file of cases ({error}). See train/cases/README.md."
        ) from error


def collection_of(paths: list[Path] | None, name: str | None) -> Collection:
    """The recipes of some files, stored under a name if one is given, or else the collection of that name."""
    if not paths:
        if name not in collection_names():
            raise RecipeSearchError("Name the files of recipes to search, or a stored --collection.")
        return Collection.open(name)
    from recipe_search.sources.read import read_recipes

    recipes = [recipe for path in paths for recipe in read_recipes(path)]
    return Collection.build(recipes, name, replace=True) if name else Collection.in_memory(recipes, "cases")

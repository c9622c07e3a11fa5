"""Read recipes from files and folders."""

import ast
import csv
import gzip
import json
import logging
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.progress import Progress, silent
from recipe_search.recipe import FIELDS, UNTITLED, Recipe, normalise
from recipe_search.sources.problem import Entry, Problem

__all__ = ["Problem", "read_entries", "read_recipes"]

_KEYS = {"title": "name", "directions": "steps", "instructions": "steps"}


def read_recipes(
    *paths: str | Path,
    interactions: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    on_problem: Callable[[Problem], None] | None = None,
    progress: Progress = silent,
) -> list[Recipe]:
    """Every usable recipe in the files."""
    recipes = []
    for entry in read_entries(*paths, interactions=interactions, columns=columns, progress=progress):
        if isinstance(entry, Recipe):
            recipes.append(entry)
        else:
            (on_problem or logging.getLogger(__name__).warning)(entry)
    if not recipes:
        raise RecipeSearchError(f"{', '.join(map(str, paths))}: no recipes found.")
    return recipes


def read_entries(
    *paths: str | Path,
    interactions: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> Iterator[Entry]:
    """Recipes and problems, in input order."""
    stars: dict[str, list[int]] = {}
    if interactions:
        with Path(interactions).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if row["rating"] != "0":
                    stars.setdefault(row["recipe_id"], []).append(int(row["rating"]))
    for path in map(Path, paths):
        if not path.is_file():
            raise RecipeSearchError(f"{path}: no such file. Check the path.")
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            if path.suffix == ".csv":
                records = (_foodcom(row, stars) for row in csv.DictReader(file))
            else:
                records = (json.loads(line) for line in file if line.strip())
            for number, record in enumerate(records, 1):
                values = {_KEYS.get(key, key): value for key, value in record.items()}
                values |= {field: str(record[key]).lower() for field, key in (columns or {}).items()}
                values = {k: tuple(v) if isinstance(v, list) else v for k, v in values.items() if k in FIELDS}
                if values.get("ingredients"):
                    yield Recipe(**values | {"name": values.get("name") or UNTITLED})
                else:
                    yield Problem(str(path), "it has no ingredients", row=number)


def _foodcom(row: dict[str, str], stars: dict[str, list[int]]) -> dict[str, Any]:
    given = stars.get(row["id"], [])
    return {
        **row,
        **{key: list(filter(None, ast.literal_eval(row[key]))) for key in ("ingredients", "steps", "tags")},
        "minutes": int(row["minutes"]) if 0 < int(row["minutes"]) < 100_000 else None,
        "calories": json.loads(row["nutrition"])[0],
        "url": f"https://www.food.com/recipe/{normalise(row['name']).replace(' ', '-')}-{row['id']}",
        "rating": sum(given) / len(given) if given else None,
        "votes": len(given),
        "rated_source": bool(stars),
    }

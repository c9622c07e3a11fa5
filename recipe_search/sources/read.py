"""Read recipes from files, folders, archives and standard input."""

import io
import logging
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import FILES, Limits
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe
from recipe_search.sources.containers import files_under
from recipe_search.sources.problem import ACCEPTED, Entry, Problem
from recipe_search.sources.reading import Reading

__all__ = ["Problem", "read_entries", "read_recipes", "read_stream"]

_log = logging.getLogger(__name__)


def read_recipes(
    *paths: str | Path,
    interactions: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    on_problem: Callable[[Problem], object] | None = None,
    progress: Progress = silent,
    limits: Limits = FILES,
) -> list[Recipe]:
    """Every usable recipe in these files and folders, in order.

    `interactions` is a CSV file of single ratings, and `columns` maps a recipe's field to the header or
    key that holds it. Problems go to `on_problem`, or else to the log. If there is no recipe at all, they
    go into the one line of a `RecipeSearchError` instead.
    """
    entries = list(
        read_entries(*paths, interactions=interactions, columns=columns, progress=progress, limits=limits)
    )
    recipes = [entry for entry in entries if isinstance(entry, Recipe)]
    problems = [entry for entry in entries if isinstance(entry, Problem)]
    if not recipes:
        first, *others = (problem for problem in problems if problem.skipped)
        more = f" No recipe could be read; {len(others):,} more were skipped too." if others else ""
        raise RecipeSearchError(f"{first}{more}")
    for problem in problems:
        (on_problem or _log.warning)(problem)
    return recipes


def read_entries(
    *paths: str | Path,
    interactions: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    progress: Progress = silent,
    limits: Limits = FILES,
) -> Iterator[Entry]:
    """Recipes and problems in input order. A warning comes just before the recipe that it is about.

    Every path gives at least one recipe or skipped problem. Problems name a file without the folders
    above the path given, so they can be shown to a visitor.
    """
    if not paths:
        raise RecipeSearchError("No file was given. Name a file or a folder of recipes.")
    roots = list(map(_existing, paths))
    reading = Reading(columns, limits, progress)
    ratings = _existing(interactions) if interactions else None
    if ratings:
        yield from reading.add_ratings(ratings)

    for root in roots:
        files = [
            (file, name) for file, name in files_under(root) if file == root or not _is_same(file, ratings)
        ]
        for file, name in files:
            yield from reading.read_file(file, name)
        if not files:
            yield Problem(root.resolve().name, f"the folder holds no recipe files. {ACCEPTED}")

    reading.columns.check_all_found(", ".join(root.resolve().name for root in roots[:3]))
    if ratings and not reading.rated_any:
        yield Problem(
            ratings.name, "no recipe_id in it is the id of a recipe, so none was rated.", skipped=False
        )


def read_stream(
    data: bytes,
    name: str = "standard input",
    *,
    columns: Mapping[str, str] | None = None,
    limits: Limits = FILES,
) -> Iterator[Entry]:
    """Like `read_entries`, for bytes: JSON, JSON Lines, a page, a table, or else one pasted recipe."""
    reading = Reading(columns, limits, silent)
    entries = reading.read_stream(io.BytesIO(data), name)
    reading.columns.check_all_found(name)
    return iter(entries)


def _existing(path: str | Path) -> Path:
    expanded = os.path.expanduser(path)  # noqa: PTH111 - Path("") would be the current folder
    if not os.path.exists(expanded):  # noqa: PTH110 - Path.exists raises on a name that is too long
        is_link = str(path).startswith(("http:", "https:"))
        remedy = "Save the page from your browser, and name that file." if is_link else "Check the path."
        raise RecipeSearchError(str(Problem(str(path) or '""', f"there is no such file or folder. {remedy}")))
    return Path(expanded)


def _is_same(file: Path, other: Path | None) -> bool:
    return other is not None and file.samefile(other)

"""Read recipes from files, folders, archives, links and standard input."""

import io
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import FILES, Limits
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe
from recipe_search.sources.batch import Batch, Finding, Item, entries_of
from recipe_search.sources.containers import files_under
from recipe_search.sources.linked_recipes import follow_links
from recipe_search.sources.links import fetch_link, is_link
from recipe_search.sources.problem import ACCEPTED, Entry, Problem, UnreadableError
from recipe_search.sources.reading import Reading, as_finding
from recipe_search.sources.records.columns import Columns

__all__ = ["Problem", "read_batch", "read_entries", "read_recipes", "read_stream", "stream_recipes"]

HELD = 10_000
"""How many recipes of one file `stream_recipes` holds back, and among how many it follows links."""

_log = logging.getLogger(__name__)


def read_recipes(
    *paths: str | Path,
    interactions: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    on_problem: Callable[[Problem], object] | None = None,
    progress: Progress = silent,
    limits: Limits = FILES,
    sheets: Iterable[str] | None = None,
    links: bool = False,
) -> list[Recipe]:
    """Every usable recipe in these files and folders, in order.

    `interactions` is a CSV file of single ratings, `columns` maps a recipe's field to the header or key
    that holds it, and `sheets` names the only sheets to read. With `links`, a web address is fetched.
    Problems go to `on_problem`, or else to the log. If there is no recipe at all, they go into the one
    line of a `RecipeSearchError` instead.
    """
    reading = Reading(Columns(columns, sheets), limits, progress)
    return [recipe for recipe, _ in _recipes(_findings(reading, paths, interactions, links), on_problem)]


def stream_recipes(
    *paths: str | Path,
    interactions: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    on_problem: Callable[[Problem], object] | None = None,
    progress: Progress = silent,
    limits: Limits = FILES,
    sheets: Iterable[str] | None = None,
    links: bool = False,
) -> Iterator[tuple[Recipe, str]]:
    """Like `read_recipes`, in little memory, and with the whole path or link that each recipe came from.

    A file that proves unreadable far down raises an error there.
    """
    reading = Reading(Columns(columns, sheets), limits, progress, hold=HELD)
    return _recipes(_findings(reading, paths, interactions, links), on_problem)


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
    for found in _findings(Reading(Columns(columns), limits, progress), paths, interactions, links=False):
        yield from entries_of(found)


def read_stream(
    data: bytes,
    name: str = "standard input",
    *,
    columns: Mapping[str, str] | None = None,
    limits: Limits = FILES,
) -> Iterator[Entry]:
    """Like `read_entries`, for bytes: JSON, JSON Lines, a page, a table, or else one pasted recipe."""
    reading = Reading(Columns(columns), limits)
    findings = follow_links(list(reading.read_stream(io.BytesIO(data), name)))
    reading.columns.check_all_found(name)
    return (entry for found in findings for entry in entries_of(found))


def read_batch(
    *paths: str | Path | bytes, columns: Columns | None = None, limits: Limits = FILES, links: bool = False
) -> Batch:
    """Every recipe and skipped row with its place and its own cells. Bytes are standard input."""
    return Batch(tuple(_findings(Reading(columns or Columns(), limits, keep_cells=True), paths, None, links)))


def _recipes(
    findings: Iterable[Finding], on_problem: Callable[[Problem], object] | None
) -> Iterator[tuple[Recipe, str]]:
    """Problems wait for the first recipe: without one, they make the error."""
    problems: list[Problem] = []
    has_any = False
    for found in findings:
        if isinstance(found, Item) and isinstance(found.entry, Recipe):
            has_any = True
            yield found.entry, found.origin
            if not (found.warnings or problems):
                continue
        problems += (entry for entry in entries_of(found) if isinstance(entry, Problem))
        if has_any and problems:
            for problem in problems:
                (on_problem or _log.warning)(problem)
            problems.clear()
    if not has_any:
        first, *others = (problem for problem in problems if problem.skipped)
        more = f" No recipe could be read; {len(others):,} more were skipped too." if others else ""
        raise RecipeSearchError(f"{first}{more}")


def _findings(
    reading: Reading, paths: Sequence[str | Path | bytes], interactions: str | Path | None, links: bool
) -> Iterator[Finding]:
    findings = _read_all(reading, paths, interactions, links)
    while run := list(islice(findings, reading.hold)):
        yield from follow_links(run)


def _read_all(
    reading: Reading, paths: Sequence[str | Path | bytes], interactions: str | Path | None, links: bool
) -> Iterator[Finding]:
    if not paths:
        raise RecipeSearchError("No file was given. Name a file or a folder of recipes.")
    roots = [_root(path, links) for path in paths]
    ratings = _existing(interactions) if interactions else None
    if ratings:
        yield from reading.add_ratings(ratings)

    for root in roots:
        if isinstance(root, bytes):
            yield from reading.read_stream(io.BytesIO(root), _name(root))
        elif isinstance(root, str):
            yield from _read_link(reading, root)
        else:
            files = [
                found for found in files_under(root) if found[0] == root or not _is_same(found[0], ratings)
            ]
            for file, name in files:
                yield from reading.read_file(file, name)
            if not files:
                yield as_finding(Problem(_name(root), f"the folder holds no recipe files. {ACCEPTED}"))

    reading.columns.check_all_found(", ".join(map(_name, roots[:3])))
    if ratings and not reading.rated_any:
        yield Problem(
            ratings.name, "no recipe_id in it is the id of a recipe, so none was rated.", skipped=False
        )


def _read_link(reading: Reading, link: str) -> Iterator[Finding]:
    try:
        data, kind = fetch_link(link)
    except UnreadableError as error:
        yield as_finding(Problem(link, str(error)))
    else:
        yield from reading.read_stream(io.BytesIO(data), link, kind=kind, origin=link)


def _root(path: str | Path | bytes, links: bool) -> str | Path | bytes:
    """A link to fetch as text, a path that exists, or bytes."""
    text = path[:3000].decode("utf-8-sig", "replace") if isinstance(path, bytes) else str(path)
    if links and is_link(text):
        return text.strip()
    return path if isinstance(path, bytes) else _existing(path)


def _name(root: str | Path | bytes) -> str:
    if isinstance(root, Path):
        return root.resolve().name
    return root if isinstance(root, str) else "standard input"


def _existing(path: str | Path) -> Path:
    expanded = os.path.expanduser(path)  # noqa: PTH111 - Path("") would be the current folder
    if os.path.exists(expanded):  # noqa: PTH110 - Path.exists raises on a name that is too long
        return Path(expanded)
    if str(path).startswith(("http:", "https:")):
        reason = "links are not opened here. Save the page from your browser, and use that file."
    else:
        reason = "there is no such file or folder. Check the path."
    raise RecipeSearchError(str(Problem(str(path) or '""', reason)))


def _is_same(file: Path, other: Path | None) -> bool:
    return other is not None and file.samefile(other)

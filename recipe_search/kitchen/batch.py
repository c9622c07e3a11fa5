"""Verdicts for a file of recipes, and the table that they make."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.classify import Verdict, classify
from recipe_search.recipe import Recipe
from recipe_search.sources.batch import Item
from recipe_search.sources.problem import Entry

COLUMNS = ("name", "verdict", "vegan", "probability", "ingredients", "reasons", "swaps", "notes")

Answer = Verdict | RecipeSearchError

T = TypeVar("T")

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def answer(item: Item, ask: Callable[[Recipe], T]) -> T | RecipeSearchError:
    """What `ask` says of an item's recipe, or why there is no answer."""
    if not isinstance(item.entry, Recipe):
        return RecipeSearchError(str(item.entry))
    try:
        return ask(item.entry)
    except RecipeSearchError as error:
        return RecipeSearchError(f"{item.entry.name}: {error}")


def classify_all(entries: Iterable[Entry], *, strict: bool = False) -> Iterator[Answer]:
    """One answer for each recipe or skipped row, in order. A mere warning gets none."""
    for entry in entries:
        if isinstance(entry, Recipe):
            try:
                yield classify(entry, strict=strict)
            except RecipeSearchError as error:
                yield RecipeSearchError(f"{entry.name}: {error}")
        elif entry.skipped:
            yield RecipeSearchError(str(entry))


def to_csv(answers: Iterable[Answer]) -> str:
    """A table with a row for each answer, none of whose cells a spreadsheet will run."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    writer.writerows([_inert(cell) for cell in _row(answer)] for answer in answers)
    return table.getvalue()


def _row(answer: Answer) -> tuple[str, ...]:
    if isinstance(answer, RecipeSearchError):
        return ("", "error", "", "", "", str(answer), "", "")
    deciding = [item for item in answer.evidence if item.status == answer.verdict]
    return (
        answer.name,
        answer.verdict,
        {True: "yes", False: "no", None: "depends"}[answer.vegan],
        "" if answer.probability is None else f"{answer.probability:.3f}",
        " | ".join(item.ingredient for item in deciding),
        " ".join(item.reason for item in deciding),
        " | ".join(dict.fromkeys(item.swap for item in deciding if item.swap)),
        " ".join(answer.notes),
    )


def _inert(cell: str) -> str:
    """Also after a semicolon, where a spreadsheet set up for another country starts a new cell."""
    parts = "".join(c if c.isprintable() else " " for c in cell).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in parts)

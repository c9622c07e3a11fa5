"""Answers for a file of recipes, and the caterer's table that they make."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import allergens
from recipe_search.food.restrictions import Names, avoided_foods, named_diets
from recipe_search.kitchen.check import ALLERGEN_LABELS, FIT_LABELS, Check, check
from recipe_search.kitchen.classify import Verdict, classify
from recipe_search.recipe import Recipe
from recipe_search.sources.batch import Item

COLUMNS = ("name", "verdict", "vegan", "probability", "ingredients", "reasons", "swaps", "notes")

T = TypeVar("T")

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


@dataclass(frozen=True, slots=True)
class Row:
    """One dish of a file, or one row that could not be checked."""

    item: Item
    verdict: Verdict | RecipeSearchError
    check: Check | None = None


def answer(item: Item, ask: Callable[[Recipe], T]) -> T | RecipeSearchError:
    """What `ask` says of an item's recipe, or why there is no answer."""
    if not isinstance(item.entry, Recipe):
        return RecipeSearchError(str(item.entry))
    try:
        return ask(item.entry)
    except RecipeSearchError as error:
        return RecipeSearchError(f"{item.entry.name}: {error}")


def check_all(
    items: Iterable[Item], *, strict: bool = False, diets: Names = (), avoid: Names = ()
) -> Iterator[Row]:
    """A row for each item, in order. The reader's warnings about it lead the verdict's notes."""
    named_diets(diets), avoided_foods(avoid)  # a misspelt diet is one error, and not one in every row
    for item in items:
        verdict = answer(item, partial(classify, strict=strict))
        if isinstance(verdict, RecipeSearchError):
            yield Row(item, verdict)
            continue
        checked = answer(item, partial(check, diets=diets, avoid=avoid))
        warnings = (warning[0].upper() + warning[1:] for warning in item.warnings)
        verdict = replace(verdict, notes=(*warnings, *verdict.notes))
        yield Row(item, verdict, checked if isinstance(checked, Check) else None)


def to_csv(rows: Iterable[Row]) -> str:
    """The verdicts, each row's place, the diets, the allergens and the user's own columns.

    No cell is one that a spreadsheet will run. Lines end in a bare "\\n", which Windows does not double.
    """
    listed = list(rows)
    has_places = len({(row.item.file, row.item.member) for row in listed}) > 1
    found = [_place(row.item, has_places) | _suitability(row.check) for row in listed]
    added = list(dict.fromkeys(key for cells in sorted(found, key=len, reverse=True) for key in cells))
    own = list(dict.fromkeys(header for row in listed for header, _ in row.item.cells))
    taken = {header.lower() for header in (*COLUMNS, *added)}

    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(
        map(_inert, (*COLUMNS, *added, *(f"{h} (yours)" if h.lower() in taken else h for h in own)))
    )
    for row, cells in zip(listed, found, strict=True):
        mine = dict(row.item.cells)
        rest = [
            *(cells.get(key, "") for key in added),
            *(mine.get(key, "").replace("\n", " | ") for key in own),
        ]
        writer.writerow(map(_inert, (*_verdict_cells(row), *rest)))
    return table.getvalue()


def _place(item: Item, with_file: bool) -> dict[str, str]:
    return ({"file": item._replace(row=None).where} if with_file else {}) | {"row": str(item.row or "")}


def _suitability(checked: Check | None) -> dict[str, str]:
    """The diets that the first columns do not give already, and the allergens."""
    if checked is None:
        return {}
    diets = (found for name, found in checked.diets.items() if name not in ("vegetarian", "vegan"))
    return {found.label: FIT_LABELS[found.verdict].lower() for found in diets} | {
        allergens()[name].label: ALLERGEN_LABELS[found].lower() for name, found in checked.allergens.items()
    }


def _verdict_cells(row: Row) -> tuple[str, ...]:
    if isinstance(verdict := row.verdict, RecipeSearchError):
        name = row.item.entry.name if isinstance(row.item.entry, Recipe) else ""
        return (name, "error", "", "", "", str(verdict), "", "")
    deciding = [item for item in verdict.evidence if item.status == verdict.verdict]
    return (
        verdict.name,
        verdict.verdict,
        {True: "yes", False: "no", None: "depends"}[verdict.vegan],
        _probability(verdict),
        " | ".join(item.ingredient for item in deciding),
        " ".join(item.reason for item in deciding),
        " | ".join(dict.fromkeys(item.swap for item in deciding if item.swap)),
        " ".join(verdict.notes),
    )


def _probability(verdict: Verdict) -> str:
    """Blank where it leans against the verdict: a table has no room to say that the verdict decides."""
    if verdict.probability is None or (verdict.probability >= 0.5) != (verdict.verdict == "vegetarian"):
        return ""
    return f"{verdict.probability:.3f}"


def _inert(cell: str) -> str:
    """Also after a semicolon, where a spreadsheet set up for another country starts a new cell."""
    parts = "".join(c if c.isprintable() else " " for c in cell).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in parts)

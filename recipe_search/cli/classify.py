"""The `classify` command."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import typer

from recipe_search.cli.answers import ColumnOption, PathArgument, SheetOption, print_answers, read_items
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen import classify as kitchen
from recipe_search.kitchen.batch import check_all, to_csv
from recipe_search.kitchen.classify import LABELS, Verdict


def classify(
    path: PathArgument,
    strict: Annotated[
        bool, typer.Option("--strict", help="Count traditional rennet cheeses against.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a table for a spreadsheet.")] = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
) -> None:
    """Say whether each recipe is vegetarian, and why."""
    if as_json and as_csv:
        raise RecipeSearchError("--json and --csv cannot be combined. Choose one.")
    if as_csv:
        print(to_csv(check_all(read_items(path, column, sheet), strict=strict)), end="")
    else:
        print_answers(path, partial(kitchen.classify, strict=strict), _describe, as_json, column, sheet)


def _describe(verdict: Verdict) -> Iterator[str]:
    yield f"{verdict.name}: {LABELS[verdict.verdict].lower()}"
    for item in verdict.evidence:
        yield f"  - {item.line}"
        yield f"    {item.reason}" + (
            f" Use {item.swap}." if item.swap and item.status == "not_vegetarian" else ""
        )
    yield from (f"  {note}" for note in verdict.notes)
    yield from (f"  Set aside: {item.text}. {item.reason}" for item in verdict.set_aside)

"""What every command that takes `PATH|-` shares: one answer a recipe, in order, whatever fails."""

import sys
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Protocol, TypeVar

import typer

from recipe_search.cli.terminal import print_json, printable, tell
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.batch import answer
from recipe_search.recipe import Recipe
from recipe_search.sources.batch import Item
from recipe_search.sources.read import read_batch
from recipe_search.sources.records.columns import Columns

PathArgument = Annotated[str, typer.Argument(help="A file or folder of recipes, or a link; - for stdin.")]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="FIELD=HEADER", help="The column that holds a field, such as name=Plat."
    ),
]
SheetOption = Annotated[
    list[str] | None, typer.Option("--sheet", help="Read only this sheet of a workbook. May be repeated.")
]


class Answer(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


T = TypeVar("T", bound=Answer)


def read_items(path: str, column: list[str] | None = None, sheet: list[str] | None = None) -> list[Item]:
    """The recipes and skipped rows at a path, after telling its warnings. A lone skipped one is an error."""
    pairs = [choice.partition("=") for choice in column or ()]
    for field, _, header in pairs:
        if not header:
            raise RecipeSearchError(f"--column {field} names no header. Write --column FIELD=HEADER.")
    columns = Columns({field: header for field, _, header in pairs}, sheet)
    batch = read_batch(sys.stdin.buffer.read() if path == "-" else path, columns=columns, links=True)
    for problem in batch.problems:
        if not problem.skipped:
            tell(problem)
    items = batch.items
    if len(items) == 1 and not isinstance(items[0].entry, Recipe):
        raise RecipeSearchError(str(items[0].entry))
    return items


def print_answers(
    path: str,
    ask: Callable[[Recipe], T],
    describe: Callable[[T], Iterable[str]],
    as_json: bool,
    column: list[str] | None = None,
    sheet: list[str] | None = None,
) -> None:
    """Print what `ask` says of each recipe, as JSON or as the lines of `describe`."""
    items = read_items(path, column, sheet)
    for item in items:
        found = answer(item, ask)
        if isinstance(found, RecipeSearchError):
            if len(items) == 1:
                raise found
            print_json({"error": str(found)}) if as_json else tell(found)
        elif as_json:
            print_json(found.to_dict())
        else:
            print(*map(printable, describe(found)), sep="\n", end="\n\n")

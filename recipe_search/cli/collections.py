"""The commands that make, list, export and remove collections."""

import json
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.cli.terminal import print_json, shown_progress, tell
from recipe_search.collection import editing, manage
from recipe_search.collection.changes import Changes
from recipe_search.errors import RecipeSearchError
from recipe_search.sources.problem import Problem

Name = Annotated[str, typer.Argument(help="The collection's name.")]
EncoderName = Annotated[
    str | None,
    typer.Option(
        "--encoder", help="fast (the default), a run such as run4, or a sentence-transformers model."
    ),
]
_PROBLEMS_SHOWN = 200


class _Problems:
    """Prints each problem as it is found, up to a number that can still be read."""

    def __init__(self) -> None:
        self.seen = self.skipped = 0

    def __call__(self, problem: Problem) -> None:
        self.seen += 1
        self.skipped += problem.skipped
        if self.seen <= _PROBLEMS_SHOWN:
            tell(problem)
        elif self.seen == _PROBLEMS_SHOWN + 1:
            tell("Further problems are counted but not shown.")


def index(
    paths: Annotated[list[str], typer.Argument(help="Recipe files, folders, zips or links.")],
    name: Annotated[str, typer.Option(help="What to call the collection.")],
    interactions: Annotated[Path | None, typer.Option(help="Food.com's RAW_interactions.csv.")] = None,
    encoder: EncoderName = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=HEADER", help="The column that holds a field.")
    ] = None,
    sheet: Annotated[list[str] | None, typer.Option(help="Read only this sheet. Repeatable.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the collection if it exists.")] = False,
    add: Annotated[bool, typer.Option("--add", help="Add to the collection if it exists.")] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Like --add, but a changed recipe replaces the stored one.")
    ] = False,
) -> None:
    """Build a collection from recipe files, or bring one up to date with them."""
    from recipe_search.sources.read import stream_recipes

    how = {"replace": replace, "add": add, "update": update}
    folder = editing.check_target(name, **how)
    columns, problems = dict(map(_field_and_header, column or [])), _Problems()
    with shown_progress() as progress:
        records = stream_recipes(
            *paths,
            interactions=interactions,
            columns=columns,
            on_problem=problems,
            progress=progress,
            sheets=sheet or None,
            links=True,
        )
        changes = editing.build(records, folder, encoder=encoder, progress=progress, **how)
    _report(name, changes, problems, edit=add or update)


def download(
    name: Annotated[str, typer.Argument(metavar="foodcom|wikibooks", help="The data set.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace the collection if it exists.")] = False,
) -> None:
    """Fetch a public data set and index it under its name."""
    from recipe_search.sources.download import fetch

    if not replace and name in manage.stored_names():
        raise RecipeSearchError(f"A collection called {name!r} exists. Use --replace to build it afresh.")
    problems = _Problems()
    with shown_progress() as progress:
        records = fetch(name, progress, problems)
        changes = editing.build(
            records, editing.check_target(name, replace=replace), replace=replace, progress=progress
        )
    _report(name, changes, problems)


def reindex(name: Name, encoder: EncoderName = None) -> None:
    """Make a collection's indexes again from its stored recipes, with another encoder if you like."""
    with shown_progress() as progress:
        manage.reindex(name, encoder, progress)
    print(f"Reindexed '{name}'.")


def list_collections(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """List the collections, the default first."""
    summaries = manage.summaries()
    width = max(len(summary.name) for summary in summaries)
    for place, summary in enumerate(summaries):
        if as_json:
            print_json({**vars(summary), "default": place == 0})
        else:
            about = summary.error or f"{summary.recipes:>9,} recipes  {summary.encoder}"
            print(f"{summary.name:<{width}}  {about}{'  (default)' if place == 0 else ''}")


def export(name: Name) -> None:
    """Print a collection as JSON Lines, which `index` reads back whole."""
    for recipe in manage.stored_recipes(name):
        print(json.dumps(recipe.to_dict()))


def remove(name: Name) -> None:
    """Delete a collection. The files that it was built from are left alone."""
    manage.remove(name)
    print(f"Removed '{name}'.")


def _field_and_header(pair: str) -> tuple[str, str]:
    field, equals, header = pair.partition("=")
    if not (equals and field.strip() and header):
        raise RecipeSearchError(f"--column {pair} is not FIELD=HEADER. For example: --column name=Dish")
    return field.strip(), header


def _report(name: str, changes: Changes, problems: _Problems, *, edit: bool = False) -> None:
    read = len(changes.added) + len(changes.updated) + len(changes.unchanged)
    skipped = f" and skipped {problems.skipped:,}" if problems.skipped else ""
    print(f"Read {read:,} recipe{'s' * (read != 1)}{skipped}.", *[changes] * edit, end=" ")
    print(f"'{name}' holds {manage.summary(name).recipes:,} and is now the default.")

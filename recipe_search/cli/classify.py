"""The `classify` command."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from recipe_search.cli.terminal import print_json, printable, tell
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.batch import classify_all, to_csv
from recipe_search.kitchen.classify import LABELS, Verdict
from recipe_search.sources.read import Problem, read_entries, read_stream


def classify(
    path: Annotated[str, typer.Argument(help="A file or folder of recipes; - for stdin.")],
    strict: Annotated[
        bool, typer.Option("--strict", help="Count traditional rennet cheeses against.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a table for a spreadsheet.")] = False,
) -> None:
    """Say whether each recipe is vegetarian, and why."""
    if as_json and as_csv:
        raise RecipeSearchError("--json and --csv cannot be combined. Choose one.")
    entries = list(read_stream(sys.stdin.buffer.read()) if path == "-" else read_entries(path))
    warnings = [entry for entry in entries if isinstance(entry, Problem) and not entry.skipped]
    for warning in warnings:
        tell(warning)
    answers = classify_all(entries, strict=strict)
    if len(entries) - len(warnings) == 1:
        if isinstance(only := next(answers), RecipeSearchError):
            raise only
        answers = iter([only])
    if as_csv:
        print(to_csv(answers), end="")
        return
    for answer in answers:
        if isinstance(answer, RecipeSearchError):
            print_json({"error": str(answer)}) if as_json else tell(answer)
        elif as_json:
            print_json(answer.to_dict())
        else:
            print(*map(printable, _describe(answer)), sep="\n", end="\n\n")


def _describe(verdict: Verdict) -> Iterator[str]:
    yield f"{verdict.name}: {LABELS[verdict.verdict].lower()}"
    for item in verdict.evidence:
        yield f"  - {item.line}"
        yield f"    {item.reason}" + (
            f" Use {item.swap}." if item.swap and item.status == "not_vegetarian" else ""
        )
    yield from (f"  {note}" for note in verdict.notes)
    if verdict.probability is not None:
        yield f"  The classifier alone puts the chance that it is vegetarian at {verdict.probability:.0%}."

"""The `nutrition` and `scale` commands."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated

import typer

from recipe_search.cli.answers import ColumnOption, PathArgument, SheetOption, print_answers
from recipe_search.food.amounts.read import read_amount
from recipe_search.kitchen import nutrition as estimating
from recipe_search.kitchen import scale as scaling
from recipe_search.kitchen.nutrition import Nutrition, NutritionLine, shown
from recipe_search.kitchen.plain_text import text_lines
from recipe_search.recipe import Recipe, title_case

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def nutrition(
    path: PathArgument, as_json: JsonOption = False, column: ColumnOption = None, sheet: SheetOption = None
) -> None:
    """Estimate each recipe's energy and nutrients from its ingredient lines."""
    print_answers(path, estimating.nutrition, _describe, as_json, column, sheet)


def _multiple(text: str) -> float:
    try:
        return float(Fraction(text))
    except (ValueError, ZeroDivisionError, OverflowError) as error:
        raise typer.BadParameter(f"“{text}” is no number. Write it like 2, 1.5 or 1/3.") from error


def scale(
    path: PathArgument,
    servings: Annotated[float | None, typer.Option(metavar="N", help="How many it should serve.")] = None,
    times: Annotated[
        float | None, typer.Option(parser=_multiple, metavar="X", help="Multiply by this, such as 2 or 1/3.")
    ] = None,
    units: Annotated[str | None, typer.Option(metavar="metric|us", help="Convert to these measures.")] = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
) -> None:
    """Rewrite each recipe for more or fewer people, or in metric or US measures."""
    scaling.check_options(servings, times, units)
    ask = partial(scaling.scale, servings=servings, times=times, units=units)
    print_answers(path, ask, _scaled, as_json, column, sheet)


def _scaled(recipe: Recipe) -> Iterator[str]:
    yield from text_lines(recipe)
    if not any(map(read_amount, recipe.ingredients)):
        yield from ("", "The ingredient lines give no amounts, so they are unchanged.")


def _describe(found: Nutrition) -> Iterator[str]:
    yield f"{title_case(found.name)}: {'estimated nutrition' if found.estimated else 'no estimate'}"
    if found.estimated:
        columns = {f"A serving (of {found.servings})": found.per_serving, "In all": found.total}
        tables = {title: nutrients.rows() for title, nutrients in columns.items() if nutrients}
        yield " " * 16 + "".join(f"{title:>20}" for title in tables)
        for row in zip(*tables.values(), strict=True):
            yield f"  {row[0][0]:<14}" + "".join(f"{value:>20}" for _, value in row)
        yield ""
        yield from map(_working, found.lines)
        yield ""
    yield from (f"  {note}" for note in found.notes)


def _working(line: NutritionLine) -> str:
    grams = f"{shown(line.grams)} g" if line.grams else ""
    kcal = "" if line.kcal is None else f"{line.kcal:,.0f} kcal"
    taken_for = "; ".join(filter(None, (line.food, line.remark)))
    return f"  {grams:>8} {kcal:>11}  {line.line}" + (f"  [{taken_for}]" if taken_for else "")

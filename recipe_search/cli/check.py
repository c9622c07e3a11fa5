"""The `check` and `adapt` commands."""

from collections.abc import Iterator
from typing import Annotated

import typer

from recipe_search.cli.answers import ColumnOption, PathArgument, SheetOption, print_answers
from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import allergens
from recipe_search.food.restrictions import avoided_foods, named_diets
from recipe_search.kitchen.adapt import Adaptation, restrictions
from recipe_search.kitchen.adapt import adapt as adapt_recipe
from recipe_search.kitchen.check import ALLERGEN_LABELS, FIT_LABELS, Check
from recipe_search.kitchen.check import check as check_recipe
from recipe_search.kitchen.plain_text import text_lines

DietOption = Annotated[
    list[str] | None, typer.Option("--diet", help="A diet, such as vegan or halal. May be repeated.")
]
AvoidOption = Annotated[
    list[str] | None, typer.Option("--avoid", metavar="FOOD", help="A food to avoid. May be repeated.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def check(
    path: PathArgument,
    diet: DietOption = None,
    avoid: AvoidOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
) -> None:
    """Say which diets each recipe fits (all, if none is named), and which allergens it has."""
    diets, foods = diet or [], avoid or []
    # A mistake in the flags is told once, and not for each recipe.
    explained = {chosen.name for chosen in (*named_diets(diets), *avoided_foods(foods))}
    print_answers(
        path,
        lambda recipe: check_recipe(recipe, diets, foods),
        lambda found: _describe_check(found, explained),
        as_json,
        column,
        sheet,
    )


def adapt(
    path: PathArgument,
    diet: DietOption = None,
    avoid: AvoidOption = None,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
) -> None:
    """Rewrite each recipe to fit diets and foods to avoid."""
    diets, foods = diet or [], avoid or []
    if not (diets or foods):
        raise RecipeSearchError("Say what the recipe must fit, with --diet or --avoid.")
    restrictions(diets, foods)
    print_answers(
        path, lambda recipe: adapt_recipe(recipe, diets, foods), _describe_adaptation, as_json, column, sheet
    )


def _describe_adaptation(found: Adaptation) -> Iterator[str]:
    if found.changes:
        yield from text_lines(found.recipe)
        yield ""
        yield "Changes"
    else:
        yield found.recipe.name
    for change in found.changes:
        if change.before in found.original.ingredients:
            yield f"  - {change.before} -> {change.after or 'left out'}"
            yield f"    {change.reason}"
    if steps := sum(change.before in found.original.steps for change in found.changes):
        yield f"  - Steps rewritten to match: {steps}"
    yield (
        "It fits." if found.fits else "It does not fit yet." if found.changes else "It cannot be made to fit."
    )
    yield from (f"  {note}" for note in found.notes)


def _describe_check(found: Check, explained: set[str]) -> Iterator[str]:
    """Diets that were asked for get every reason. The rest get their deciding words."""
    yield found.name
    for name, diet in found.diets.items():
        heading = f"  {diet.label}: {FIT_LABELS[diet.verdict].lower()}"
        if name in explained:
            yield heading
            for item in diet.evidence:
                yield f"    - {item.line}"
                yield f"      {item.reason}"
        else:
            deciding = dict.fromkeys(item.ingredient for item in diet.evidence if item.status == diet.verdict)
            yield f"{heading} ({', '.join(deciding)})" if deciding else heading
    for answer, label in ALLERGEN_LABELS.items():
        if named := [
            allergens()[name].label.lower() for name, held in found.allergens.items() if held == answer
        ]:
            yield f"  {label}: {', '.join(named)}"
    yield from (f"  Set aside: {item.text} ({item.reason})" for item in found.set_aside)
    yield from (f"  {note}" for note in found.notes)

"""The commands about single stored recipes: `show` and `delete`."""

import shlex
from collections.abc import Iterator
from typing import Annotated

import typer

from recipe_search.cli.terminal import print_json, printable, shown_progress
from recipe_search.collection import manage
from recipe_search.collection.collection import collection_names
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def show(
    recipe_id: Annotated[str, typer.Argument(metavar="ID", help="The recipe's id, as `search` gives it.")],
    collection: Annotated[str | None, typer.Option(help="By default the one built last.")] = None,
    servings: Annotated[float | None, typer.Option(help="Rewrite the amounts for this many.")] = None,
    times: Annotated[float | None, typer.Option(help="Multiply the amounts by this.")] = None,
    units: Annotated[str | None, typer.Option(metavar="metric|us", help="Convert the measures.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print one stored recipe, with its nutrition, the diets that it fits and its allergens."""
    from recipe_search.kitchen.plain_text import text_lines
    from recipe_search.kitchen.scale import scale

    stored = manage.stored_recipe(collection or collection_names()[0], recipe_id)
    recipe = scale(stored, servings=servings, times=times, units=units)
    if as_json:
        print_json(recipe.to_dict())
        return
    lines = list(text_lines(recipe))
    for section in (_details, _nutrition, _diets):
        try:
            lines += ["", *section(recipe)]
        except RecipeSearchError as error:  # Such as a recipe that is not in English.
            lines += ["", f"Nutrition, diets and allergens were not worked out. {error}"]
            break
    print(*map(printable, lines), sep="\n")


def delete(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The recipes' ids.")],
    collection: Annotated[str, typer.Option(help="The collection to delete them from.")],
    as_json: AsJson = False,
) -> None:
    """Delete recipes: all of them or, if an id is unknown, none."""
    with shown_progress() as progress:
        changes = manage.delete(collection, ids, progress)
    if as_json:
        print_json(changes.to_dict())
        return
    deleted, left = len(changes.deleted), manage.summary(collection).recipes
    print(f"Deleted {deleted:,} recipe{'s' * (deleted != 1)}. '{collection}' holds {left:,}.")
    if not left:
        print(f"To remove the collection too, run: recipe-search remove {shlex.quote(collection)}")


def _details(recipe: Recipe) -> Iterator[str]:
    votes = f" from {recipe.votes:,} rating{'s' * (recipe.votes != 1)}" if recipe.votes else ""
    facts = (
        ("Rating", recipe.rating and f"{recipe.rating:.1f}{votes}"),
        ("Calories, as stated", recipe.calories and f"{recipe.calories:,.0f}"),
        ("Tags", ", ".join(recipe.tags)),
        *recipe.extra,
        ("Id", recipe.id),
    )
    return (f"{label}: {value}" for label, value in facts if value)


def _nutrition(recipe: Recipe) -> Iterator[str]:
    from recipe_search.kitchen.nutrition import nutrition

    found = nutrition(recipe)
    if found.estimated:
        yield "Nutrition, a serving" if found.per_serving else "Nutrition, in all"
        yield ", ".join(f"{label} {amount}" for label, amount in (found.per_serving or found.total).rows())
    yield from found.notes


def _diets(recipe: Recipe) -> Iterator[str]:
    from recipe_search.food.diets import allergens
    from recipe_search.kitchen.check import ALLERGEN_LABELS, FIT_LABELS, check

    found = check(recipe)
    yield "Diets"
    for verdict, heading in reversed(FIT_LABELS.items()):
        if diets := [diet.label for diet in found.diets.values() if diet.verdict == verdict]:
            yield f"{heading}: {', '.join(diets)}"
    yield from ("", "Allergens")
    for status, heading in ALLERGEN_LABELS.items():
        if names := [allergens()[name].label for name, held in found.allergens.items() if held == status]:
            yield f"{heading}: {', '.join(names)}"
    yield from ("", *found.notes)

"""A recipe with other amounts: for more or fewer people, or in metric or US measures."""

from dataclasses import replace

from recipe_search.errors import RecipeSearchError
from recipe_search.food.amounts.read import read_amount, uses_imperial_pints
from recipe_search.food.amounts.servings import read_servings, yield_figures
from recipe_search.food.amounts.temperatures import convert_temperatures
from recipe_search.food.amounts.units import System
from recipe_search.kitchen.reading import analyse_input
from recipe_search.kitchen.scaling.lines import Change, rewrite_line
from recipe_search.kitchen.scaling.steps import rewrite_step, rewrite_yield
from recipe_search.recipe import Recipe

SYSTEMS: dict[str, System] = {"metric": "metric", "us": "us"}
LARGEST_FACTOR = 1000
SMALLEST_FACTOR = 0.01


def check_options(servings: float | None, times: float | None, units: str | None) -> None:
    """Raise `RecipeSearchError` unless `scale` can work with these, whatever the recipe."""
    if servings is not None and times is not None:
        raise RecipeSearchError("--servings and --times cannot be combined. Choose one.")
    if servings is not None and not 0 < servings <= LARGEST_FACTOR:
        raise RecipeSearchError(f"--servings must be above 0 and at most {LARGEST_FACTOR}, not {servings:g}.")
    if times is not None and not SMALLEST_FACTOR <= times <= LARGEST_FACTOR:
        raise RecipeSearchError(f"--times must be from {SMALLEST_FACTOR} to {LARGEST_FACTOR}, not {times:g}.")
    if units and units.lower() not in SYSTEMS:
        raise RecipeSearchError(f"There are no units called “{units}”. Choose metric or us.")


def scale(
    recipe: str | Recipe,
    *,
    servings: float | None = None,
    times: float | None = None,
    units: str | None = None,
) -> Recipe:
    """The recipe, or pasted text, for this many `servings` or `times` over, in "metric" or "us" `units`.

    Raises `RecipeSearchError` for `servings` if the recipe does not say how many it serves.
    """
    check_options(servings, times, units)
    if isinstance(recipe, Recipe) and servings is None and times in (None, 1) and not units:
        return recipe
    analysis = analyse_input(recipe)
    recipe = analysis.recipe
    factor = _factor(recipe, servings) if servings else times or 1
    system = SYSTEMS[units.lower()] if units else None
    amounts = [(line, amount) for line in analysis.lines if (amount := read_amount(line.text))]
    cups = any(amount.unit == "cup" for _, amount in amounts) and system != "metric"
    change = Change(factor, system, cups, uses_imperial_pints(recipe.ingredients))
    counted = {m.food for line, amount in amounts if not amount.main.exact for m in line.mentions[:1]}

    def with_temperatures(text: str) -> str:
        return convert_temperatures(text, system) if system else text

    lines = (line.text if line.heading else rewrite_line(line, change) for line in analysis.lines)
    return replace(
        recipe,
        ingredients=tuple(map(with_temperatures, lines)),
        steps=tuple(with_temperatures(rewrite_step(step, change, counted)) for step in recipe.steps),
        notes=with_temperatures(recipe.notes),
        servings=_yield(recipe.servings, factor, servings),
    )


def _factor(recipe: Recipe, servings: float) -> float:
    if not (stated := read_servings(recipe.servings)):
        said = f"gives “{recipe.servings}”, not" if recipe.servings else "does not say"
        raise RecipeSearchError(
            f"“{recipe.name}” {said} how many it serves. Use --times instead, such as --times 2."
        )
    return servings / stated


def _yield(text: str, factor: float, servings: float | None) -> str:
    if factor == 1:
        return text
    is_range = any(figure.low != figure.high for figure in yield_figures(text))
    return f"{servings:g}" if servings and is_range else rewrite_yield(text, factor)

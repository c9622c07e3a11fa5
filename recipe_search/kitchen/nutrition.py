"""An estimate of a recipe's nutrients, with the working shown."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from recipe_search.analysis.nutrition import Estimate, estimate, is_counted, is_minor
from recipe_search.food.amounts.servings import read_servings
from recipe_search.food.nutrients.table import NUTRIENTS
from recipe_search.food.nutrients.weigh import LineAmount, Weighed
from recipe_search.kitchen.reading import analyse_input
from recipe_search.recipe import Recipe

ESTIMATE = "This is an estimate from the ingredient lines and USDA’s figures (SR28)."


@dataclass(frozen=True, slots=True)
class Nutrients:
    """Energy and nutrients. Carbohydrate includes fibre, as it does on American labels."""

    kcal: float
    protein_g: float
    fat_g: float
    saturated_fat_g: float
    carbohydrate_g: float
    sugar_g: float
    fibre_g: float
    sodium_mg: float

    def rows(self) -> list[tuple[str, str]]:
        """Each nutrient's label and its amount as it is shown: ("Protein", "12 g")."""
        values = ((label, getattr(self, name), unit) for name, (label, unit) in NUTRIENTS.items())
        return [(label, f"{shown(value)} {unit}") for label, value, unit in values]


@dataclass(frozen=True, slots=True)
class NutritionLine:
    """What one ingredient line was taken for."""

    line: str
    food: str | None
    grams: float | None
    """The weight that is eaten."""
    kcal: float | None
    """None if the line is left out of the total."""
    usda: str | None
    """The name of USDA's row."""
    remark: str
    """Why the line is left out, or why its weight is not the one written."""


@dataclass(frozen=True, slots=True)
class Nutrition:
    """A recipe's estimated nutrients."""

    name: str
    servings: float | None
    total: Nutrients
    """Of the lines that could be counted. All zero unless `estimated`."""
    per_serving: Nutrients | None
    lines: tuple[NutritionLine, ...]
    """One for each ingredient line."""
    notes: tuple[str, ...]
    estimated: bool
    """False where too few lines have amounts for any figure to be given."""
    complete: bool
    """All that is left out is seasoning, a garnish, or optional."""

    def to_dict(self) -> dict[str, Any]:
        """The estimate as JSON-ready data."""
        return asdict(self) | {"lines": list(map(asdict, self.lines)), "notes": list(self.notes)}


def shown(value: float) -> str:
    """A figure with no more digits than an estimate deserves."""
    return f"{value:,.0f}" if value >= 9.95 else f"{round(value, 1):g}"


def nutrition(recipe: str | Recipe) -> Nutrition:
    """Estimate the nutrients of a recipe or of pasted text from its lines, whatever its source states.

    Raises `RecipeSearchError` for text that is no recipe, or not in English.
    """
    analysis = analyse_input(recipe)
    found, servings = estimate(analysis), read_servings(analysis.recipe.servings)
    total = found.total if found.has_amounts else [0.0] * len(NUTRIENTS)
    added = [line.text for line in analysis.added]
    return Nutrition(
        name=analysis.recipe.name,
        servings=servings and (int(servings) if servings % 1 == 0 else servings),
        total=_nutrients(total),
        per_serving=_nutrients(value / servings for value in total)
        if servings and found.has_amounts
        else None,
        lines=tuple(map(_line, found.lines)),
        notes=tuple(_notes(found, servings, added)),
        estimated=found.has_amounts,
        complete=found.complete,
    )


def _nutrients(values: Iterable[float]) -> Nutrients:
    return Nutrients(*(round(value, 1) for value in values))


def _remark(part: Weighed) -> str:
    if part.optional:
        return "optional"
    if not part.amount:
        return "no amount"
    if not part.row:
        return "no figures for this food" if part.food else "food not known"
    return "weight not known" if part.grams is None else part.remark


def _line(line: LineAmount) -> NutritionLine:
    counted = [part for part in line.parts if is_counted(part)]
    kcal = sum(part.grams * part.row.per_100g[0] / 100 for part in counted if part.grams and part.row)
    return NutritionLine(
        line=line.line.text,
        food=" and ".join(part.food.name for part in line.parts if part.food) or None,
        grams=line.grams and round(line.grams, 1 if line.grams >= 1 else 3),
        kcal=round(kcal, 1) if counted else None,
        usda="; ".join(part.row.name for part in counted if part.row) or None,
        remark="; ".join(filter(None, map(_remark, line.parts))),
    )


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(f"“{text}”" for text in dict.fromkeys(texts))


def _notes(found: Estimate, servings: float | None, added: list[str]) -> Iterator[str]:
    parts = [(line.line.text, part) for line in found.lines for part in line.parts]
    left_out = [(text, is_minor(part, text)) for text, part in parts if not is_counted(part)]
    if not found.has_amounts:
        lacking = "give an amount" if any(not part.amount for _, part in parts) else "could be weighed"
        yield f"There is no estimate, because too few of the lines {lacking}."
    else:
        yield ESTIMATE
    if major := _listed(text for text, minor in left_out if not minor):
        yield f"Left out{', so the figures are too low' if found.has_amounts else ''}: {major}."
    if not found.has_amounts:
        return
    if minor := _listed(text for text, minor in left_out if minor):
        yield f"Left out as small or optional: {minor}."
    if any(part.food and "salt" in part.food.lineage and not is_counted(part) for _, part in parts):
        yield "Salt without an amount is not counted, so there is more sodium than this."
    if added:
        yield f"Food that only the steps or notes add is not counted: {_listed(added)}."
    if not servings:
        yield "The recipe does not say how many it serves, so the figures are for all of it."

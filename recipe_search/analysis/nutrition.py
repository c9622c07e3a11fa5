"""Adding up what a recipe's lines hold, less the frying oil and marinade that are not eaten."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from recipe_search.analysis.analysis import Analysis
from recipe_search.food.amounts.servings import read_servings
from recipe_search.food.nutrients.table import NUTRIENTS, PREPARATION, says
from recipe_search.food.nutrients.weigh import LineAmount, Weighed, total_of, weigh_lines
from recipe_search.recipe import Recipe
from recipe_search.text.words import keys

OIL_ABSORBED = 0.08
"""The oil that fried food takes up, as a share of its weight."""
MARINADE_KEPT = 1 / 3
BRINE_KEPT = 0.1

_BATH = 0.2
"""More oil than this share of the food's weight is fried in, not eaten."""
_SMALL_MILLILITRES = 31
_SMALL_GRAMS = 15
_SOAKS = ("fat", "condiment", "sweetener", "drink", "seasoning", "dairy")


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a recipe's lines add up to."""

    lines: tuple[LineAmount, ...]
    """With the weights that are eaten."""
    total: tuple[float, ...]
    """In the order of `NUTRIENTS`."""
    has_amounts: bool
    """Enough lines could be weighed for the total to mean something."""
    complete: bool
    """All that is left out is seasoning, a garnish, or optional."""


def is_counted(part: Weighed) -> bool:
    return part.grams is not None and part.row is not None and not part.optional


def is_minor(part: Weighed, text: str) -> bool:
    """Whether leaving this out changes little."""
    if part.optional or (part.food and part.food.group == "seasoning"):
        return True
    if part.food and not part.food.lineage.isdisjoint(("water", "herb", "food coloring")):
        return True
    if not part.amount or not (part.grams or part.amount.main.exact):
        return bool(says("extras").search(text)) or bool(part.amount and part.amount.main.kind == "loose")
    figures = [part.amount.main]
    millilitres = total_of("volume", figures) + total_of("loose", figures)
    return 0 < millilitres < _SMALL_MILLILITRES or 0 < (part.grams or 0) < _SMALL_GRAMS


def estimate(analysis: Analysis) -> Estimate:
    """The nutrients of the whole recipe."""
    lines = _less_oil(analysis.recipe, _less_marinade(analysis.recipe, weigh_lines(analysis.lines)))
    held, missing = [], 0
    for line in lines:
        for part in line.parts:
            if part.grams and part.row and not part.optional:
                share = part.grams / 100
                held.append([value * share for value in part.row.per_100g])
            else:
                missing += not is_minor(part, line.line.text)
    has_amounts = bool(held) and len(held) >= missing
    total = tuple(map(sum, zip(*held, strict=True))) if held else (0.0,) * len(NUTRIENTS)
    return Estimate(lines, total, has_amounts, has_amounts and not missing)


def complete_total(analysis: Analysis) -> tuple[float, ...] | None:
    """The recipe's nutrients in the order of `NUTRIENTS`, or None if too much is left out to filter by."""
    if not any(line.text[:1].isnumeric() for line in analysis.lines) and not analysis.recipe.servings:
        return None
    found = estimate(analysis)
    return found.total if found.complete else None


def complete_per_serving(analysis: Analysis) -> tuple[float, ...] | None:
    """Like `complete_total`, for one serving. None also where the recipe does not say how many it serves."""
    servings = read_servings(analysis.recipe.servings)
    total = complete_total(analysis) if servings else None
    return tuple(value / servings for value in total) if total and servings else None


def _reduced(line: LineAmount, share: float, remark: str) -> LineAmount:
    parts = (
        replace(part, grams=part.grams * share, remark=remark) if part.grams else part for part in line.parts
    )
    return replace(line, parts=tuple(parts))


def _is_fat(line: LineAmount) -> bool:
    food = line.parts[0].food if line.parts else None
    return bool(food and not food.lineage.isdisjoint(("oil", "shortening", "animal fat", "ghee")))


def _grams_of(families: list[str], lines: Sequence[LineAmount]) -> float:
    parts = (part for line in lines for part in line.parts)
    return sum(part.grams or 0 for part in parts if part.food and not part.food.lineage.isdisjoint(families))


def _less_oil(recipe: Recipe, lines: tuple[LineAmount, ...]) -> tuple[LineAmount, ...]:
    """Oil that is fried in counts only as far as the food takes it up."""
    fats = [line for line in lines if _is_fat(line) and line.grams]
    if not fats:
        return lines
    rest = sum(line.grams or 0 for line in lines) - sum(line.grams or 0 for line in fats)
    oil = max(fats, key=lambda line: (bool(says("frying").search(line.line.text)), line.grams))
    grams = oil.grams or 0
    if not rest or grams <= OIL_ABSORBED * rest:
        return lines
    said = (recipe.name, *recipe.steps) if grams > _BATH * rest else ()
    is_bath = (
        not recipe.steps and grams > 2 * _BATH * rest and _grams_of(PREPARATION["fried"], lines) > rest / 2
    )
    if not (is_bath or any(map(says("frying").search, (oil.line.text, *said)))):
        return lines
    absorbed = _reduced(oil, OIL_ABSORBED * rest / grams, "what the food takes up in frying")
    return tuple(absorbed if line is oil else line for line in lines)


def _less_marinade(recipe: Recipe, lines: tuple[LineAmount, ...]) -> tuple[LineAmount, ...]:
    """A marinade or brine that the steps throw away counts only as far as it clings."""
    method = " ".join(recipe.steps).lower()
    if "marinade" not in method and "brine" not in method:
        return lines
    discard = says("discards").search(method)
    if not discard or says("keeps").search(method, discard.start()):
        return lines
    kind, share = ("brine", BRINE_KEPT) if "brine" in discard[0] else ("marinade", MARINADE_KEPT)
    soaks = _marinade_lines(lines, method[: discard.start()], method[discard.end() :])
    return tuple(
        _reduced(line, share, f"what clings of the {kind}") if at in soaks else line
        for at, line in enumerate(lines)
    )


def _marinade_lines(lines: Sequence[LineAmount], before: str, after: str) -> set[int]:
    """The places of the lines under a marinade's heading, or else of those used only before it is drained."""
    labelled, used_before = set(), set()
    only_before = set(keys(before)) - set(keys(after))
    under_heading = False
    for at, line in enumerate(lines):
        says_marinade = bool(says("marinade").search(line.line.text))
        food = line.parts[0].food if line.parts else None
        if line.line.heading:
            under_heading = says_marinade
        elif food and (food.group in _SOAKS or re.search(r"\bjuice", line.line.text)):
            if under_heading or says_marinade:
                labelled.add(at)
            elif keys(food.name)[-1] in only_before:
                used_before.add(at)
    return labelled or used_before

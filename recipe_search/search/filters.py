"""Which recipes a query's constraints allow. Nothing here is ever relaxed."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines import Line
from recipe_search.search.exclusions import Exclusion
from recipe_search.search.index import Index
from recipe_search.search.postings import HEAD, INGREDIENT, TAG, TITLE, Mask
from recipe_search.search.understood import Understood


@dataclass(frozen=True)
class Filters:
    """A query's constraints over one collection."""

    breaking: dict[str, Mask]
    """For each constraint, under its chip's label, the recipes that break it."""
    allowed: Mask
    doubtful: Mask
    """Recipes that might break a diet or an exclusion, as far as the lexicon can tell."""

    @classmethod
    def of(cls, understood: Understood, index: Index) -> "Filters":
        catalogue, nothing = index.catalogue, np.zeros(len(index.catalogue), dtype=bool)
        labels = {chip.key: chip.label for chip in understood.chips}
        breaking = {
            diet: _any(map(index.foods.having, all_diets()[diet].excludes), nothing)
            for diet in understood.diets
        }
        for item in understood.exclude:
            breaking[labels[f"exclude:{item.words}"]] = _having(item, index)
        if understood.max_minutes:
            breaking[labels["minutes"]] = ~(catalogue.minutes <= understood.max_minutes)
        if understood.max_calories:
            breaking[labels["calories"]] = ~(catalogue.calories <= understood.max_calories)
        families = understood.families
        doubtful = _any(map(index.foods.maybe_having, families), index.foods.unsure) if families else nothing
        return cls(breaking, ~_any(breaking.values(), nothing), doubtful)


def doubts(lines: Iterable[Line], families: frozenset[str]) -> tuple[str, ...]:
    """The lines that make a recipe doubtful."""
    return tuple(
        line.text
        for line in lines
        if not line.recognised or any(not families.isdisjoint(m.contents.may) for m in line.mentions)
    )


def _any(masks: Iterable[Mask], start: Mask) -> Mask:
    for mask in masks:
        start = start | mask
    return start


def _having(item: Exclusion, index: Index) -> Mask:
    """An ingredient is judged by the lines; a dish ("not a soup") or a strange word by its name too."""
    fields = index.keywords.fields(item.words)
    if not item.families:
        return fields & (TITLE | INGREDIENT | TAG) > 0
    is_dish = any("prepared food" in load_lexicon().foods[family].lineage for family in item.families)
    return _any(map(index.foods.having, item.families), fields & (HEAD if is_dish else 0) > 0)

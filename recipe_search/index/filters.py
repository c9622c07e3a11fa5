"""Which recipes a query's constraints allow. Nothing here is ever relaxed."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from recipe_search.analysis.diets import Presence
from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.index.index import Index
from recipe_search.index.postings import HEAD, INGREDIENT, TAG, TITLE, Mask
from recipe_search.query.exclusions import Exclusion
from recipe_search.query.understood import Understood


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
        breaking = {diet: index.foods.having(all_diets()[diet].excludes) for diet in understood.diets}
        for item in understood.exclude:
            breaking[labels[f"exclude:{item.words}"]] = _having(item, index)
        if understood.max_minutes:
            breaking[labels["minutes"]] = ~(catalogue.minutes <= understood.max_minutes)
        if understood.max_calories:
            breaking[labels["calories"]] = ~(catalogue.calories <= understood.max_calories)
        families = understood.families
        doubtful = (
            index.foods.having(families, Presence.POSSIBLE) | index.foods.unsure if families else nothing
        )
        return cls(breaking, ~reduce(or_, breaking.values(), nothing), doubtful)


def _having(item: Exclusion, index: Index) -> Mask:
    """An ingredient is judged by the lines; a dish ("not a soup") or a strange word by its name too."""
    fields = index.keywords.fields(item.words)
    if not item.families:
        return fields & (TITLE | INGREDIENT | TAG) > 0
    is_dish = any("prepared food" in load_lexicon().foods[family].lineage for family in item.families)
    return index.foods.having(frozenset(item.families)) | (fields & (HEAD if is_dish else 0) > 0)

"""Which recipes a query's constraints allow. Nothing here is ever relaxed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.diets import Presence
from recipe_search.food.lexicon import load_lexicon
from recipe_search.index.index import Index
from recipe_search.index.postings import HEAD, INGREDIENT, METHOD, TAG, TITLE, Mask, Positions
from recipe_search.query.understood import Chip, Exclusion, Limit, Understood
from recipe_search.query.wishes.equipment import covered_by
from recipe_search.query.wishes.facets import filtering_facet
from recipe_search.text.words import keys


@dataclass(frozen=True)
class Filters:
    """A query's constraints over one collection."""

    breaking: dict[Chip, Mask]
    """For each constraint, the recipes that break it. For a phrase, those that lack one of its words."""
    allowed: Mask
    doubtful: Mask
    """Recipes that might break a diet or an exclusion, as far as the lexicon can tell."""

    @classmethod
    def of(cls, understood: Understood, index: Index, titled: Positions | None = None) -> "Filters":
        """The `titled` recipes, whose title is the query, may count their ingredients their own way."""
        chips = {chip.key: chip for chip in understood.chips}
        breaking = {chips[key]: mask for key, mask in _breaking(understood, index)}
        if "ingredients" in chips and titled is not None:
            breaking[chips["ingredients"]][titled] = False
        doubts = [index.traits.perhaps_breaking(diet) for diet in understood.diets]
        known = [item for item in understood.exclude if item.families]
        doubts += [
            index.foods.having(frozenset(item.families), Presence.POSSIBLE, item.sparing) for item in known
        ]
        nothing = np.zeros(len(index.catalogue), dtype=bool)
        return cls(
            breaking,
            ~reduce(or_, breaking.values()) if breaking else ~nothing,
            reduce(or_, doubts, index.foods.unsure) if doubts else nothing,
        )


def figures(limit: Limit, index: Index) -> NDArray[np.floating]:
    """A serving's amount of the nutrient in each recipe: the source's figure, else the estimate, else NaN."""
    return index.calories if limit.nutrient == "kcal" else index.traits.estimated(limit.nutrient)


def _breaking(understood: Understood, index: Index) -> Iterator[tuple[str, Mask]]:
    """Each constraint's chip key, with the recipes that break it."""
    yield from ((f"diet:{diet}", index.traits.breaking(diet)) for diet in understood.diets)
    yield from ((item.chip.key, _having(item, index)) for item in understood.exclude)
    if understood.max_minutes:
        yield "minutes", ~(index.catalogue.minutes <= understood.max_minutes)
    for limit in understood.limits:
        amounts = figures(limit, index)
        yield limit.chip.key, ~(amounts >= limit.amount if limit.at_least else amounts <= limit.amount)
    if understood.max_ingredients:
        counts = index.traits.ingredients
        yield "ingredients", (counts > understood.max_ingredients) | (counts == 0)
    yield from ((f"facet:{name}", ~index.facets.having(name)) for name in understood.facets)
    for name in understood.no_equipment:
        pieces = (piece for piece in covered_by(name) if piece not in understood.equipment)
        yield f"without:{name}", reduce(or_, map(index.traits.perhaps_using, pieces))
    yield from (
        (f"phrase:{phrase}", index.keywords.fields(phrase, method=True) == 0)
        for phrase in understood.quoted
        if keys(phrase)
    )


def _having(item: Exclusion, index: Index) -> Mask:
    """An ingredient is judged by the lines; a dish ("not a soup") or a strange word by its name too."""
    lexicon, facet = load_lexicon(), filtering_facet(item.words)
    if facet and facet.category in ("course", "cuisine") and facet.name != "bread":
        return (
            index.facets.having(facet.name)
            | (index.keywords.fields(item.words) & TITLE > 0)
            | index.foods.having(frozenset(item.families))
        )
    if not item.families:
        is_strange = not lexicon.known.issuperset(keys(item.words))
        return index.keywords.fields(item.words, method=is_strange) & (TITLE | INGREDIENT | TAG | METHOD) > 0
    having = index.foods.having(frozenset(item.families), Presence.CERTAIN, item.sparing)
    if item.in_lines:
        having = having | index.keywords.listing(item.in_lines)
    if any("prepared food" in lexicon.foods[family].lineage for family in item.families):
        having = having | (index.keywords.fields(item.words) & HEAD > 0)
    return having

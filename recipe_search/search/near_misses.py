"""Recipes that a diet or an exclusion rules out, and that one swap might make fit."""

from functools import reduce
from operator import or_

import numpy as np

from recipe_search.index.catalogue import RatingRule
from recipe_search.index.filters import Filters
from recipe_search.query.understood import Understood
from recipe_search.search.ranking import Ranked, Ranker
from recipe_search.search.recipe_store import Snapshot
from recipe_search.search.results import Hit

FEW = 3
"""Near misses are offered when fewer results than this match the query's words well."""
_WELL = 0.6  # of the best keyword score in the collection
_CLOSE = 0.35  # the least that the best must be
_TRIED = 6


def swappable(
    page: Ranked,
    understood: Understood,
    filters: Filters,
    ranker: Ranker,
    rule: RatingRule | None,
    now: Snapshot,
) -> tuple[Hit, ...]:
    """The best few to try a swap on. They meet every constraint that is not about food."""
    foods = [mask for chip, mask in filters.breaking.items() if chip.key.startswith(("diet:", "exclude:"))]
    if not foods or not understood.terms or understood.quoted or understood.options:
        return ()
    closest = ranker.coverage.highest()
    well = _WELL * closest
    if closest < _CLOSE or np.count_nonzero(ranker.coverage.of(page.positions) >= well) >= FEW:
        return ()
    others = [
        mask for chip, mask in filters.breaking.items() if not chip.key.startswith(("diet:", "exclude:"))
    ]
    close = reduce(or_, foods) & ranker.coverage.at_least(well)
    for mask in others:
        close &= ~mask
    if rule:
        close &= now.index.catalogue.passing(rule)
    ranked = ranker.top(now.index.catalogue.once(close), _TRIED)
    better = ranked.scores > page.scores[FEW - 1 : FEW].max(initial=-np.inf)
    ranked = Ranked(ranked.positions[better], ranked.scores[better])
    return tuple(map(Hit, now.store.read(ranked.positions), ranked.scores.tolist()))

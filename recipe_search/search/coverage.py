"""How much of a query's words each recipe has."""

import math
from collections.abc import Sequence

import numpy as np

from recipe_search.index.index import Index
from recipe_search.index.postings import Mask, Positions
from recipe_search.query.understood import Term
from recipe_search.search.term_scores import Scores, term_scores

_WORD_SHARE = 0.7
_FEW_WORDS = 2
_MOST_TERMS = 128
_SHARES = 256
"""The terms' weights are whole shares of this, so that their scores add up within 16 bits."""


class Coverage:
    """For every recipe, its BM25 score as a share of the highest that the query could give."""

    def __init__(self, terms: Sequence[Term], index: Index) -> None:
        scored = [(term, term_scores(term, index, alone=len(terms) <= _FEW_WORDS)) for term in terms]
        self.unmatched = [term for term, scores in scored if not scores.is_found]
        """The terms that no recipe has."""
        scored = [(term, scores) for term, scores in scored if scores.is_found][:_MOST_TERMS]
        attainable = sum(scores.rarity * (1 if term.food else _WORD_SHARE) for term, scores in scored)
        weights = sum(scores.weight for _, scores in scored)
        shares = _SHARES - len(scored)  # Rounding adds up to one for each term.
        self.step = weights / (attainable or 1) / (255 * shares)
        self.steps = np.zeros(len(index.catalogue), dtype=np.uint16)
        """The shares in units of `step`. Passes over a whole collection are quickest in small integers."""
        for _, scores in scored:
            added = scores.saturation * np.uint16(max(1, round(shares * scores.weight / weights)))
            if scores.recipes is None:
                self.steps += added
            else:
                np.add.at(self.steps, scores.recipes, added)

    def of(self, positions: Positions) -> Scores:
        return self.steps[positions] * np.float32(self.step)

    def highest(self) -> float:
        return int(self.steps.max(initial=0)) * self.step

    def at_least(self, share: float) -> Mask:
        return self.steps >= math.ceil(share / self.step)

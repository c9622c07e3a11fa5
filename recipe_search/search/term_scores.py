"""What the words of a query prove about each recipe: BM25 over fields, for each word and its food."""

import math
import threading
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.tags import categorise
from recipe_search.index.index import Index
from recipe_search.index.keywords import K1, KeywordIndex, idf
from recipe_search.index.postings import (
    HEAD,
    INGREDIENT,
    LEFTOVER,
    PROSE,
    TAG,
    TITLE,
    Fields,
    Mask,
    Positions,
)
from recipe_search.query.understood import Term
from recipe_search.text.words import key

Scores = NDArray[np.floating]

# Chosen on the validation split and the development queries.
OTHER_WORD = 0.4  # an everyday word, beside 1 for a food or a dish
FIELD_WEIGHTS = {TITLE: 2.0, HEAD: 1.5, TAG: 0.7, PROSE: 0.2}  # beside 1 for an ingredient line
INSIDE_ANOTHER_FOOD = 0.3  # "chicken" in "chicken stock"
DISH_AS_INGREDIENT = 0.3  # "soup" in "1 can soup"
IN_METHOD = 0.5  # a rare word of the steps, notes or address
IN_METHOD_ALONE = 3.0  # the same in a short query, where no recipe has the word anywhere else

_WORD_SHARE = 0.7
_FEW_WORDS = 2
_FEW_RECIPES = 50
_COMMON_IN_METHODS = 0.02
_AS_THE_FOOD = 2 * LEFTOVER
"""A further bit beside the fields': an ingredient line has the food itself, and not only the word."""
_SHARES = 256
"""The terms' weights are whole shares of this, so that their scores add up within 16 bits."""
_MANY = 1 / 8
_REMEMBERED_COLUMNS, _SMALLEST_COLUMN = 320, 50_000


class TermScores(NamedTuple):
    """A recipe's score is its saturation, out of 255, times the term's weight."""

    recipes: Positions | None
    """Those that have the term or, if they are many, None for all: a whole column is quicker to add."""
    saturation: NDArray[np.uint8]
    weight: float
    rarity: float


class Coverage:
    """For every recipe, its BM25 score as a share of the highest that the query could give."""

    def __init__(self, terms: Sequence[Term], index: Index) -> None:
        scored = [(term, _term_scores(term, index, alone=len(terms) <= _FEW_WORDS)) for term in terms]
        self.unmatched = [term for term, scores in scored if not len(scores.saturation)]
        """The terms that no recipe has."""
        scored = [(term, scores) for term, scores in scored if len(scores.saturation)]
        attainable = sum(scores.rarity * (1 if term.food else _WORD_SHARE) for term, scores in scored)
        weights = sum(scores.weight for _, scores in scored)
        self.step = weights / (attainable or 1) / (255 * _SHARES)
        self.steps = np.zeros(len(index.catalogue), dtype=np.uint16)
        """The shares in units of `step`. Passes over a whole collection are quickest in small integers."""
        ends = (round(_SHARES * end / weights) for end in accumulate(scores.weight for _, scores in scored))
        for (_, scores), (start, end) in zip(scored, pairwise((0, *ends)), strict=True):
            added = scores.saturation * np.uint16(end - start)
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


_remembered: WeakKeyDictionary[KeywordIndex, LRUCache[Term, TermScores]] = WeakKeyDictionary()
_lock = threading.Lock()


def _term_scores(term: Term, index: Index, *, alone: bool) -> TermScores:
    """`alone` says that the query has little else to go on. The arrays are shared: do not change them."""
    with _lock:
        if index.keywords not in _remembered:
            room = _REMEMBERED_COLUMNS * max(len(index.catalogue), _SMALLEST_COLUMN)
            _remembered[index.keywords] = LRUCache(room, getsizeof=_bytes)
        remembered = _remembered[index.keywords]
        found = remembered.get(term)
    if found is None:
        found = _score(term, index)
        with _lock:
            remembered[term] = found
    if alone and not len(found.saturation):
        recipes = index.keywords.method_column(term.word)
        return _saturated(recipes, np.float32(IN_METHOD_ALONE), 1.0, found.rarity, index)
    return found


def _bytes(found: TermScores) -> int:
    return 1_000 + found.saturation.nbytes + (0 if found.recipes is None else found.recipes.nbytes)


def _score(term: Term, index: Index) -> TermScores:
    size = len(index.catalogue)
    recipes, frequency = _frequencies(term, index)
    in_method = index.keywords.method_column(term.word)
    rarity = idf(len(recipes) or len(in_method), size)
    if len(recipes) and not term.food and len(in_method) <= max(_FEW_RECIPES, _COMMON_IN_METHODS * size):
        only = in_method[recipes.take(recipes.searchsorted(in_method), mode="clip") != in_method]
        recipes = np.concatenate([recipes, only])
        frequency = np.concatenate([frequency, np.full(len(only), IN_METHOD, np.float32)])
    return _saturated(recipes, frequency, _literalness(term), rarity, index)


def _saturated(
    recipes: Positions, frequency: Scores | np.float32, weight: float, rarity: float, index: Index
) -> TermScores:
    size, recipes = len(index.catalogue), recipes.astype(np.intp, copy=False)
    exact = frequency / (frequency + np.float32(K1) * index.keywords.length_norm.take(recipes))
    saturation = (255 * exact + 0.5).astype(np.uint8)
    if len(recipes) < _MANY * size:
        return TermScores(recipes.astype(np.int32), saturation, rarity * weight, rarity)
    column = np.zeros(size, dtype=np.uint8)
    column[recipes] = saturation
    return TermScores(None, column, rarity * weight, rarity)


def _frequencies(term: Term, index: Index) -> tuple[Positions, Scores]:
    """BM25F's weighted count of a term. A food also counts under its other names and as its kinds."""
    recipes, fields = index.keywords.column(term.word)
    if term.food is None:
        return recipes, _weights(fields, 1.0)
    named = index.foods.fields(term.food.name)
    named |= (named & INGREDIENT) * (_AS_THE_FOOD // INGREDIENT)
    recipes = recipes.astype(np.intp)
    named[recipes] = named.take(recipes) | fields
    recipes = np.flatnonzero(named > 0)
    return recipes, _weights(named.take(recipes), INSIDE_ANOTHER_FOOD)


def _weights(fields: Fields, word_in_a_line: float) -> Scores:
    """Where a word heads more titles than it has ingredient lines, it names a dish: "soup", "pizza"."""
    is_dish = np.count_nonzero(fields & HEAD) * 2 > np.count_nonzero(fields & INGREDIENT)
    return _weight_table(DISH_AS_INGREDIENT if is_dish else 1.0, word_in_a_line).take(fields)


@cache
def _weight_table(in_a_line: float, word_in_a_line: float) -> Scores:
    """The weight of each set of fields."""
    fields = np.arange(256)
    others = sum(weight * (fields & bit > 0) for bit, weight in FIELD_WEIGHTS.items())
    lines = np.where(fields & _AS_THE_FOOD, 1, word_in_a_line) * (fields & INGREDIENT > 0)
    return (others + in_a_line * lines).astype(np.float32)


def _literalness(term: Term) -> float:
    """How surely a recipe that fits the query has this very word. A food does; "weeknight" need not."""
    everyday = key(term.word) in load_lexicon().plain or any(categorise([term.word]).values())
    return 1.0 if term.food or term.literal or not everyday else OTHER_WORD

"""What one word of a query proves about each recipe: BM25 over fields, for the word and its food."""

import threading
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.tags import categorise
from recipe_search.index.index import Index
from recipe_search.index.keywords import K1, KeywordIndex, idf
from recipe_search.index.postings import HEAD, INGREDIENT, LEFTOVER, PROSE, TAG, TITLE, Fields, Positions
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

_OTHER_FIELDS = np.array(
    [sum(weight for bit, weight in FIELD_WEIGHTS.items() if bits & bit) for bits in range(2 * LEFTOVER)],
    np.float32,
)
_FEW_RECIPES = 50
_COMMON_IN_METHODS = 0.02
_REMEMBERED_BYTES = 48 << 20


class TermScores(NamedTuple):
    """The recipes that have a term, the score of each, and the term's rarity."""

    recipes: Positions
    scores: Scores
    rarity: float


_remembered: WeakKeyDictionary[KeywordIndex, LRUCache[tuple[Term, bool], TermScores]] = WeakKeyDictionary()
_lock = threading.Lock()


def term_scores(term: Term, index: Index, *, alone: bool) -> TermScores:
    """`alone` says that the query has little else to go on. The arrays are shared: do not change them."""
    with _lock:
        if index.keywords not in _remembered:
            _remembered[index.keywords] = LRUCache(_REMEMBERED_BYTES, getsizeof=_bytes)
        remembered = _remembered[index.keywords]
        found = remembered.get((term, alone))
    if found is None:
        found = _score(term, index, alone)
        with _lock:
            remembered[term, alone] = found
    return found


def _bytes(found: TermScores) -> int:
    return min(_REMEMBERED_BYTES, 1_000 + found.recipes.nbytes + found.scores.nbytes)


def _score(term: Term, index: Index, alone: bool) -> TermScores:
    size, weight = len(index.catalogue), _literalness(term)
    recipes, frequency = _frequencies(term, index)
    in_method = index.keywords.method_column(term.word)
    rarity = idf(len(recipes) or len(in_method), size)
    if alone and not len(recipes):
        recipes, frequency, weight = in_method, np.full(len(in_method), IN_METHOD_ALONE, np.float32), 1.0
    elif len(recipes) and not term.food and len(in_method) <= max(_FEW_RECIPES, _COMMON_IN_METHODS * size):
        only = np.setdiff1d(in_method, recipes, assume_unique=True)
        recipes = np.concatenate([recipes, only])
        frequency = np.concatenate([frequency, np.full(len(only), IN_METHOD, np.float32)])
    saturation = frequency / (frequency + np.float32(K1) * index.keywords.length_norm[recipes])
    return TermScores(recipes, np.float32(rarity * weight) * saturation, rarity)


def _frequencies(term: Term, index: Index) -> tuple[Positions, Scores]:
    """BM25F's weighted count of a term. A food also counts under its other names and as its kinds."""
    recipes, fields = index.keywords.column(term.word)
    if term.food is None:
        return recipes, _weights(fields, 1.0)
    literal, named = np.zeros((2, len(index.catalogue)), dtype=np.uint8)
    literal[recipes] = fields
    kinds, kind_fields = index.foods.column(term.food.name)
    named[kinds] = kind_fields
    recipes = np.flatnonzero((literal | named) > 0)
    fields, named = literal[recipes] | named[recipes], named[recipes]
    as_ingredient = np.where(named & INGREDIENT, np.float32(1), np.float32(INSIDE_ANOTHER_FOOD))
    return recipes, _weights(fields, as_ingredient)


def _weights(fields: Fields, as_ingredient: Scores | float) -> Scores:
    """Where a word heads more titles than it has ingredient lines, it names a dish: "soup", "pizza"."""
    listed = fields & INGREDIENT > 0
    is_dish = np.count_nonzero(fields & HEAD) * 2 > np.count_nonzero(listed)
    in_lines = np.float32(DISH_AS_INGREDIENT if is_dish else 1) * as_ingredient
    return _OTHER_FIELDS.take(fields) + listed * in_lines


def _literalness(term: Term) -> float:
    """How surely a recipe that fits the query has this very word. A food does; "weeknight" need not."""
    everyday = key(term.word) in load_lexicon().plain or any(categorise([term.word]).values())
    return 1.0 if term.food or term.literal or not everyday else OTHER_WORD

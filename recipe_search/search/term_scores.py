"""What one word of a query proves about each recipe: BM25 over fields, for the word and its food."""

import threading
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.tags import categorise
from recipe_search.index.index import Index
from recipe_search.index.keywords import K1, B, KeywordIndex, idf, stem
from recipe_search.index.postings import (
    HEAD,
    INGREDIENT,
    LEFTOVER,
    METHOD,
    PROSE,
    TAG,
    TITLE,
    Fields,
    Positions,
)
from recipe_search.query.understood import Term
from recipe_search.text.words import key

Scores = NDArray[np.floating]
Bytes = NDArray[np.uint8]

# Chosen on the validation split and the development queries.
OTHER_WORD = 0.4  # an everyday word, beside 1 for a food or a dish
FIELD_WEIGHTS = {TITLE: 2.0, HEAD: 1.5, TAG: 0.7, PROSE: 0.2}  # beside 1 for an ingredient line
INSIDE_ANOTHER_FOOD = 0.3  # "chicken" in "chicken stock"
DISH_AS_INGREDIENT = 0.3  # "soup" in "1 can soup"
IN_METHOD = 0.5  # a rare word of the steps, notes or address
IN_METHOD_ALONE = 3.0  # the same in a short query, where no recipe has the word anywhere else

_FEW_RECIPES = 50
_COMMON_IN_METHODS = 0.02
_AS_THE_FOOD = 2 * LEFTOVER
"""A further bit beside the fields': an ingredient line has the food itself, and not only the word."""
_BLOCK = 1 << 15
_MANY = 1 / 8
_REMEMBERED_COLUMNS, _SMALLEST_COLUMN = 320, 50_000


class TermScores(NamedTuple):
    """A recipe's score is its saturation, out of 255, times the term's weight."""

    recipes: Positions | None
    """Those that have the term or, if they are many, None for all: a whole column is quicker to add."""
    saturation: Bytes
    weight: float
    rarity: float

    @property
    def is_found(self) -> bool:
        return len(self.saturation) > 0


_remembered: WeakKeyDictionary[KeywordIndex, LRUCache[Hashable, TermScores]] = WeakKeyDictionary()
_lock = threading.Lock()


def term_scores(term: Term, index: Index, *, alone: bool) -> TermScores:
    """`alone` says that the query has little else to go on. The arrays are shared: do not change them."""
    same = stem(term.word), term.food, _literalness(term)
    with _lock:
        if index.keywords not in _remembered:
            room = _REMEMBERED_COLUMNS * max(len(index.catalogue), _SMALLEST_COLUMN)
            _remembered[index.keywords] = LRUCache(room, getsizeof=_bytes)
        remembered = _remembered[index.keywords]
        found = remembered.get(same)
    if found is None:
        found = _score(term, index)
        with _lock:
            remembered[same] = found
    if alone and not found.is_found:
        recipes = index.keywords.method_column(term.word)
        table = _saturations(1.0, 1.0, IN_METHOD_ALONE, index.keywords.average_length)
        saturation = _looked_up(
            table, np.full(len(recipes), METHOD, np.uint8), index.keywords.lengths[recipes]
        )
        return TermScores(recipes, saturation, found.rarity, found.rarity)
    return found


def _bytes(found: TermScores) -> int:
    return 1_000 + found.saturation.nbytes + (0 if found.recipes is None else found.recipes.nbytes)


def _score(term: Term, index: Index) -> TermScores:
    keywords, size = index.keywords, len(index.catalogue)
    recipes, fields = _with_its_food(term.word, term.food, index) if term.food else keywords.column(term.word)
    matching, in_method = int(np.count_nonzero(fields)), keywords.method_column(term.word)
    rarity = idf(matching or len(in_method), size)
    # Where a word heads more titles than it has ingredient lines, it names a dish: "soup", "pizza".
    is_dish = np.count_nonzero(fields & HEAD) * 2 > np.count_nonzero(fields & INGREDIENT)
    in_a_line, word_alone = DISH_AS_INGREDIENT if is_dish else 1.0, INSIDE_ANOTHER_FOOD if term.food else 1.0
    table = _saturations(in_a_line, word_alone, IN_METHOD, keywords.average_length)
    if recipes is None:
        return TermScores(None, _looked_up(table, fields, keywords.lengths), rarity, rarity)
    if matching and not term.food and len(in_method) <= max(_FEW_RECIPES, _COMMON_IN_METHODS * size):
        only = in_method[recipes.take(recipes.searchsorted(in_method), mode="clip") != in_method]
        recipes = np.concatenate([recipes, only])
        fields = np.concatenate([fields, np.full(len(only), METHOD, np.uint8)])
    saturation = _looked_up(table, fields, keywords.lengths.take(recipes))
    weight = rarity * _literalness(term)
    if len(recipes) < _MANY * size:
        return TermScores(recipes.astype(np.int32), saturation, weight, rarity)
    column = np.zeros(size, dtype=np.uint8)
    column[recipes] = saturation
    return TermScores(None, column, weight, rarity)


def _with_its_food(word: str, food: Food, index: Index) -> tuple[Positions | None, Fields]:
    """The fields with the word, or with the food under any name or as any kind. None is all recipes."""
    named = index.foods.fields(food.name)
    named |= (named & INGREDIENT) * (_AS_THE_FOOD // INGREDIENT)
    recipes, fields = index.keywords.column(word)
    recipes = recipes.astype(np.intp)
    named[recipes] = named.take(recipes) | fields
    if np.count_nonzero(named) >= _MANY * len(named):
        return None, named
    recipes = np.flatnonzero(named > 0)
    return recipes, named.take(recipes)


@lru_cache(maxsize=32)
def _saturations(in_a_line: float, word_alone: float, in_method: float, average_length: float) -> Bytes:
    """BM25F's saturation, out of 255, for each set of fields and each number of ingredient lines."""
    fields, lengths = np.arange(256)[:, None], np.arange(256)
    lines = in_a_line * np.where(fields & _AS_THE_FOOD, 1, word_alone) * (fields & INGREDIENT > 0)
    weights = FIELD_WEIGHTS | {METHOD: in_method}
    frequency = lines + sum(weight * (fields & bit > 0) for bit, weight in weights.items())
    saturation = frequency / (frequency + K1 * (1 - B + B * lengths / average_length))
    return (255 * saturation).round().astype(np.uint8)


def _looked_up(table: Bytes, fields: Fields, lengths: Bytes) -> Bytes:
    """In blocks that stay in the processor's cache."""
    found = np.empty(len(fields), dtype=np.uint8)
    for start in range(0, len(fields), _BLOCK):
        block = slice(start, start + _BLOCK)
        found[block] = table.take(fields[block] * np.uint16(256) + lengths[block])
    return found


@lru_cache(maxsize=1 << 12)
def _literalness(term: Term) -> float:
    """How surely a recipe that fits the query has this very word. A food does; "weeknight" need not."""
    everyday = key(term.word) in load_lexicon().plain or any(categorise([term.word]).values())
    return 1.0 if term.food or term.literal or not everyday else OTHER_WORD

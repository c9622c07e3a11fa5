"""The keyword index: BM25 over a recipe's fields, for exact and rare words."""

import re
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from operator import and_

import numpy as np
import Stemmer
from numpy.typing import NDArray

from recipe_search.analysis.analysis import Analysis
from recipe_search.index.postings import (
    HEAD,
    INGREDIENT,
    METHOD,
    PROSE,
    TAG,
    TITLE,
    Fields,
    Mask,
    Positions,
    Postings,
)
from recipe_search.index.table import Table
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import key, words

K1, B = 1.2, 0.3

_REMEMBERED = 64
_AFTER_DISH = re.compile(
    r" (?:with|in|on|for|over|from|a la|au|al|alla|recipe)\b| [-–—] |[(:|]", re.IGNORECASE
)
_NUMERALS = frozenset({"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"})
_stemmer, _stemmer_lock = Stemmer.Stemmer("english"), threading.Lock()


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    with _stemmer_lock:
        return _stemmer.stemWord(key(word))


def title_of(recipe: Recipe) -> str:
    return "" if recipe.name == UNTITLED else recipe.name


def method_of(recipe: Recipe) -> str:
    """The text whose words say least about a dish: its steps, notes and address."""
    return " ".join((*recipe.steps, recipe.notes, recipe.url))


def dish_of(title: str) -> str:
    """The part of a title that ends in the dish: "Leek Soup" of "Leek Soup with Rye"."""
    return _AFTER_DISH.split(title, maxsplit=1)[0]


def idf(matching: int, total: int) -> float:
    return float(np.log1p((total - matching + 0.5) / (matching + 0.5)))


class KeywordIndex:
    """Stemmed words by field. A word counts once in a field, however often it stands there."""

    def __init__(self, table: Table) -> None:
        self._stems: Postings = table["stems"]
        self._spelt: Postings = table["spelt"]
        self._method: Postings = table["method"]
        self.lengths: NDArray[np.uint8] = table["lengths"]
        """How many ingredient lines each recipe has, up to 255."""
        self.listing = lru_cache(_REMEMBERED)(self._listing)

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        recipes = [analysis.recipe for analysis in analyses]
        spelt = {
            TITLE: [words(title_of(recipe)) for recipe in recipes],
            INGREDIENT: [words(" ".join(recipe.ingredients)) for recipe in recipes],
            TAG: [words(" ".join(recipe.tags)) for recipe in recipes],
        }
        others = {
            HEAD: ([w for w in words(dish_of(title_of(r))) if w not in _NUMERALS][-1:] for r in recipes),
            PROSE: (words(recipe.description) for recipe in recipes),
        }
        return {
            "stems": Postings.of({**spelt, **others}, relabel=stem),
            "spelt": Postings.of(spelt),
            "method": Postings.of({METHOD: ({*words(method_of(r))} for r in recipes)}, relabel=stem),
            "lengths": np.array([min(len(recipe.ingredients), 255) for recipe in recipes], dtype=np.uint8),
        }

    @cached_property
    def uses(self) -> dict[str, int]:
        """How many recipes have each word, as it is spelt, in their title, ingredients or tags."""
        return self._spelt.sizes()

    @cached_property
    def average_length(self) -> float:
        return max(int(self.lengths.sum()) / max(len(self.lengths), 1), 1)

    def column(self, word: str) -> tuple[Positions, Fields]:
        """The recipes that have the word in any form, and the fields that it is in."""
        return self._stems.column(stem(word))

    def method_column(self, word: str) -> Positions:
        """The recipes that have the word in their steps, notes or address."""
        return self._method.column(stem(word))[0]

    def count(self, word: str) -> int:
        """About how many recipes have the word, in any form and any field."""
        return max(len(self.column(word)[0]), len(self.method_column(word)))

    def _listing(self, phrase: str) -> Mask:
        """The recipes whose ingredient lines have all the words of a phrase."""
        return self.fields(phrase) & INGREDIENT > 0

    def fields(self, phrase: str, *, method: bool = False) -> Fields:
        """For every recipe, the fields that hold all the words of a phrase. The `method` doubles the work."""
        stems = list(map(stem, words(phrase)))
        each = [self._stems.union([word]) for word in stems]
        if method:
            each = [fields | self._method.union([word]) for fields, word in zip(each, stems, strict=True)]
        return reduce(and_, each) if each else self._stems.union([])

"""The keyword index: BM25 over a recipe's fields, for exact and rare words."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import Stemmer
from numpy.typing import NDArray

from recipe_search.index.postings import HEAD, INGREDIENT, PROSE, TAG, TITLE, Fields, Positions, Postings
from recipe_search.models.word_counts import WordCounts
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import key, words

K1, B = 1.2, 0.3

_AFTER_DISH = re.compile(
    r" (?:with|in|on|for|over|from|a la|au|al|alla|recipe)\b| [-–—] |[(:|]", re.IGNORECASE
)
_NUMERALS = frozenset({"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"})
_stemmer, _stemmer_lock = Stemmer.Stemmer("english"), threading.Lock()


def stem(word: str) -> str:
    with _stemmer_lock:
        return _stemmer.stemWord(key(word))


def title_of(recipe: Recipe) -> str:
    return "" if recipe.name == UNTITLED else recipe.name


def dish_of(title: str) -> str:
    """The part of a title that ends in the dish: "Leek Soup" of "Leek Soup with Rye"."""
    return _AFTER_DISH.split(title, maxsplit=1)[0]


def idf(matching: int, total: int) -> float:
    return float(np.log1p((total - matching + 0.5) / (matching + 0.5)))


@dataclass(frozen=True)
class KeywordIndex:
    """Stemmed words by field. A word counts once in a field, however often it stands there."""

    postings: Postings
    stems: dict[str, int]
    uses: dict[str, int]
    """How often each word, as it is spelt, stands in titles, ingredients and tags."""
    length_norm: NDArray[np.float32]
    """BM25's length term for each recipe; 1 at the average length."""

    @classmethod
    def build(cls, recipes: Sequence[Recipe]) -> "KeywordIndex":
        counts: WordCounts[str] = WordCounts()
        heads = ([w for w in words(dish_of(title_of(r))) if w not in _NUMERALS][-1:] for r in recipes)
        fields = {
            TITLE: counts.rows(words(title_of(recipe)) for recipe in recipes),
            INGREDIENT: counts.rows(words(" ".join(recipe.ingredients)) for recipe in recipes),
            TAG: counts.rows(words(" ".join(recipe.tags)) for recipe in recipes),
        }
        uses = sum(np.bincount(rows.indices, minlength=len(counts.vocabulary)) for rows in fields.values())
        spelt = dict(zip(counts.vocabulary, np.asarray(uses).tolist(), strict=True))
        fields[HEAD] = counts.rows(heads)
        fields[PROSE] = counts.rows(words(recipe.description) for recipe in recipes)

        stems: dict[str, int] = {}
        stem_of = np.array([stems.setdefault(stem(w), len(stems)) for w in counts.vocabulary], dtype=np.int32)
        for rows in fields.values():
            rows.indices = stem_of[rows.indices]
        lengths = np.array([len(recipe.ingredients) for recipe in recipes], dtype=np.float32)
        norm = 1 - B + B * lengths / max(lengths.mean(), np.float32(1))
        return cls(Postings.from_fields(fields, len(stems)), stems, spelt, norm.astype(np.float32))

    def save(self, path: Path) -> None:
        self.postings.save(path, [list(self.stems), self.uses], length_norm=self.length_norm)

    @classmethod
    def load(cls, path: Path) -> "KeywordIndex":
        postings, (stems, uses), arrays = Postings.load(path)
        return cls(postings, {word: term for term, word in enumerate(stems)}, uses, arrays["length_norm"])

    def column(self, word: str) -> tuple[Positions, Fields]:
        """The recipes that have the word in any form, and the fields that it is in."""
        if (term := self.stems.get(stem(word))) is None:
            return np.empty(0, dtype=np.int32), np.empty(0, dtype=np.uint8)
        return self.postings.column(term)

    def fields(self, phrase: str) -> Fields:
        """For every recipe, the fields that hold all the words of a phrase."""
        terms = [self.stems.get(stem(word)) for word in words(phrase)]
        if not terms or None in terms:
            return self.postings.union([])
        return np.bitwise_and.reduce([self.postings.union([term]) for term in terms if term is not None])

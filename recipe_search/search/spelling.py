"""Correcting a query's typos against the lexicon and the collection's own words."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import edits_allowed
from recipe_search.food.words import key
from recipe_search.search.encoders import fast_encoder
from recipe_search.search.phrases import phrases
from recipe_search.search.tokens import words

# Recipes have typos too, so a word of the collection is still corrected to one this much commoner.
_COMMONER = 25
_SHORT_QUERY = 4
_LONG_WORD = 6


class Speller:
    """Prefers the nearest word, and among equally near ones the one that most recipes use."""

    def __init__(self, uses: Mapping[str, int]) -> None:
        self._uses = uses

    def correct(self, word: str, query_length: int) -> str:
        """The word that was probably meant, which is usually the word itself."""
        if (
            not word.isalpha()
            or not edits_allowed(word)
            or word in _grammar()
            or key(word) in _in_food_names()
        ):
            return word
        near = process.extract(word, self._by_initial[word[0]], scorer=OSA.distance, score_cutoff=2, limit=50)
        likely = [
            (edits, not _is_known(other), -self._uses.get(other, 0), other)
            for other, edits, _ in near
            if self._could_mean(word, other, edits, query_length)
        ]
        return min(likely)[-1] if likely else word

    def _could_mean(self, word: str, other: str, edits: int, query_length: int) -> bool:
        uses = self._uses.get(other, 0)
        rarer = uses < _COMMONER * self._uses.get(word, 0) and other not in _grammar()
        if rarer or key(other) == key(word) or not edits_allowed(other):
            return False
        sounds_alike = len(word) >= _LONG_WORD and _is_known(other) and _skeleton(other) == _skeleton(word)
        if not (_is_known(word) or fast_encoder().knows(word)):
            return edits <= edits_allowed(word) or sounds_alike
        # A real word is a typo only for a food: spelt by ear, or a letter short of it ("banana bred").
        dropped_letter = edits == 1 and len(other) > len(word) and query_length <= _SHORT_QUERY
        slip = dropped_letter or (sounds_alike and not _is_known(word))
        return slip and uses >= _COMMONER and load_lexicon().find(other) is not None

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        by_initial = defaultdict(list)
        for word in dict.fromkeys((*load_lexicon().food_words, *_grammar(), *self._uses)):
            by_initial[word[0]].append(word)
        return by_initial


@cache
def _grammar() -> frozenset[str]:
    diets = (name for diet in all_diets().values() for name in (diet.name, *diet.aka))
    return phrases().spellings.union(words(" ".join(diets)))


@cache
def _in_food_names() -> frozenset[str]:
    return frozenset[str]().union(*load_lexicon().by_keys)


def _is_known(word: str) -> bool:
    return word in _grammar() or key(word) in load_lexicon().known


def _skeleton(word: str) -> list[str]:
    """A word without its vowels and doubled letters, which are what people misspell."""
    return [letter for letter, _ in groupby(letter for letter in word if letter not in "aeiouyh")]

"""Correcting a query's typos against the lexicon and the collection's own words."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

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


class Speller:
    """Prefers the nearest word, and among equally near ones the one that most recipes use."""

    def __init__(self, uses: Mapping[str, int]) -> None:
        self._uses = uses

    @cached_property
    def _grammar(self) -> set[str]:
        diets = (name for diet in all_diets().values() for name in (diet.name, *diet.aka))
        return {*phrases().spellings, *words(" ".join(diets))}

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        by_initial = defaultdict(list)
        for word in dict.fromkeys((*load_lexicon().food_words, *sorted(self._grammar), *self._uses)):
            by_initial[word[0]].append(word)
        return by_initial

    def correct(self, word: str, query_length: int) -> str:
        """The word that was probably meant, which is usually the word itself."""
        if not word.isalpha() or not edits_allowed(word) or self._is_known(word, plain=False):
            return word
        uses = self._uses.get(word, 0)
        reach = edits_allowed(word) if len(word) < 6 or uses else 2
        near = process.extract(
            word, self._by_initial[word[0]], scorer=OSA.distance, score_cutoff=reach, limit=50
        )
        near = [
            (other, edits)
            for other, edits, _ in near
            if key(other) != key(word)
            and (self._uses.get(other, 0) >= _COMMONER * uses or other in self._grammar)
            and (
                edits <= edits_allowed(word) or self._is_known(other) and _skeleton(other) == _skeleton(word)
            )
        ]
        if fast_encoder().knows(word) or self._is_known(word):
            # A real word is a typo only as a letter short of a food, in a short query: "zucchini bred".
            short = query_length <= _SHORT_QUERY
            near = [
                (other, edits)
                for other, edits in near
                if (short and edits == 1 and len(other) > len(word) and self._is_common_food(other))
                or (
                    len(word) > 5
                    and not self._is_known(word)
                    and self._is_known(other)
                    and _skeleton(other) == _skeleton(word)
                )
            ]
        return min(near, key=self._unlikeliness, default=(word, 0))[0]

    def _is_known(self, word: str, plain: bool = True) -> bool:
        lexicon = load_lexicon()
        return word in self._grammar or key(word) in (lexicon.known if plain else self._in_food_names)

    def _is_common_food(self, word: str) -> bool:
        return self._uses.get(word, 0) >= _COMMONER and load_lexicon().find(word) is not None

    @cached_property
    def _in_food_names(self) -> set[str]:
        return set().union(*load_lexicon().by_keys)

    def _unlikeliness(self, candidate: tuple[str, int]) -> tuple[int, bool, int]:
        word, edits = candidate
        return edits, not self._is_known(word), -self._uses.get(word, 0)


def _skeleton(word: str) -> str:
    """A word without its vowels and doubled letters, which are what people misspell."""
    consonants = [letter for letter in word if letter not in "aeiouyh"]
    return "".join(
        letter for place, letter in enumerate(consonants) if consonants[place - 1 : place] != [letter]
    )

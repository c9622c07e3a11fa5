"""Correcting a query's typos against the lexicon and the collection's own words."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.models.encoders import fast_encoder
from recipe_search.query.phrases import phrases
from recipe_search.text.spelling import by_initial, edits_allowed, is_easy_slip, near, skeleton
from recipe_search.text.words import key, words

# Recipes have typos too, so a word of the collection is still corrected to one this much commoner.
_COMMONER = 25
_EASY_SLIP = 5
_SHORT_QUERY = 4
_LONG_WORD = 6
_SHORT_WORD = 3


class Speller:
    """Prefers the nearest word, and among equally near ones the one that most recipes use."""

    def __init__(self, uses: Mapping[str, int]) -> None:
        self._uses = uses

    def respell(self, typed: Sequence[str], kept: Collection[str]) -> list[tuple[str, str]]:
        """Each word, or split word, with what was probably meant. Those in `kept` stay as they are."""
        length = sum(word.isalpha() for word in typed)
        spelt, place = [], 0
        while place < len(typed):
            word, pair = typed[place], typed[place : place + 2]
            if " ".join(pair) not in kept and self._is_split(typed, place):
                spelt.append((" ".join(pair), "".join(pair)))
                place += 2
            else:
                spelt.append((word, word if word in kept else self._correct(word, length)))
                place += 1
        return spelt

    def _is_split(self, typed: Sequence[str], place: int) -> bool:
        """Whether a food was split in two: "cheese cake", but not "corn bread" or "cream cheese cake"."""
        pair, find = typed[place : place + 2], load_lexicon().find
        joined = "".join(pair)
        food = find(joined) if len(pair) == 2 and joined in self._uses else None
        if food is None or key(food.name) != key(joined) or len(pair[1]) < 2:
            return False
        overlapping = (typed[start : start + 2] for start in range(max(place - 1, 0), place + 2))
        return not any(len(words) == 2 and find(" ".join(words)) for words in overlapping)

    def _correct(self, word: str, query_length: int) -> str:
        if word in phrases().slips:
            return phrases().slips[word]
        if (
            not word.isalpha()
            or len(word) < _SHORT_WORD
            or word in _grammar()
            or key(word) in _in_food_names()
        ):
            return word
        if word.endswith("less") and load_lexicon().find(word.removesuffix("less")):
            return word
        close = near(word, self._by_initial.get(word[0], []), 2, limit=50)
        likely = [
            (edits, other) for other, edits in close if self._could_mean(word, other, edits, query_length)
        ]
        if not (self._uses.get(word) or _is_known(word) or fast_encoder().knows(word)):
            likely += [(1, other) for other in self._common_words_near(word)]
            if all(edits > 1 for edits, _ in likely) and (apart := self._run_together(word)):
                return apart
        ranked = (
            (edits, not _is_known(other), -self._likelihood(word, other), other) for edits, other in likely
        )
        return min(ranked, default=(word,))[-1]

    def _likelihood(self, word: str, other: str) -> int:
        return self._uses.get(other, 0) * (_EASY_SLIP if is_easy_slip(word, other) else 1)

    def _common_words_near(self, word: str) -> list[str]:
        """Slips that only a common word survives: in the first letter, or leaving three ("egs")."""
        close = near(word, self._common, 1)
        if len(word) == _SHORT_WORD:
            return [other for other, _ in close if len(other) > len(word) and other[0] == word[0]]
        return [other for other, _ in close if len(word) > _SHORT_WORD + 1]

    def _run_together(self, word: str) -> str | None:
        """The two words of "chickensoup" or "noonions"."""
        for cut in range(len(word) - _SHORT_WORD, 1, -1):
            first, second = word[:cut], word[cut:]
            if second in self._common and (first in self._common or (first,) in phrases().excluding):
                return f"{first} {second}"
        return None

    def _could_mean(self, word: str, other: str, edits: int, query_length: int) -> bool:
        uses = self._uses.get(other, 0)
        rarer = uses < _COMMONER * self._uses.get(word, 0) and other not in _grammar()
        if rarer or key(other) == key(word) or not (edits_allowed(word) and edits_allowed(other)):
            return False
        sounds_alike = len(word) >= _LONG_WORD and _is_known(other) and skeleton(other) == skeleton(word)
        if not (_is_known(word) or fast_encoder().knows(word)):
            return edits <= edits_allowed(word) or sounds_alike
        # A real word is a typo only for a food: spelt by ear, or a letter short of it ("banana bred").
        dropped_letter = edits == 1 and len(other) > len(word) and query_length <= _SHORT_QUERY
        slip = dropped_letter or (sounds_alike and not _is_known(word))
        return slip and uses >= _COMMONER and load_lexicon().find(other) is not None

    @cached_property
    def _common(self) -> frozenset[str]:
        """The words of food names that many recipes use, and the "free" that follows them."""
        used = (word for word, uses in self._uses.items() if uses >= _COMMONER and len(word) >= _SHORT_WORD)
        return frozenset({"free", *(word for word in used if key(word) in _in_food_names())})

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        return by_initial((*load_lexicon().food_words, *_grammar(), *self._uses))


@cache
def _grammar() -> frozenset[str]:
    diets = (name for diet in all_diets().values() for name in (diet.name, *diet.aka))
    return phrases().spellings.union(words(" ".join(diets)))


@cache
def _in_food_names() -> frozenset[str]:
    return frozenset[str]().union(*load_lexicon().by_keys)


def _is_known(word: str) -> bool:
    return word in _grammar() or key(word) in load_lexicon().known

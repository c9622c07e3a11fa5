"""Correcting a query's typos against the lexicon and the collection's own words."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from recipe_search.analysis.equipment import equipment_table
from recipe_search.food.diets import all_diets, diets_by_keys
from recipe_search.food.lexicon import load_lexicon
from recipe_search.models.encoders import fast_encoder
from recipe_search.query.phrases import cues, phrases, query_table
from recipe_search.text.english import is_english
from recipe_search.text.spelling import by_initial, edits_allowed, is_easy_slip, near, skeleton
from recipe_search.text.words import key, words

# Recipes have typos too, so a word of the collection is still corrected to one this much commoner.
_COMMONER = 25
_EASY_SLIP = 5
_SHORT_QUERY = 4
_LONG_WORD = 6
_SHORT_WORD = 3
_REMEMBERED = 4_096


class Speller:
    """Prefers the nearest word, and among equally near ones the one that most recipes use."""

    def __init__(self, uses: Mapping[str, int], count: Callable[[str], int] = lambda word: 0) -> None:
        """`uses` counts the words of titles, ingredients and tags; `count`, recipes with a word anywhere."""
        self._uses, self._count = uses, count
        self._correct = lru_cache(_REMEMBERED)(self._correction)

    def respell(
        self, typed: Sequence[str], kept: Collection[str], settled: Collection[int] = ()
    ) -> dict[int, tuple[int, str]]:
        """Where each slip starts, with its end and what was probably meant.

        Words in `kept`, and those at the `settled` places, stay as they are.
        """
        is_short = sum(word.isalpha() for word in typed) <= _SHORT_QUERY
        spelt: dict[int, tuple[int, str]] = {}
        for place, word in enumerate(typed):
            pair = typed[place : place + 2]
            if place in settled or word in kept or " ".join(pair) in kept:
                continue
            if self._is_split(typed, place):
                spelt[place] = (place + 2, "".join(pair))
            elif (meant := self._correct(word, is_short)) != word:
                spelt[place] = (place + 1, meant)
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

    def _correction(self, word: str, is_short: bool) -> str:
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
        likely = [(edits, other) for other, edits in close if self._could_mean(word, other, edits, is_short)]
        is_new = not (self._uses.get(word) or self._count(word) or _is_known(word))
        is_real = fast_encoder().knows(word)
        if is_new and (whole := self._completion(word)):
            # "Lasag" is on its way to lasagna, where "chiken" is a slip, and "beach" a word of its own.
            is_slip = any(
                edits == 1
                and not other.startswith(word)
                and self._uses.get(other, 0) >= self._uses[whole] / _COMMONER
                for edits, other in likely
            )
            if (is_short and load_lexicon().find(whole)) if is_real else not is_slip:
                return whole
        if not (self._uses.get(word) or _is_known(word) or is_real):
            likely += [(1, other) for other in self._common_words_near(word)]
            if is_new and all(edits > 1 for edits, _ in likely) and (apart := self._run_together(word)):
                return apart
        ranked = (
            (edits, not _is_known(other), -self._likelihood(word, other), other) for edits, other in likely
        )
        return min(ranked, default=(word,))[-1]

    def _completion(self, start: str) -> str | None:
        """The commonest word of the collection that starts so."""
        longer = (word for word in self._by_initial.get(start[0], ()) if word.startswith(start))
        used = [word for word in longer if word in self._uses and key(word) != key(start)]
        return max(used, key=self._uses.__getitem__, default=None)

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

    def _could_mean(self, word: str, other: str, edits: int, is_short: bool) -> bool:
        if _is_a_safety_word(other) and not (is_english(word) or _is_known(word)):
            # Recipes misspell these too, which must not make "vegeterian" pass for a word of its own.
            return edits <= (2 if len(word) >= _LONG_WORD else 1) and self._uses.get(word, 0) < _COMMONER
        uses = self._uses.get(other, 0)
        rarer = uses < _COMMONER * (self._uses.get(word) or self._count(word)) and other not in _grammar()
        if rarer or key(other) == key(word) or not (edits_allowed(word) and edits_allowed(other)):
            return False
        sounds_alike = len(word) >= _LONG_WORD and _is_known(other) and skeleton(other) == skeleton(word)
        if not (_is_known(word) or fast_encoder().knows(word)):
            return edits <= edits_allowed(word) or sounds_alike
        # A real word is a typo only for a food: spelt by ear, or a letter short of it ("banana bred").
        dropped_letter = edits == 1 and len(other) > len(word) and is_short
        slip = dropped_letter or (sounds_alike and not _is_known(word))
        return slip and uses >= _COMMONER and load_lexicon().find(other) is not None

    @cached_property
    def _common(self) -> frozenset[str]:
        """The words of food names that many recipes use, and the "free" that follows them."""
        used = (word for word, uses in self._uses.items() if uses >= _COMMONER and len(word) >= _SHORT_WORD)
        return frozenset({"free", *(word for word in used if key(word) in _in_food_names())})

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        return by_initial((*load_lexicon().food_words, *sorted(_grammar()), *sorted(self._uses)))


@cache
def _grammar() -> frozenset[str]:
    diets = (name for diet in all_diets().values() for name in (diet.name, *diet.aka))
    bans = query_table("bans")
    implied = (phrase for entry in bans["implied"] for phrase in entry["said"])
    equipment = (name for entry in equipment_table().values() for name in entry["names"])
    listed = (*diets, *bans["cues"].values(), *implied, *equipment, query_table("wishes")["dishes"])
    return phrases().spellings.union(words(" ".join(listed)))


def _is_a_safety_word(word: str) -> bool:
    """A word such as "allergic" or "vegetarian". A short one is too near other words to be guessed."""
    return len(word) >= _LONG_WORD and (key(word) in cues("allergy") or (key(word),) in diets_by_keys())


@cache
def _in_food_names() -> frozenset[str]:
    return frozenset[str]().union(*load_lexicon().by_keys)


def _is_known(word: str) -> bool:
    return word in _grammar() or key(word) in load_lexicon().known

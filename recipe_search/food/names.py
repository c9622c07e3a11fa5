"""Finding the names of foods in a run of words, misspelt ones included."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.words import key


@dataclass(slots=True)
class Name:
    """A food and the words that name it, as a slice of the run."""

    food: Food
    start: int
    end: int


def find_names(words: Sequence[str], word_keys: tuple[str, ...]) -> list[Name]:
    """The foods that the words name, left to right. The longest and most specific name wins."""
    lexicon = load_lexicon()
    names: list[Name] = []
    position = 0
    while position < len(word_keys):
        name = _name_at(words, word_keys, position) if word_keys[position] in lexicon.longest else None
        if name is None:
            position += 1
            continue
        if name.end - position > 1 and word_keys[position] in lexicon.descriptors:
            # "Smoked oyster mushrooms" are oyster mushrooms, not smoked oysters.
            later = _name_at(words, word_keys, position + 1)
            if later and later.end > name.end:
                name = later
        if names and names[-1].end == name.start and yields(name.food, names[-1].food):
            names[-1].end = name.end
        else:
            names.append(name)
        position = name.end
    return names


def yields(head: Food, source: Food) -> bool:
    """Whether `head` is only a cut or form of `source`, as steak is of tuna."""
    return not head.yields_to.isdisjoint(source.lineage)


def _name_at(words: Sequence[str], word_keys: tuple[str, ...], start: int) -> Name | None:
    lexicon = load_lexicon()
    first = word_keys[start]
    for end in range(min(start + lexicon.longest.get(first, 0), len(word_keys)), start, -1):
        if food := lexicon.by_keys.get(word_keys[start:end]):
            singular = end == start + 1 and first in lexicon.plural_only and words[start][-1] not in "sS"
            return None if singular else Name(food, start, end)
    return None


def edits_allowed(word: str) -> int:
    """How many slips of the finger a word of this length can take and still be recognised."""
    return 0 if len(word) < 4 else 1 if len(word) < 8 else 2


@cache
def _food_words_by_initial() -> dict[str, list[str]]:
    by_initial: dict[str, list[str]] = {}
    for word in load_lexicon().food_words:
        by_initial.setdefault(word[0], []).append(word)
    return by_initial


@lru_cache(maxsize=1 << 16)
def respell(word: str) -> str | None:
    """The key of the food word that this lower-case word is a misspelling of, if there is one."""
    candidates = _food_words_by_initial().get(word[0], [])
    for form in dict.fromkeys((word, word.removesuffix("s"))):
        found = process.extractOne(form, candidates, scorer=OSA.distance, score_cutoff=edits_allowed(form))
        # One changed letter turns most four-letter words into another; a dropped or swapped one does not.
        if found and (len(form) > 4 or len(found[0]) > len(form) or sorted(found[0]) == sorted(form)):
            return key(found[0])
    return None


def respelt(words: Sequence[str]) -> tuple[str, ...]:
    """The words' keys, with typos put right. A capitalised word before a food is taken for a brand."""
    lexicon, word_keys = load_lexicon(), tuple(map(key, words))
    if lexicon.known.issuperset(word_keys):
        return word_keys
    mended = list(word_keys)
    for place, (word, word_key) in enumerate(zip(words, word_keys, strict=True)):
        if word_key in lexicon.known or not word.isalpha() or word_key.endswith(("ed", "ing")):
            continue
        if guess := respell(word.lower()):
            following = word_keys[place + 1 : place + 5]
            brand = word.istitle() and any((later,) in lexicon.by_keys for later in following)
            if not brand or (guess, *following[:1]) in lexicon.by_keys:
                mended[place] = guess
    return tuple(mended)

"""Splitting a request into the separate things that it asks for, or asks to be spared."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np

from recipe_search.models.encoders import fast_encoder
from recipe_search.query.phrases import phrases
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import TOKEN, key, key_set

MOST_ASPECTS = 3
_NEW_CLAUSE = key_set(", ; but so")


@dataclass(frozen=True, slots=True)
class Aspect:
    """A run of a request's words, such as "creamy pasta"."""

    words: str
    wanted: bool = True


def aspects(request: str) -> list[Aspect]:
    """The runs of words between fillers that say most about a dish, at most `MOST_ASPECTS` of them.

    A run after a negative word in its clause is not wanted.
    """
    found, wanted = [], True
    for says_something, run in groupby(TOKEN.findall(request.lower()), _says_something):
        words = list(run)
        if says_something:
            found.append(Aspect(" ".join(words), wanted))
            continue
        for word in map(key, words):
            wanted = word not in _negatives() and (wanted or word in _NEW_CLAUSE)
    return sorted(dict.fromkeys(found), key=_weight, reverse=True)[:MOST_ASPECTS]


def _weight(aspect: Aspect) -> float:
    return float(np.linalg.norm(fast_encoder().word_vectors(aspect.words.split()).sum(axis=0)))


def _says_something(word: str) -> bool:
    return word[0].isalpha() and key(word) not in phrases().fillers and key(word) not in _negatives()


@cache
def _negatives() -> frozenset[str]:
    negation = vocabulary("markers")["negation"]
    return key_set(" ".join(negation[kind] for kind in ("before_a_thing", "contrasts", "verbs")))

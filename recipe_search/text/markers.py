"""Negation, and the ways of saying that something may be left out."""

import re

from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import key_set

_NEGATION, _OPTIONAL = (vocabulary("markers")[name] for name in ("negation", "optional"))

NEGATION = key_set(f"{_NEGATION['before_a_thing']} {_NEGATION['contrasts']}")
"""Keys of the words that deny the thing after them."""
NEGATED_VERBS = key_set(_NEGATION["verbs"])
DENYING = "|".join(["not", *_NEGATION["verbs"].replace("'", "['’]?").split()])
"""A pattern for "not" and the negated verbs."""

LEAVING_OUT = key_set(_OPTIONAL["leaving_out"])
OPTIONAL = "|".join(_OPTIONAL["phrases"].values())
"""A pattern for the ways of saying that something may be left out."""
OPTIONAL_HEADING = re.compile(rf"\W*optional(?: (?:{_OPTIONAL['extras']}))?\W*", re.IGNORECASE)

_MOST = 20
_OPTIONAL_WORDS = key_set(" ".join(_OPTIONAL["phrases"]))
_SAYS_OPTIONAL = re.compile(rf"\b(?<!not )(?<!n['’]t )(?:{OPTIONAL})", re.IGNORECASE)


def all_optional(text: str, word_keys: tuple[str, ...]) -> list[re.Match[str]]:
    """Where the text says that something may be left out."""
    return [] if _OPTIONAL_WORDS.isdisjoint(word_keys) else list(_SAYS_OPTIONAL.finditer(text))[:_MOST]

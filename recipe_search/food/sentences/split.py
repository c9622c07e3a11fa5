"""Cutting running text into sentences, and the verbs that put food into a dish."""

import re
from collections.abc import Iterator, Sequence

from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import key_set

ADDING_VERBS = key_set(vocabulary("roles")["adding"])
CREAMING = re.compile(
    r"(?<!the )(?<!of )\bcream (?=the |together|in the |well|butter|sugar|shortening|margarine)",
    re.IGNORECASE,
)
"""The verb, which adds no cream."""

_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?;])|(?=\n))"  # Only for speed: it spares most places the tests that follow.
    r"(?:(?<=[.!?;])(?<!\b[a-zA-Z]\.)(?<!\b(?:oz|lb|sm|lg|cr|pt|qt)\.)(?<!\b(?:tsp|pkg|lbs)\.)\s+(?=[^\sa-z])(?!No\b|Nope)"
    r"|(?<=[a-z]{4}[.;])\s+|(?<=[!?])\s+(?![Nn]o\b|[Nn]ope)|(?<=[a-z]{3}\.)(?=[A-Z])|(?<= \.) |\n)"
)
_PIECE = re.compile(r"\S.{0,600}(?=\s|$)|\S+")


def sentences(paragraphs: Sequence[str]) -> Iterator[str]:
    """Each sentence as it was written. A question keeps its "no", and an endless one is cut in pieces."""
    for paragraph in paragraphs:
        for sentence in _SENTENCE_END.split(paragraph):
            yield from map(str.strip, _PIECE.findall(sentence))

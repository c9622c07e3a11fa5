"""Cutting an ingredient line into clauses, each with the foods that it names."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from recipe_search.food.names import Name
from recipe_search.text.markers import NEGATION
from recipe_search.text.words import TOKEN, key_set

ALTERNATIVE = key_set("or / alternatively use substitute sub swap try replaced substituted swapped")
EXAMPLE = key_set("such like eg preferably ideally")
JOINING = key_set("and or plus with")
_BREAKS = (
    ALTERNATIVE | EXAMPLE | NEGATION | JOINING | key_set("never , ; : ( ) in into for per from if but then")
)
_LONGEST_LEAD_IN = 2
_PARTS_ITEMS = re.compile(r"[\d¼-¾⅐-⅞?!#|•·\t\u2190-\u2bff\U0001f000-\U0001faff]|   ")


@dataclass(slots=True)
class Clause:
    """The words between two marks or joining words."""

    opener: str
    """The mark or word that it follows; empty for the first clause."""
    start: int
    end: int
    bracketed: bool = False
    names: list[Name] = field(default_factory=list)
    choice: int = 0
    """Shared by clauses that are alternatives to one another; otherwise 0."""
    aside: bool = False
    """It only talks about food: "not bacon", "for the fish"."""
    denied: list[Name] = field(default_factory=list)


def item_starts(text: str) -> set[int]:
    """The words that follow an amount or a mark which is no token: "mayo 4 rashers", "vegan? bacon"."""
    tokens = list(TOKEN.finditer(text))
    return {
        place
        for place, (before, token) in enumerate(pairwise(tokens), start=1)
        if _PARTS_ITEMS.search(text, before.end(), token.start())
    }


def _is_between_foods(position: int, clause: Clause, names: list[Name]) -> bool:
    """As the 4 is in "1 lemon, cut into wedges 4 anchovies", and is not in "tuna, cut into 4 steaks"."""
    if not names or not names[0].start < position <= names[-1].start:
        return False
    lead_in = _LONGEST_LEAD_IN if clause.opener in ALTERNATIVE | EXAMPLE else 0
    is_open = clause.bracketed or position - clause.start <= lead_in
    return bool(clause.names) or not is_open


def split_clauses(word_keys: tuple[str, ...], names: list[Name], items: Collection[int] = ()) -> list[Clause]:
    """The line's clauses. A joining word inside a name ("half and half") cuts nothing.

    One of `items` starts a clause if it stands between two foods.
    """
    if _BREAKS.isdisjoint(word_keys) and not items:
        return [Clause("", 0, len(word_keys), names=names)]
    starts = {name.start: name for name in names}
    clauses = [Clause("", 0, len(word_keys))]
    position = depth = 0
    while position < len(word_keys):
        if position in items and _is_between_foods(position, clauses[-1], names):
            clauses[-1].end = position
            clauses.append(Clause(";", position, len(word_keys), depth > 0))
        if name := starts.get(position):
            clauses[-1].names.append(name)
            position = name.end
            continue
        if (word := word_keys[position]) in _BREAKS:
            depth = max(0, depth + (word == "(") - (word == ")"))
            clauses[-1].end = position
            clauses.append(Clause(word, position + 1, len(word_keys), depth > 0))
        position += 1
    return clauses

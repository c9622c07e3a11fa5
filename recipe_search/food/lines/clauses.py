"""Cutting an ingredient line into clauses, each with the foods that it names."""

from dataclasses import dataclass, field

from recipe_search.food.names import Name
from recipe_search.text.markers import NEGATION
from recipe_search.text.words import key_set

ALTERNATIVE = key_set("or / alternatively use substitute sub swap try replaced substituted swapped")
EXAMPLE = key_set("such like eg preferably ideally")
JOINING = key_set("and or plus with")
_BREAKS = ALTERNATIVE | EXAMPLE | NEGATION | JOINING | key_set(", ; : ( ) in into for per from if but then")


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


def split_clauses(word_keys: tuple[str, ...], names: list[Name]) -> list[Clause]:
    """The line's clauses. A joining word inside a name ("half and half") cuts nothing."""
    if _BREAKS.isdisjoint(word_keys):
        return [Clause("", 0, len(word_keys), names=names)]
    starts = {name.start: name for name in names}
    clauses = [Clause("", 0, len(word_keys))]
    position = depth = 0
    while position < len(word_keys):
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

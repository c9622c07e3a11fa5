"""Cutting an ingredient line into clauses, each with the foods that it names."""

from dataclasses import dataclass, field

from recipe_search.food.names import Name
from recipe_search.food.words import key_set

ALTERNATIVE = key_set("or / alternatively use substitute sub swap replace try")
EXAMPLE = key_set("such like eg preferably")
_BREAKS = ALTERNATIVE | EXAMPLE | key_set(", ; : ( ) and plus with in into for from if but")
_NEGATIONS = key_set("no not non without instead rather unlike avoid minus trace traces")


@dataclass(slots=True)
class Clause:
    """The words between two marks or joining words."""

    opener: str
    """The mark or word that it follows; empty for the first clause."""
    start: int
    end: int
    bracketed: bool
    names: list[Name] = field(default_factory=list)
    free_of: frozenset[str] = frozenset()
    """Families that a qualifier takes out of its foods."""
    choice: int = 0
    """Shared by clauses that are alternatives to one another; otherwise 0."""
    negated: bool = False


def split_clauses(word_keys: tuple[str, ...], names: list[Name]) -> list[Clause]:
    """The line's clauses. A joining word inside a name ("half and half") cuts nothing."""
    starts = {name.start: name for name in names}
    clauses = [Clause("", 0, len(word_keys), bracketed=False)]
    position = depth = 0
    while position < len(word_keys):
        word, last = word_keys[position], clauses[-1]
        if name := starts.get(position):
            last.names.append(name)
            position = name.end
            continue
        if word in _BREAKS or word in _NEGATIONS:
            depth = max(0, depth + (word == "(") - (word == ")"))
            last.end = position
            negated = word in _NEGATIONS or (last.negated and word in ("or", "and", "/"))
            clauses.append(Clause(word, position + 1, len(word_keys), depth > 0, negated=negated))
        position += 1
    return clauses

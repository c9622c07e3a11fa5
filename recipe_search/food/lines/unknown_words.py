"""Words that stand where a food should, and that the lexicon does not know."""

from collections import Counter
from functools import cache

from recipe_search.food.diets import is_doubtful, is_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.clauses import JOINING, Clause
from recipe_search.food.names import Name
from recipe_search.text.words import key

_INFLECTED = ("ed", "ly", "ing", "able")


def unfamiliar_places(word_keys: tuple[str, ...], names: list[Name]) -> list[int]:
    """Where the words stand that are neither ordinary nor part of a name."""
    rest = list(word_keys)
    for name in names:
        rest[name.start : name.end] = [""] * (name.end - name.start)
    plain = load_lexicon().plain
    return [place for place, word in enumerate(rest) if len(word) > 2 and word not in plain]


def unknown_places(words: list[str], clauses: list[Clause], places: set[int]) -> list[int]:
    """Strange words matter where they could be the food itself, and not as a brand or in a remark."""
    unknown, vouched = [], False
    for at, clause in enumerate(clauses):
        strange = [place for place in range(clause.start, clause.end) if place in places and not clause.aside]
        if clause.names or vouched:
            strange = [place for place in strange if not words[place].lower().endswith(_INFLECTED)]
        if _is_specific(clause):
            vouched, head = True, clause.names[-1].end
            if head in strange and not clause.bracketed and key(words[head]) not in _harmless_heads():
                unknown.append(head)
        elif strange and (
            _is_another_food(clause, strange) if vouched else _stands_alone(words, clauses, at)
        ):
            unknown += strange
    return unknown


@cache
def _harmless_heads() -> frozenset[str]:
    """Words such as "gel", which end several names in the lexicon and never one of meat."""
    names = load_lexicon().by_keys
    suspect = {name[-1] for name, food in names.items() if is_flesh(food) or is_doubtful(food)}
    return (
        frozenset(word for word, count in Counter(name[-1] for name in names).items() if count > 1) - suspect
    )


def _is_specific(clause: Clause) -> bool:
    return any(not name.food.vague for name in clause.names)


def _is_another_food(clause: Clause, strange: list[int]) -> bool:
    """After a known food, "and zorb" or ", zorb" adds one. A remark such as "from Zorb's" does not."""
    alone = clause.opener in (",", ";", ":") and len(strange) == clause.end - clause.start
    return not clause.bracketed and (alone or clause.opener in JOINING)


def _stands_alone(words: list[str], clauses: list[Clause], at: int) -> bool:
    """Before a known food, it may be a label, half a brand, "bone-in" or a name that brackets translate."""
    if at + 1 == len(clauses):
        return True
    clause, following = clauses[at : at + 2]
    if following.opener == ":":
        return not any(other.names for other in clauses[at + 1 : at + 4])
    if not _is_specific(following):
        return True
    if following.opener == "in" and key(words[clause.end - 1]) == "bone":
        return False
    is_brand = (
        words[clause.end] == "&" and words[clause.end - 1].istitle() and words[following.start].istitle()
    )
    is_glossed = following.opener == "(" and following.names[0].food.group not in ("seasoning", "other")
    return not (is_brand or is_glossed)

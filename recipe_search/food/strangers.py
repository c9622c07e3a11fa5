"""Words that stand where a food should, and that the lexicon does not know."""

from collections.abc import Container

from recipe_search.food.clauses import JOINING, Clause
from recipe_search.food.lexicon import load_lexicon


def unknown_words(
    words: list[str], word_keys: tuple[str, ...], clauses: list[Clause], explained: Container[int]
) -> tuple[str, ...]:
    """Strange words matter where they could be the food itself, and not as a brand or in a remark.

    `explained` holds the places of the words in names and qualifiers.
    """
    plain = load_lexicon().plain
    places = [
        p for p, word in enumerate(word_keys) if word not in plain and len(word) > 2 and p not in explained
    ]
    if not places:
        return ()
    strangers, unknown, vouched = set(places), [], False
    for at, clause in enumerate(clauses):
        strange = [p for p in range(clause.start, clause.end) if p in strangers and not clause.aside]
        if clause.names or vouched:
            strange = [p for p in strange if not words[p].lower().endswith(("ed", "ly", "ing", "able"))]
        if _is_specific(clause):
            vouched = True
            strange = [p for p in strange if p == clause.names[-1].end and not clause.bracketed]
        elif strange and not (
            _is_another_food(clause, strange) if vouched else _stands_alone(words, clauses, at)
        ):
            strange = []
        unknown += (words[place] for place in strange)
    return tuple(unknown)


def _is_specific(clause: Clause) -> bool:
    return any(not name.food.vague for name in clause.names)


def _is_another_food(clause: Clause, strange: list[int]) -> bool:
    """After a known food, "and zorb" or ", zorb" adds one. A remark such as "from Zorb's" does not."""
    alone = clause.opener in (",", ";", ":") and len(strange) == clause.end - clause.start
    return not clause.bracketed and (alone or clause.opener in JOINING)


def _stands_alone(words: list[str], clauses: list[Clause], at: int) -> bool:
    """Before a known food, it may be a label, half of a brand, or a name that brackets translate."""
    if at + 1 == len(clauses):
        return True
    clause, following = clauses[at : at + 2]
    if following.opener == ":":
        return not any(other.names for other in clauses[at + 1 : at + 4])
    if not _is_specific(following):
        return True
    is_brand = (
        words[clause.end] == "&" and words[clause.end - 1].istitle() and words[following.start].istitle()
    )
    is_glossed = following.opener == "(" and following.names[0].food.group not in ("seasoning", "other")
    return not (is_brand or is_glossed)

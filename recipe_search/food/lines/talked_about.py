"""Foods that a line only talks about: "not bacon", "ribs removed", "cut into steaks", "for the fish"."""

from recipe_search.food.diets import is_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.clauses import JOINING, Clause
from recipe_search.food.names import Name, yields
from recipe_search.text.markers import NEGATED_VERBS, NEGATION
from recipe_search.text.words import key_set, keys

_LINKS = key_set("of than the any a an usual added place lieu")
_DISCARDED = key_set("removed discarded remove discard reserved trimmed cut scraped")
_OF_A_PLANT = key_set("rib neck")
_SHAPED = key_set("cut sliced shaped formed carved pressed rolled torn moulded molded")
_SEEMS = key_set("taste look smell cut sliced shaped texture just bit much thin thinly")
_RECALLS = key_set("traditionally original originally gives mimics replaces never")
_SWAPPED = key_set("swap swapped sub substitute")
_SUGGESTED = key_set("serve good great go goes")


def drop_talked_about(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Take those foods out of their clauses. One that is denied is taken out of the food beside it too."""
    owner: Name | None = None
    for at, clause in enumerate(clauses):
        if clause.names:
            previous = clauses[at - 1]
            if _denies(word_keys, clause, previous) and not _contrasts(word_keys, clause, previous, owner):
                _deny(clause, owner)
            elif owner is None:
                if (
                    clause.opener == "for"
                    and clause.end + 1 < len(word_keys)
                    and word_keys[clause.end] == ":"
                ):
                    clause.names = []
            elif _is_about_something_else(word_keys, clause, owner) or _is_recalled(word_keys, clause, owner):
                clause.names, clause.aside = [], True
            else:
                clause.names = [n for n in clause.names if not _is_part(word_keys, n, owner, clause)]
        owner = clause.names[-1] if clause.names else owner


def _denies(word_keys: tuple[str, ...], clause: Clause, previous: Clause) -> bool:
    """A denial reaches its food directly: "not too lean bacon" denies nothing."""
    between = word_keys[clause.start : clause.names[0].start]
    if clause.opener == "or":
        return previous.aside and (previous.opener in NEGATION or bool(previous.denied))
    if clause.opener in ("no", "non", "never"):
        return _LINKS.issuperset(between)
    if clause.opener in ("instead", "rather"):
        return between[:1] in (("of",), ("than",))
    if clause.opener == "in":
        return between[:2] in (("place", "of"), ("lieu", "of"))
    return clause.opener in NEGATION and all(w in _LINKS or w in load_lexicon().descriptors for w in between)


def _contrasts(word_keys: tuple[str, ...], clause: Clause, previous: Clause, owner: Name | None) -> bool:
    """Whether only a description is denied, as in "fresh not frozen prawns"."""
    if clause.opener not in ("not", "rather", "instead") or previous.names:
        return False
    descriptors, name = load_lexicon().descriptors, clause.names[0]
    described = word_keys[clause.start : name.start + (name.end - name.start > 1)]
    is_second = owner is None or not descriptors.isdisjoint(word_keys[previous.start : previous.end])
    return is_second and clause.start > 1 and not descriptors.isdisjoint(set(described) - _LINKS)


def _deny(clause: Clause, owner: Name | None) -> None:
    """In "no-salt chicken stock" only the first food is denied; in "instead of pork chops" all are."""
    count = 1 if clause.opener in ("no", "non") or owner is None else len(clause.names)
    denied, clause.names = clause.names[:count], clause.names[count:]
    clause.aside, clause.denied = not clause.names, denied
    if clause.opener in ("no", "non", "without"):
        for name in clause.names or ([owner] if owner else []):
            name.take_out(frozenset(other.food.name for other in denied) - name.food.lineage)


def _is_recalled(word_keys: tuple[str, ...], clause: Clause, owner: Name) -> bool:
    """What the dish used to have, or does without: "butter (traditionally lard)", "I never use lard"."""
    food = clause.names[0].food
    if clause.opener == "use" and word_keys[clause.start - 2] in NEGATED_VERBS:
        return True
    if not NEGATED_VERBS.isdisjoint(word_keys[clause.names[-1].end : clause.end][:1]):
        return not is_flesh(food)  # "Pork sausages (Quorn ones don't work)"
    if not clause.bracketed or owner.food.vague or owner.food.name in food.lineage:
        return False
    lead = word_keys[clause.start : clause.names[0].start]
    lacks = "contain" in lead and not NEGATED_VERBS.isdisjoint(lead)
    return is_flesh(food) and (lacks or not _RECALLS.isdisjoint(lead))


def _is_about_something_else(word_keys: tuple[str, ...], clause: Clause, owner: Name) -> bool:
    before = word_keys[clause.start - 2]
    if clause.opener == "for":
        if is_flesh(owner.food) and not _SWAPPED.isdisjoint(word_keys[owner.end : clause.start]):
            return False
        return load_lexicon().measures.isdisjoint(word_keys[clause.start : clause.names[0].start]) or (
            word_keys[clause.start] == "the"
        )
    if clause.opener == "if":  # "Capers, if you don't eat fish"
        lead = word_keys[clause.start : clause.names[0].start]
        return lead[-1:] == ("eat",) and not NEGATED_VERBS.isdisjoint(lead)
    if clause.opener in ("into", "per"):
        return before in _SHAPED or all(name.food.yields_to for name in clause.names)
    return (clause.opener == "like" and before in _SEEMS) or (
        clause.opener == "with" and before in _SUGGESTED
    )


def _is_part(word_keys: tuple[str, ...], name: Name, owner: Name, clause: Clause) -> bool:
    """Whether the name is only a piece of the food before it: "tuna (2 steaks)", "kale, ribs removed"."""
    if not name.food.yields_to or "cured meat" in name.food.lineage:
        return False
    if word_keys[name.start : name.end + 1] == keys("mince finely"):
        return True
    if word_keys[name.start] in _OF_A_PLANT and name.end == name.start + 1:
        is_discarded = not _DISCARDED.isdisjoint(word_keys[name.end : name.end + 5])
        return yields(name.food, owner.food) or (is_discarded and "vegetable" in owner.food.lineage)
    is_same = is_flesh(owner.food) or clause.opener == "("
    return is_same and clause.opener not in JOINING and yields(name.food, owner.food)

"""Words that take something out of a food: "vegan", "gluten-free", "no-chicken", a maker's name."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from recipe_search.food.diets import is_doubtful, is_flesh, qualifiers, rules_out_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.clauses import ALTERNATIVE, JOINING, Clause
from recipe_search.food.names import Name, yields
from recipe_search.text.markers import LEAVING_OUT, NEGATED_VERBS, NEGATION
from recipe_search.text.words import key_set

_OF_THE_ANIMAL = key_set("fed diet feed raised stuffed packed loaded filled")
_FREE_IN_ANOTHER_SENSE = key_set("range roaming of from")
_CONDITIONS = key_set(
    "or / if for can could may also too optional choice unless alternatively swap fine ok okay"
)
_FLAVOURED = key_set("flavour flavoured flavor flavored style")
_EITHER = ("or", "/")
_DENIALS = NEGATED_VERBS | key_set("not sorry unsuitable")
_OF_A_LABEL = key_set(
    ", ( ) ; : a an the i we use used using like love one kind type sort style version variety brand range "
    "own by such as eg is are it it's its they they're make sure ensure check label that suitable for "
    "certified friendly only please of course obviously any your my favourite favorite both and all "
    "must be free"
)
_KINDS_OF = key_set(
    "alternative substitute version replacement style kind type brand range to of for own friendly"
)
_LONGEST = 3
_LONGEST_PRODUCT = 4
_MOST_IN_A_LINE = 50


class Qualifier(NamedTuple):
    """Where it stands among the words, and the families that it takes out."""

    start: int
    end: int
    families: frozenset[str]


def find_qualifiers(words: list[str], word_keys: tuple[str, ...], names: list[Name]) -> list[Qualifier]:
    """The line's qualifiers. A name that only serves as one ("anchovy-free") is taken out of `names`."""
    if _first_words().isdisjoint(word_keys):
        return []
    inside = {place: name for name in names for place in range(name.start, name.end)}
    found: list[Qualifier] = []
    for start in range(len(word_keys)):
        for end in range(min(start + _LONGEST, len(word_keys)), start, -1):
            if (families := qualifiers().get(word_keys[start:end])) and not (found and start < found[-1].end):
                candidate = Qualifier(start, end, families)
                found += [candidate] * _is_meant(candidate, words, word_keys, inside.get(start))

    covered = {place for start, end, _ in found for place in range(start, end)}
    kept = []
    for name in names:
        after = word_keys[name.end : name.end + 2]
        is_covered = name.start in covered and name.end - 1 in covered and len(names) > 1
        if after[:1] == ("free",) and _FREE_IN_ANOTHER_SENSE.isdisjoint(after) and name.end not in covered:
            found.append(Qualifier(name.start, name.end + 1, frozenset({name.food.name})))
        elif not (is_covered and (name.food.vague or name.food.lineage & {"meat", "seafood", "vegetable"})):
            kept.append(name)
    names[:] = kept
    return sorted(found)[:_MOST_IN_A_LINE]


@cache
def _first_words() -> frozenset[str]:
    return frozenset(words[0] for words in qualifiers()) | {"free"}


def _is_meant(qualifier: Qualifier, words: list[str], word_keys: tuple[str, ...], name: Name | None) -> bool:
    """Not so in "not vegetarian", "vegetarian-fed", "mock crab", "veggies" or "bones, no meat"."""
    start, end, _ = qualifier
    before, after = word_keys[max(start - 3, 0) : start], "".join(word_keys[end : end + 1])
    denied = before == ("not", "suitable", "for") or not NEGATION.isdisjoint(before[-1:])
    denied |= before[-1:] == ("hidden",)
    in_a_name = name is not None and _owns(name, qualifier)
    denied |= word_keys[end - 1] == "free" and after in _FREE_IN_ANOTHER_SENSE
    is_remark = word_keys[start] == "no" and (after in ("or", "and") or not after.isalpha())
    return not (
        denied or in_a_name or is_remark or after in _OF_THE_ANIMAL or words[start].lower() == "veggies"
    )


def _owns(name: Name, qualifier: Qualifier) -> bool:
    """Whether a longer name gives the words another sense."""
    if name.start < qualifier.start:
        return name.end >= qualifier.end and "meat substitute" not in name.food.lineage
    return name.end > qualifier.end and (is_flesh(name.food) or "coffee creamer" in name.food.lineage)


def apply_qualifiers(said: tuple[str, ...], clauses: list[Clause], found: list[Qualifier]) -> None:
    """A qualifier acts on the foods after it in its clause, or else on the nearest one.

    `said` are the line's keys with the qualifiers blanked out.
    """
    for start, end, families in found:
        at = next(at for at, clause in enumerate(clauses) if end <= clause.end)
        clause = clauses[at]
        if clause.aside:
            continue
        if not clause.names:
            _qualify_neighbour(said, clauses, at, families)
            continue
        later = [name for name in clause.names if name.end > start]
        if later and not _reaches(said[end : later[0].start]):
            continue
        named = _own_product(later, families) if later else clause.names[-1:]
        head = named[-1].food
        for name in clause.names:
            # Before the qualifier, only a count, make or flavour of the same thing: "4 rashers vegan bacon".
            is_same = name.food.name in head.lineage or yields(name.food, head) or is_doubtful(name.food)
            is_flavour = not _FLAVOURED.isdisjoint(said[name.end : name.end + 1])
            if name in named or is_flavour or (is_same and name.start < start):
                name.take_out(families)
        if at + 1 < len(clauses) and _ends_the_product(clauses[at + 1]):
            clauses[at + 1].names[-1].take_out(families)


def _reaches(between: tuple[str, ...]) -> bool:
    """Not so in "my vegetarian sister loves bacon"."""
    lexicon = load_lexicon()
    listing = (lexicon.descriptors, lexicon.measures, lexicon.brands, _KINDS_OF, {""})
    others = [word for word in between if not any(word in words for words in listing)]
    return len(others) < 2 and not any(word in lexicon.plain for word in others)


def _own_product(names: list[Name], families: frozenset[str]) -> list[Name]:
    """One product's names: all of "vegan chicken noodle soup", but only the mayo of "vegan mayo bacon"."""
    own, has_served = names[:1], False
    for before, name in pairwise(names[:_LONGEST_PRODUCT]):
        contents = load_lexicon().contents(before.food)
        is_brand = "meat substitute" in before.food.lineage
        has_served |= not (is_brand or families.isdisjoint(contents.has | contents.may))
        could_follow = name.end - name.start == 1 and before.food.group != "condiment"
        is_form = could_follow and bool(name.food.yields_to) and "cured meat" not in name.food.lineage
        is_same = is_flesh(before.food) and before.end == name.start
        if has_served and is_flesh(name.food) and not (is_form or is_same):
            break
        own.append(name)
    return own


def _ends_the_product(clause: Clause) -> bool:
    """One product runs on in "vegan red onion and rosemary sausages", but not in "vegan butter and bacon"."""
    if clause.opener != "and" or len(clause.names) < 2 or clause.names[0].start != clause.start:
        return False
    *flavours, head = clause.names
    return bool(head.food.yields_to) and not any(is_flesh(name.food) for name in flavours)


def _qualify_neighbour(
    word_keys: tuple[str, ...], clauses: list[Clause], at: int, families: frozenset[str]
) -> None:
    """Clear "sausages (vegan)". Make a choice of "sausages (vegan if you like)" or "vegan or pork mince"."""
    clause = clauses[at]
    before = next((other for other in reversed(clauses[:at]) if other.names), None)
    after = next((other for other in clauses[at + 1 :] if other.names), None)
    if after and after.opener in _EITHER and (before is None or after is clauses[at + 1]):
        is_general = before is not None and before.names[-1].food.yields_to
        _offer(clause, before.names.pop() if before and is_general else after.names[-1], families)
    elif before is None:
        # "Vegan, gluten-free sausages" are vegan, but "veggie and beef meatballs" are not.
        if (
            after
            and after.opener != ";"
            and not (after.opener in {*JOINING, ","} and after.names[0].start == after.start)
        ):
            for name in _own_product(after.names, families):
                name.take_out(families)
    else:
        remark = set(word_keys[before.names[-1].end : after.start if after else None]) - {""}
        remark -= {"for"} if "suitable" in remark else set()
        is_meat = rules_out_flesh(families) and any(is_flesh(name.food) for name in before.names)
        if is_meat and (
            not remark.isdisjoint(_DENIALS) or (clause.opener == ";" and not clause.bracketed and at > 2)
        ):
            return
        if is_meat and after and clauses[at + 1].opener in (":", "use"):
            after.choice = at + 1  # "Bacon (vegetarians: halloumi)"
        elif clause.opener in ("for", "if") and before.opener in ("(", ",", ";") and not is_meat:
            before.choice = before.choice or at + 1  # "Bacon (halloumi for vegetarians)"
        elif remark.isdisjoint(_CONDITIONS | LEAVING_OUT | JOINING) and (not is_meat or _is_a_label(remark)):
            for name in before.names:
                name.take_out(families)
        elif _offers_its_own_kind(clause, remark, after):
            _offer(clause, before.names[-1], families)
            clause.choice = at + 1


def _is_a_label(remark: set[str]) -> bool:
    """Meat is cleared by "(we used vegan ones)", but not by any remark that has the word in it."""
    lexicon = load_lexicon()
    return all(
        word in lexicon.descriptors or word in lexicon.measures or word in lexicon.brands
        for word in remark - _OF_A_LABEL
    )


def _offers_its_own_kind(clause: Clause, remark: set[str], after: Clause | None) -> bool:
    """As "or a vegan one" does, unlike "omit for vegans" and "vegans can use tofu"."""
    if after and after.opener in ALTERNATIVE - {"or"}:
        return False
    is_about_people = clause.opener in ("for", "if", *JOINING) or not remark.isdisjoint(LEAVING_OUT)
    return not remark.isdisjoint(ALTERNATIVE) or not is_about_people


def _offer(clause: Clause, name: Name, families: frozenset[str]) -> None:
    clause.names = [replace(name)]
    clause.names[0].take_out(families)

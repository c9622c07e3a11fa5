"""Words that change what a food is made of: "vegan", "gluten-free", "chicken-style"."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from recipe_search.food.clauses import ALTERNATIVE, NEGATION, Clause
from recipe_search.food.diets import flesh, is_flesh, named_for_filling, qualifiers
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import Name
from recipe_search.food.words import key_set

_LIKENESS = key_set("style shaped")
_STAND_IN = key_set("substitute alternative replacement replacer")
_OF_THE_ANIMAL = key_set("fed diet feed raised")
_CONDITIONS = key_set("or / if for can could may also too optional omit skip leave unless alternatively swap")
_LONGEST = 3

Qualifier = tuple[int, int, frozenset[str]]
"""Where it starts and ends among the words, and the families that it takes out."""


def find_qualifiers(words: list[str], word_keys: tuple[str, ...], names: list[Name]) -> list[Qualifier]:
    """The line's qualifiers. A name that only serves as one ("anchovy-free") is taken out of `names`."""
    if _signs().isdisjoint(word_keys):
        return []
    inside = {place: name for name in names for place in range(name.start, name.end)}
    found: list[Qualifier] = []
    for start in range(len(word_keys)):
        end = next((e for e in range(start + _LONGEST, start, -1) if word_keys[start:e] in qualifiers()), 0)
        if not end or (found and start < found[-1][1]):
            continue
        end, name = min(end, len(word_keys)), inside.get(start)
        denied = (
            word_keys[max(start - 1, 0)] in NEGATION - {word_keys[start]}
            or word_keys[max(start - 2, 0) : start] == ("suitable", "for")
            and "not" in word_keys
        )
        is_the_name = name and name.start <= start and name.end > end and is_flesh(name.food)  # "mock crab"
        if not (
            denied
            or is_the_name
            or words[start].lower() == "veggies"
            or _OF_THE_ANIMAL.intersection(word_keys[end : end + 1])
        ):
            found.append((start, end, qualifiers()[word_keys[start:end]]))

    covered = {place for start, end, _ in found for place in range(start, end)}
    kept = []
    for name in names:
        after = word_keys[name.end : name.end + 2]
        if after[:1] == ("free",) and after != ("free", "range") and name.end not in covered:
            found.append((name.start, name.end + 1, frozenset({name.food.name})))
        elif (
            name.start in covered
            and name.end - 1 in covered
            and len(names) > 1
            and name.food.lineage & {"meat", "seafood", "vegetable"}
        ):
            continue
        else:
            kept.append(name)
    names[:] = kept
    return sorted(found)


@cache
def _signs() -> frozenset[str]:
    """A word of each qualifier, so that most lines need no closer look."""
    return frozenset(words[0] for words in qualifiers()) | {"free"}


def apply_qualifiers(word_keys: tuple[str, ...], clauses: list[Clause], found: list[Qualifier]) -> None:
    """A qualifier acts on the foods after it in its clause, or else on the nearest one."""
    clause_at = {place: at for at, c in enumerate(clauses) for place in range(c.start - 1, c.end)}
    for start, end, families in found[:50]:
        at = clause_at[end - 1]
        clause = clauses[at]
        if clause.aside:
            continue
        if clause.names:
            for name in [name for name in clause.names if name.end > start] or clause.names[-1:]:
                name.take_out(families)
            _carry_over_and(clauses[at + 1 : at + 2], families)
        else:
            _qualify_neighbour(word_keys, clauses, at, families)


def _carry_over_and(following: list[Clause], families: frozenset[str]) -> None:
    """ "Vegan red onion and rosemary sausages" is one product, unlike "vegan butter and bacon"."""
    for clause in following:
        if (
            clause.opener == "and"
            and len(clause.names) > 1
            and not any(is_flesh(n.food) for n in clause.names[:-1])
        ):
            head = clause.names[-1]
            if head.food.yields_to and clause.names[0].start == clause.start:
                head.take_out(families)


def _qualify_neighbour(
    word_keys: tuple[str, ...], clauses: list[Clause], at: int, families: frozenset[str]
) -> None:
    """ "Sausages (vegan)" are vegan; "sausages (vegan if you like)" and "vegan or pork sausages" are a choice."""
    clause = clauses[at]
    before = next((other for other in reversed(clauses[:at]) if other.names), None)
    after = next((other for other in clauses[at + 1 :] if other.names), None)
    if after and (before is None or (after.opener in ("or", "/") and after is clauses[at + 1])):
        if after.opener in ("or", "/"):
            head = before.names[-1] if before and before.names[-1].food.yields_to else after.names[-1]
            _offer(clause, head, families)
            if before and head in before.names:
                before.names.remove(head)
        else:
            for name in after.names:
                name.take_out(families)
    elif before:
        remark = set(word_keys[before.names[-1].end : after.start if after else None])
        conditions = remark & _CONDITIONS - ({"for"} if "suitable" in remark else set())
        if not conditions and remark.isdisjoint(("and", "with", "plu")):
            for name in before.names:
                name.take_out(families)
        elif not remark.isdisjoint(ALTERNATIVE) or (
            clause.opener not in ("for", "if", "and", "with", "plu")
            and remark.isdisjoint(("omit", "skip", "leave"))
        ):
            if after is None or after.opener not in ALTERNATIVE - {"or"}:
                _offer(clause, before.names[-1], families)
                clause.choice = at + 1


def _offer(clause: Clause, name: Name, families: frozenset[str]) -> None:
    clause.names = [replace(name)]
    clause.names[0].take_out(families)


def read_likenesses(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Clear "chicken-style pieces" and "bacon alternative", but not "chorizo-style sausage"."""
    if _LIKENESS.isdisjoint(word_keys) and _STAND_IN.isdisjoint(word_keys):
        return
    for clause in clauses:
        for at, name in enumerate(clause.names):
            word, rest = "".join(word_keys[name.end : name.end + 1]), word_keys[name.end + 1 : name.end + 2]
            if not is_flesh(name.food):
                continue
            if word in _STAND_IN and rest in ((), (",",), ("(",), (")",)) and "crab" not in name.food.lineage:
                name.take_out(flesh())
            elif word in _LIKENESS and name.food.lineage.isdisjoint(("cured meat", "sausage")):
                for other in clause.names[at:]:
                    if (
                        other is name
                        or not is_flesh(other.food)
                        or (
                            other.food.yields_to
                            and word_keys[name.start] in ("chicken", "beef", "fish", "duck")
                        )
                    ):
                        other.take_out(flesh())


def read_fillings(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """A product hides nothing once its filling is named ("ricotta ravioli") or all its parts are listed."""
    lexicon = load_lexicon()
    for at, clause in enumerate(clauses):
        for filling, name in pairwise(clause.names):
            if name.food.may and not is_flesh(name.food) and filling.end == name.start:
                says_so = filling.food.name == "vegetable" or not name.food.lineage.isdisjoint(
                    named_for_filling()
                )
                if (
                    says_so
                    and not filling.food.vague
                    and lexicon.contents(filling.food).may.isdisjoint(flesh())
                ):
                    name.take_out(flesh())
        if len(clauses) > at + 4 and clause.names and clauses[at + 1].opener == "(":
            _read_parts(clause.names[-1], clauses[at + 1 : at + 40])


def _read_parts(product: Name, following: list[Clause]) -> None:
    end = next((at for at, clause in enumerate(following) if not clause.bracketed), len(following))
    parts = [clause for clause in following[:end] if clause.names]
    listed = all(clause.opener in ("(", ",", ")", "and") for clause in following[:end])
    if listed and len(parts) > 2 and not is_flesh(product.food):
        product.take_out(flesh())

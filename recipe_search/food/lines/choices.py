"""What a line leaves to the cook: "X or Y", and "optional"."""

import re
from collections.abc import Sequence
from itertools import takewhile

from recipe_search.food.lines.clauses import ALTERNATIVE, Clause
from recipe_search.text.markers import OPTIONAL, all_optional
from recipe_search.text.words import TOKEN, key_set, keys

_FOOTNOTE = re.compile(
    rf"\* ?[(=]? ?(?:(?:this|these|the \w+) (?:is|are) )?(?:{OPTIONAL})"
    r"(?:(?: for| if| to|,| [-–—]) .{1,80})?\W{0,3}",
    re.IGNORECASE,
)
_STARRED = re.compile(r"[^*]*[^\W\d]\)?\*(?!\w)[^*]*")
_STILL_THE_FOOD = key_set(
    "or to for as a an the garnish garnishing serve serving top topping finish decorate and but this these "
    "is are it it's totally entirely very completely can be may you just only vegetarians vegans simply on "
    "all both"
)
_MOST_SLASHES = 2
_OFFERED = key_set("too also instead work works fine")
_SWAPS = ALTERNATIVE | {"replace"}


def link_choices(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Give one number to the clauses of each "X, Y or Z" and "X (use Y for a vegan version)"."""
    if _SWAPS.isdisjoint(word_keys) and _OFFERED.isdisjoint(word_keys) and not any(c.choice for c in clauses):
        return
    if word_keys.count("/") > _MOST_SLASHES:
        return  # "Carrot / yoghurt / bone marrow / cress" is a list.
    chain: list[Clause] = []
    pending = False
    for number, clause in enumerate(clauses, start=1):
        pending |= (clause.opener in _SWAPS and not clause.aside) or bool(clause.choice)
        if all("equipment" in name.food.lineage or name.food.name == "mix" for name in clause.names):
            # "Fresh or frozen" offers no other food, but "or, for vegans, tofu" is about to.
            pending &= clause.opener not in ("or", "/") or clause.end == clause.start or clause.bracketed
            continue
        remark = word_keys[clause.names[-1].end : clause.end + 1]
        if chain and (pending or (clause.opener in (",", "(", ";") and not _OFFERED.isdisjoint(remark))):
            choice = chain[-1].choice or number
            chain = _of_its_sort(chain, clause)
            for member in (*chain, clause):
                member.choice = choice
            chain = [clause]
        elif clause.opener == "," and chain and not chain[-1].choice:
            chain.append(clause)
        else:
            chain = [clause]
        pending = False


def _of_its_sort(chain: list[Clause], last: Clause) -> list[Clause]:
    """The end of a comma list that the "or" reaches: in "bacon, rice, peas or beans", not the bacon."""
    is_protein = last.names[-1].food.group == "protein"
    earlier = takewhile(lambda c: (c.names[-1].food.group == "protein") == is_protein, reversed(chain[:-1]))
    return [*earlier, chain[-1]]


def is_starred(text: str) -> bool:
    """Whether the line points to a footnote, as "bacon*" does and "*bacon*" does not."""
    return "*" in text and _STARRED.fullmatch(text.removeprefix("* ")) is not None


def optional_footnote(texts: Sequence[str]) -> str | None:
    """The line, such as "*optional", which says that the starred lines may be left out."""
    if not any(map(is_starred, texts)):
        return None
    return next((text for text in texts if _FOOTNOTE.fullmatch(text)), None)


def optional_clauses(text: str, word_keys: tuple[str, ...], clauses: list[Clause]) -> set[int]:
    """The clauses that may be left out: in "pork, plus bacon if you like", only the bacon's."""
    optional: set[int] = set()
    if not (markers := all_optional(text, word_keys)):
        return optional
    for found in markers:
        word = len(TOKEN.findall(text[: found.start()]))
        filled = [at for at, clause in enumerate(clauses) if clause.names]
        earlier = [at for at in filled if clauses[at].names[0].start < word]
        later = [at for at in filled if at not in earlier]
        if not earlier:
            optional.update(later[:1], takewhile(lambda at: clauses[at].opener != ";", later[1:]))
        elif later and _leads(word_keys, word, clauses[later[0]]):
            optional.add(later[0])
        elif _is_about_the_food(text[: found.start()], word, clauses[earlier[-1]]):
            optional.update(_own_food(clauses, earlier))
    return optional | {
        at
        for at, c in enumerate(clauses)
        if c.choice and any(clauses[o].choice == c.choice for o in optional)
    }


def _leads(word_keys: tuple[str, ...], word: int, clause: Clause) -> bool:
    """As in "rice, optionally bacon" and "rice; optional: bacon"."""
    return clause.start <= word or word_keys[word + 1 : clause.start] == (":",)


def _is_about_the_food(before: str, word: int, last: Clause) -> bool:
    """In "prawns, tails left on if you like", only the preparation is optional."""
    remark = keys(re.split(r"[(;]| [-–—] |(?<!and)(?<!more),", before)[-1])
    return word - len(remark) < last.names[-1].end or _STILL_THE_FOOD.issuperset(remark)


def _own_food(clauses: list[Clause], earlier: list[int]) -> list[int]:
    """The last food before the marker, with its bracket and with what "and" joins to it in a short line."""
    last = clauses[earlier[-1]]
    if last.choice and last.bracketed:
        return []
    outer = max((at for at in earlier if not clauses[at].bracketed), default=earlier[0])
    is_closed = last.bracketed and any(c.opener == ")" for c in clauses[earlier[-1] + 1 : earlier[-1] + 2])
    if is_closed:
        return [at for at in earlier if at >= outer]
    return earlier if len(earlier) == 2 and last.opener == "and" else earlier[-1:]

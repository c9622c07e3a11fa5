"""What a line leaves to the cook: "X or Y", and "optional"."""

import re
from collections.abc import Sequence

from recipe_search.food.lines.clauses import ALTERNATIVE, Clause
from recipe_search.text.markers import OPTIONAL, says_optional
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
_OFFERED = key_set("too also instead work works fine")
_SWAPS = ALTERNATIVE | {"replace"}


def link_choices(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Give one number to the clauses of each "X, Y or Z" and "X (use Y for a vegan version)"."""
    if _SWAPS.isdisjoint(word_keys) and _OFFERED.isdisjoint(word_keys) and not any(c.choice for c in clauses):
        return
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
            for member in (*chain, clause):
                member.choice = choice
            chain = [clause]
        elif clause.opener == "," and chain and not chain[-1].choice:
            chain.append(clause)
        else:
            chain = [clause]
        pending = False


def is_starred(text: str) -> bool:
    """Whether the line points to a footnote, as "bacon*" does and "*bacon*" does not."""
    return "*" in text and _STARRED.fullmatch(text.removeprefix("* ")) is not None


def optional_footnote(texts: Sequence[str]) -> str | None:
    """The line, such as "*optional", which says that the starred lines may be left out."""
    if not any(map(is_starred, texts)):
        return None
    return next((text for text in texts if _FOOTNOTE.fullmatch(text)), None)


def optional_from(text: str, word_keys: tuple[str, ...], clauses: list[Clause]) -> int:
    """The first clause that is optional: in "pork, plus bacon if you like", only the bacon is."""
    if not (found := says_optional(text, word_keys)):
        return len(clauses)
    before = text[: found.start()]
    word = len(TOKEN.findall(before))
    filled = [at for at, clause in enumerate(clauses) if clause.names and clause.names[0].start < word]
    if not filled:
        return 0
    last = clauses[filled[-1]]
    remark = keys(re.split(r"[(;]| [-–—] |(?<!and)(?<!more),", before)[-1])
    if word - len(remark) >= last.names[-1].end and not _STILL_THE_FOOD.issuperset(remark):
        return len(clauses)  # "Prawns, tails left on if you like": only the preparation is optional.
    if not last.choice:
        return 0 if last.opener in (",", "and") else filled[-1]
    return len(clauses) if last.bracketed else next(at for at in filled if clauses[at].choice == last.choice)

"""What a line leaves to the cook: "X or Y", and "optional"."""

import re

from recipe_search.food.clauses import ALTERNATIVE, EXAMPLE, Clause
from recipe_search.food.diets import is_flesh
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.names import Name, yields
from recipe_search.food.words import TOKEN, key_set, keys

_OPTIONAL_WORDS = key_set("optional optionally opt if omit omitted skip leave left eaters carnivores non")
_OPTIONAL = re.compile(
    r"\b(?<!not )(?<!n't )(?<!n’t )(optional(ly)?|opt\b|omit|skip|(leave|left) (it |them |this )?out"
    r"|if (you.?(d|re)? |you are )?(like|wish|want|fancy|prefer|desire|feel|eat|not veg|have (some|any|it|them)\b|available)"
    r"|if using(?! \w)|for (the |any )?(meat[- ]?eaters|carnivores|non[- ]?veg))",
    re.IGNORECASE,
)
_STILL_THE_FOOD = key_set(
    "to for as a an the garnish garnishing serve serving top topping finish decorate and but this these is are "
    "it it's totally entirely very completely can be may you just only vegetarians vegans simply on sprinkle"
)
_OFFERED = key_set("too also instead work works fine")
_LOOKAHEAD = 12


def share_heads(words: list[str], word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Complete "oyster or shiitake mushrooms" and "stock (vegetable)" with the word that they share."""
    filled = [at for at, clause in enumerate(clauses) if clause.names]
    if len(filled) < 2:
        return
    for at in filled:
        name = clauses[at].names[-1]
        joins = next((other for other in clauses[at + 1 : at + _LOOKAHEAD] if other.opener != ","), None)
        if joins and joins.names and name.end == clauses[at].end and joins.end - joins.start > 1:
            # "Beef and cherry tomatoes" is likelier to have beef in it than "beef or cherry tomatoes".
            listed = joins.opener == "and" and name.food.lineage.isdisjoint(("red meat", "poultry"))
            if joins.opener in ("or", "/") or listed:
                name.food = _completed(words, word_keys, name, joins.names[-1]) or name.food
    _refine(words, word_keys, clauses[filled[0]], clauses[filled[0] + 1 :], alone=len(filled) == 2)


def _refine(
    words: list[str], word_keys: tuple[str, ...], first: Clause, later: list[Clause], alone: bool
) -> None:
    """The kinds that follow a general name stand in its place: "beans, such as kidney", "mince (Quorn)"."""
    head, refined, explains = first.names[-1], False, False
    offers = any(clause.opener in ("or", "/") for clause in later)
    for clause in later:
        explains |= clause.opener in EXAMPLE
        if not clause.names:
            continue
        name = clause.names[0]
        is_kind = clause.bracketed or explains or (clause.opener in (",", "or") and offers and refined)
        food = _completed(words, word_keys, name, head) if len(clause.names) == 1 else None
        if food and head.food.lineage & food.lineage:
            if is_kind or (clause.opener == "," and (offers or (alone and not is_flesh(name.food)))):
                name.food = food
                refined |= clause.opener not in ALTERNATIVE and (
                    head.food.name in food.lineage or bool(head.food.yields_to)
                )
        elif (is_kind or offers) and clause.opener in {"(", ",", *EXAMPLE} and yields(head.food, name.food):
            refined |= (
                "meat substitute" in name.food.lineage
                or (is_kind and "soy" in name.food.lineage)
                or (offers and is_flesh(name.food))
            )
    if refined:
        first.names.remove(head)


def _completed(words: list[str], word_keys: tuple[str, ...], name: Name, head: Name) -> Food | None:
    last = words[name.end - 1]
    if last.endswith("s") and len(last) > 4 and last[-2] not in "'’":
        return None
    own, shared = word_keys[name.start : name.end], word_keys[head.start : head.end]
    by_keys = load_lexicon().by_keys
    return next(filter(None, (by_keys.get(own + shared[cut:]) for cut in range(len(shared)))), None)


def link_choices(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Give one number to the clauses of each "X, Y or Z" and "X (use Y for a vegan version)"."""
    chain: list[Clause] = []
    pending = False
    for number, clause in enumerate(clauses, start=1):
        pending |= clause.opener in ALTERNATIVE or bool(clause.choice)
        if all("equipment" in name.food.lineage for name in clause.names):
            # "Fresh or frozen" offers no other food, but "or, for vegans, tofu" is about to.
            pending &= not (
                clause.opener in ("or", "/") and clause.end > clause.start and not clause.bracketed
            )
            continue
        offered = clause.opener in (",", "(", ";") and not _OFFERED.isdisjoint(
            word_keys[clause.names[-1].end : clause.end + 1]
        )
        if chain and (pending or offered):
            choice = chain[-1].choice or number
            for member in (*chain, clause):
                member.choice = choice
            chain = [clause]
        elif clause.opener == "," and chain and not chain[-1].choice:
            chain.append(clause)
        else:
            chain = [clause]
        pending = False


def says_optional(text: str, word_keys: tuple[str, ...]) -> re.Match[str] | None:
    """Where the text says that something may be left out."""
    return None if _OPTIONAL_WORDS.isdisjoint(word_keys) else _OPTIONAL.search(text)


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
    remark = keys(re.split(r"[,(;]| [-–—] ", before)[-1])
    if word - len(remark) >= last.names[-1].end and not _STILL_THE_FOOD.issuperset(remark):
        return len(clauses)  # "Prawns, tails left on if you like": only the preparation is optional.
    if last.choice:
        return (
            len(clauses) if last.bracketed else next(at for at in filled if clauses[at].choice == last.choice)
        )
    return 0 if last.opener in (",", "and") else filled[-1]

"""Names that other words narrow: "stock (vegetable)", "ricotta ravioli"."""

from itertools import pairwise, takewhile

from recipe_search.food.diets import flesh, food_list, is_doubtful, is_flesh
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.clauses import ALTERNATIVE, EXAMPLE, Clause
from recipe_search.food.names import Name, yields
from recipe_search.text.words import key_set

_WITH_SOY_SAUCE = key_set("honey ginger sesame garlic chilli chili lime maple")
_LOOKAHEAD = 40
_FEWEST_PARTS = 3


def narrow(words: list[str], word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Let the foods of a line say more about one another."""
    filled = [at for at, clause in enumerate(clauses) if clause.names]
    if "soy" in word_keys:
        _read_glazes(word_keys, [name for clause in clauses for name in clause.names])
    if len(filled) > 1:
        for at in filled[:-1]:
            _share_head(words, word_keys, clauses[at], clauses[at + 1 : at + _LOOKAHEAD])
        _read_examples(words, word_keys, clauses[filled[0]], clauses[filled[0] + 1 :], len(filled) == 2)
    for at in filled:
        if any(is_doubtful(name.food) for name in clauses[at].names):
            _settle(clauses[at], clauses[max(at - _LOOKAHEAD, 0) : at], clauses[at + 1 : at + _LOOKAHEAD])


def _read_glazes(word_keys: tuple[str, ...], names: list[Name]) -> None:
    """Soy chicken is a substitute, but honey and soy chicken is chicken."""
    for flavour, name in pairwise(names):
        follows = word_keys[flavour.end : name.start + 1] in (("soy",), ("and", "soy"))
        meat = load_lexicon().by_keys.get(word_keys[name.end - 1 : name.end])
        if follows and meat and is_flesh(meat) and word_keys[flavour.end - 1] in _WITH_SOY_SAUCE:
            name.food = meat


def _share_head(words: list[str], word_keys: tuple[str, ...], clause: Clause, later: list[Clause]) -> None:
    """Complete the first food of "oyster or shiitake mushrooms" and of "(white kidney) beans"."""
    name = clause.names[-1]
    joins = next((other for other in later if other.opener != ","), None)
    if not (joins and joins.names and name.end == clause.end):
        return
    # "Beef and cherry tomatoes" is likelier to have beef in it than "beef or cherry tomatoes".
    listed = joins.opener == "and" and name.food.lineage.isdisjoint(("red meat", "poultry"))
    if joins.opener == ")" or (joins.end - joins.start > 1 and (listed or joins.opener in ("or", "/"))):
        name.food = _completed(words, word_keys, name, joins.names[-1]) or name.food


def _read_examples(
    words: list[str], word_keys: tuple[str, ...], first: Clause, later: list[Clause], pair: bool
) -> None:
    """The kinds that follow a general name stand in its place: "beans, such as kidney", "mince (Quorn)"."""
    head, replaced, explains = first.names[-1], False, False
    offers = any(clause.opener in ("or", "/") for clause in later)
    for clause in later:
        explains |= clause.opener in EXAMPLE
        if not clause.names:
            continue
        name = clause.names[0]
        is_example = clause.bracketed or explains or (offers and replaced and clause.opener in (",", "or"))
        is_afterthought = clause.opener == "," and (offers or (pair and not is_flesh(name.food)))
        food = _completed(words, word_keys, name, head) if len(clause.names) == 1 else None
        if head.food.vague and not pair and not offers:
            continue  # "Seasoning (salt, chicken, parsley)" lists its parts, and no kinds of seasoning.
        if food and head.food.lineage & food.lineage:
            if is_example or is_afterthought:
                name.food = food
                is_general = head.food.name in food.lineage or bool(head.food.yields_to)
                is_general |= head.end == head.start + 1 and "stock" in head.food.lineage  # "Dashi (kombu)"
                replaced |= is_general and clause.opener not in ALTERNATIVE
        elif clause.opener == "use" and word_keys[clause.start - 2] in ("i", "we"):
            replaced |= "meat substitute" in name.food.lineage and yields(head.food, name.food) and not offers
        elif (
            (is_example or offers) and clause.opener in {"(", ",", *EXAMPLE} and yields(head.food, name.food)
        ):
            is_gloss = is_example and (
                not name.food.lineage.isdisjoint(("soy", "legume"))
                or head.food.name in name.food.name.split()
            )
            replaced |= is_gloss or "meat substitute" in name.food.lineage or (offers and is_flesh(name.food))
    if replaced:
        first.names.remove(head)


def _completed(words: list[str], word_keys: tuple[str, ...], name: Name, head: Name) -> Food | None:
    last = words[name.end - 1]
    if last.endswith("s") and len(last) > 4 and last[-2] not in "'’":
        return None
    own, shared = word_keys[name.start : name.end], word_keys[head.start : head.end]
    by_keys = load_lexicon().by_keys
    return next(filter(None, (by_keys.get(own + shared[cut:]) for cut in range(len(shared)))), None)


def _settle(clause: Clause, earlier: list[Clause], later: list[Clause]) -> None:
    """A product hides nothing once the line gives its filling, its kind or all of its parts."""
    for filling, name in pairwise(clause.names):
        says_so = filling.food.name == "vegetable" or not name.food.lineage.isdisjoint(
            food_list("fillings", "families")
        )
        is_plain = not (filling.food.vague or is_doubtful(filling.food) or is_flesh(filling.food))
        if says_so and is_plain and filling.end == name.start and is_doubtful(name.food):
            name.take_out(flesh())

    product = clause.names[-1]
    if not is_doubtful(product.food):
        return
    others = (name.food for other in (*earlier, *later) for name in other.names)
    kinds = [food for food in others if product.food.name in food.lineage]
    parts = list(takewhile(lambda other: other.bracketed, later)) if not clause.bracketed else []
    is_label = all(part.opener in ("(", ",", ")", "and") for part in parts)
    if kinds and not any(is_flesh(food) or is_doubtful(food) for food in kinds):
        product.food = kinds[0]  # "Vegetable stock, made with a stock cube"
    elif is_label and sum(bool(part.names) for part in parts) >= (1 if product.food.vague else _FEWEST_PARTS):
        product.take_out(flesh())

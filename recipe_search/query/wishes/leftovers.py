"""Queries for what to make of one leftover."""

from recipe_search.food.lexicon import Food
from recipe_search.query.phrases import dish_words, listed_phrases, query_table
from recipe_search.query.sentence import Sentence
from recipe_search.query.understood import Term
from recipe_search.query.wishes.pantry import without_dishes

_NO_LEFTOVERS = frozenset(
    {"dinner", "lunch", "supper", "meal", "dish", "food", "breakfast", "dessert", "snack"}
)


def take_leftover(sentence: Sentence) -> Term | None:
    """The rice of "use up leftover rice". Several foods are a pantry, and "leftover ham soup" is a dish."""
    cues = list(sentence.find(listed_phrases("wishes", "leftovers", "said")))
    names = [n for n in sentence.names() if not (n.food.vague or n.food.staple)] if cues else []
    names = without_dishes(names, sentence)
    if (
        len({name.food for name in names}) != 1
        or sentence.key_at(names[0].end) in dish_words() - _NO_LEFTOVERS
    ):
        return None
    for start, end in cues:
        sentence.take(start, end)
    words = [sentence.take(name.start, name.end) for name in names]
    named = sentence.named()
    # The rest is the leftover's story, unless it names a dish.
    for place in sentence.content():
        if place not in named and sentence.keys[place] not in dish_words():
            sentence.take(place, place + 1, "ignored")
    return Term(words[0], names[0].food)


def usual_uses(food: Food) -> list[str]:
    """The dishes that a food is usually turned into; none for most foods."""
    usual = query_table("wishes")["leftovers"]["usual"]
    if food.name in usual:
        return usual[food.name]
    is_cut = food.group == "protein"
    return next((uses for name, uses in usual.items() if name in food.lineage and not is_cut), [])

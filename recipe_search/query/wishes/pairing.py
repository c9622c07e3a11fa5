"""Queries for what goes with a dish."""

from functools import cache

from recipe_search.food.lexicon import load_lexicon
from recipe_search.query.phrases import (
    Phrase,
    dish_words,
    listed_keys,
    listed_phrases,
    phrase_set,
    query_table,
)
from recipe_search.query.sentence import Sentence
from recipe_search.query.understood import Term
from recipe_search.text.words import key_set

_MEALS = key_set(
    "breakfast brunch lunch dinner supper dessert meal food dish snack starter appetizer side main"
    " treat sweet"
)
_ASKS_NOTHING = key_set("side dish food meal serve well best plate table serving sorted goes")
_ABOUT_PEOPLE = key_set("who someone people lover addict fan hater eater sale")
_REACH = 3
_ENDS_MAIN = key_set("that which what ; but without no")


def take_main_dish(sentence: Sentence) -> tuple[Term, ...]:
    """The salmon of "what goes with salmon" and "sides for salmon". What is left is the accompaniment."""
    cue = next(sentence.find(listed_phrases("wishes", "pairing", "said")), None) or _preposition(sentence)
    if cue is None or "beside" in sentence.undone:
        return ()
    start, end = cue
    if "side" in sentence.keys[start:end] and "with" in sentence.keys[:start] and "what" not in sentence.keys:
        # "Chicken with rice on the side" asks for both.
        return ()
    stop = next((p for p in range(end, len(sentence)) if sentence.keys[p] in _ENDS_MAIN), len(sentence))
    places = _dish_in(sentence, range(end, stop))
    if not places:
        # "Making lasagna tonight, what goes with it?"
        clause = sentence.clause(start)
        places = _dish_in(sentence, range(clause.start)) or _dish_in(
            sentence, range(clause.stop, len(sentence))
        )
        if not places and sentence.keys[start] != "with":
            places = (
                _dish_in(sentence, range(clause.start, start))
                if "what" in sentence.keys or "side" in sentence.keys[start:end]
                else []
            )
    if not places:
        return ()
    named = sentence.named()
    main = tuple(Term(sentence.words[p], named[p].food if p in named else None) for p in places)
    sentence.take(start, end)
    for place in places:
        sentence.take(place, place + 1)
    # Only another food or dish says what the accompaniment is; "tonight" and "plate" do not.
    named = sentence.named()
    free = sentence.content()
    kinds = [
        p
        for p in free
        if (p in named or sentence.keys[p] in dish_words())
        and sentence.keys[p] not in _ASKS_NOTHING | {"dinner", "supper", "lunch"}
    ]
    for place in free:
        if sentence.keys[place] in _ASKS_NOTHING:
            sentence.take(place, place + 1)
        elif not kinds or place not in sentence.clause(kinds[0]):
            sentence.take(place, place + 1, "ignored")
    return main


def usual_sides(main: tuple[Term, ...]) -> list[str]:
    """What is usually served with a dish."""
    said = tuple(key for term in main for key in key_set(term.word))
    stretches = {said[at : at + size] for at in range(len(said)) for size in (1, 2, 3)}
    families = {
        (family,)
        for term in main
        if term.food and "prepared food" not in term.food.lineage
        for family in term.food.lineage
    }
    for named in (stretches, families):
        for dishes, sides in _usual():
            if not dishes.isdisjoint(named):
                return sides
    return query_table("wishes")["pairing"]["otherwise"]


def _preposition(sentence: Sentence) -> tuple[int, int] | None:
    """The "for" of "sauce for steak", the "with" of "sides with fish", or the "sides" of "steak, sides?"."""
    sides, extras = (listed_keys("wishes", "pairing", name) for name in ("sides", "extras"))
    for place in range(len(sentence)):
        word = sentence.key_at(place)
        if word not in sides and word not in extras:
            continue
        after = place + 1 + (sentence.key_at(place + 1) in ("dish", "idea", "recipe", "option"))
        if sentence.key_at(after) == "for" and _starts_with_dish(sentence, after + 1):
            return after, after + 1
        if (
            word in sides
            and sentence.key_at(after) == "with"
            and _is_main(sentence, range(after + 1, len(sentence)))
        ):
            return after, after + 1
        if word in sides and sentence.key_at(after) != "of" and _is_main(sentence, range(place)):
            return place, after
    return None


def _starts_with_dish(sentence: Sentence, start: int) -> bool:
    """Whether a dish stands here, as in "for a big steak" and unlike in "for someone who loves steak"."""
    clause = range(start, sentence.clause(start - 1).stop)
    places = _dish_in(sentence, clause)
    before = sentence.keys[start : places[0]] if places else ()
    after = sentence.key_at(places[-1] + 1) if places else ""
    return (
        bool(places)
        and len(before) <= _REACH
        and _ABOUT_PEOPLE.isdisjoint((*before, after))
        and "with" not in before
    )


def _is_main(sentence: Sentence, places: range) -> bool:
    """Whether these words name meat, fish or a whole dish, rather than what a side is made of."""
    named = sentence.named()
    return any(
        (
            place in named
            and "bacon" not in named[place].food.lineage
            and not named[place].food.lineage.isdisjoint(("meat", "seafood"))
        )
        or (
            sentence.keys[place] in listed_keys("wishes", "dishes") | {"curri", "taco", "burger", "stew"}
            and sentence.keys[place] not in _MEALS
        )
        for place in places
        if sentence.key_at(place)
    )


def _dish_in(sentence: Sentence, places: range) -> list[int]:
    """The free words in a stretch that name a food or a dish, with those that describe them."""
    named, descriptors = sentence.named(), load_lexicon().descriptors
    usual = {word for dishes, _ in _usual() for dish in dishes for word in dish}
    foods = [
        place
        for place in places
        if (word := sentence.key_at(place))
        and word not in _MEALS
        and sentence.says_something(place)
        and (
            word in dish_words()
            or word in usual
            or (place in named and "equipment" not in named[place].food.lineage)
        )
    ]
    described = [
        p - 1
        for p in foods
        if p - 1 in places and sentence.key_at(p - 1) in descriptors and sentence.says_something(p - 1)
    ]
    return sorted({*foods, *described})


@cache
def _usual() -> list[tuple[frozenset[Phrase], list[str]]]:
    usual = query_table("wishes")["pairing"]["usual"]
    return [(phrase_set(dishes.split(",")), sides) for dishes, sides in usual.items()]

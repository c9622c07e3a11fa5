"""Reading what a cook has in the house."""

from itertools import pairwise

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.names import Name
from recipe_search.query.phrases import dish_words, listed_keys, phrases, query_table
from recipe_search.query.sentence import Sentence
from recipe_search.query.understood import Term
from recipe_search.text.words import key_set, keys

_LISTED = key_set(", and")
_CONTRASTS = key_set("but only with from or for")
_WANTING = key_set("want make making cook bake fancy craving for what which")
_HAVING = key_set("have got")
_ARTICLES = key_set("a an")
_ASKING = key_set("can could may should might shall")
_REACH = 3


def take_pantry(sentence: Sentence) -> tuple[Term, ...]:
    """The foods after "I have" and the like, or in a bare list with commas. Salt and water are left out."""
    cues = [
        cue
        for cue in sentence.find(phrases().pantry)
        if not _is_spent(sentence, cue[1]) and sentence.key_at(cue[0] - 1) not in _ASKING
    ]
    names = [n for n in sentence.names() if not (n.food.vague or "equipment" in n.food.lineage)]
    unknown = _unknown_items(sentence)
    if cues:
        names = without_dishes([name for name in names if not _is_asked_for(sentence, name, cues)], sentence)
    elif not _is_bare_list(sentence, names, unknown):
        return ()
    # "Leftover turkey soup" is a dish.
    if not names or (len(names) == 1 and sentence.says_something(names[0].end)):
        return ()
    for start, end in cues:
        sentence.take(start, end)
    items = {name.start: Term(sentence.take(name.start, name.end), name.food) for name in names}
    items |= {place: Term(sentence.take(place, place + 1)) for place in unknown}
    for place in set(sentence.content()) - sentence.named().keys():
        # The "sad" of "sad carrots" says nothing about the dish.
        if place + 1 in items or sentence.keys[place] in load_lexicon().plain:
            sentence.take(place, place + 1, "ignored")
    kept = (items[place] for place in sorted(items))
    return tuple(dict.fromkeys(item for item in kept if not (item.food and item.food.staple)))


def without_dishes(names: list[Name], sentence: Sentence) -> list[Name]:
    """The foods, if there are any, other than a dish wanted: the cake of "leftover walnuts, cake?"."""
    is_dish = {
        name: "prepared food" in name.food.lineage and name.food.group != "condiment" for name in names
    }
    return [
        name for name in names if not (is_dish[name] and sentence.keys[name.end - 1] in dish_words())
    ] or names


def covers(owned: Food, called_for: Food) -> bool:
    """Whether having one food is having another. Cheese will do for cheddar, but not for cream cheese."""
    narrow, broad = (called_for, owned) if owned.name in called_for.lineage else (owned, called_for)
    if broad.name not in narrow.lineage or (broad is not owned and broad.vague):
        return False
    between = narrow.lineage - broad.lineage - set(query_table("wishes")["pantry"]["ordinary"])
    products = listed_keys("wishes", "pantry", "products") - set(keys(broad.name))
    foods = load_lexicon().foods
    return all(products.isdisjoint(keys(name)) for name in between if broad.name in foods[name].lineage)


def _is_spent(sentence: Sentence, end: int) -> bool:
    """Whether what follows a cue has been read as something else: "I have a nut allergy"."""
    place = end + (sentence.key_at(end) in _ARTICLES)
    return place in sentence.taken and sentence.key_at(end - 1) in _HAVING


def _unknown_items(sentence: Sentence) -> list[int]:
    """Unknown words that stand alone in a list."""
    return [
        place
        for place in sentence.content()
        if sentence.keys[place] not in load_lexicon().known
        and (sentence.key_at(place - 1) in _LISTED or (place == 0 and sentence.key_at(1) == ","))
        and not sentence.says_something(place + 1)
    ]


def _is_bare_list(sentence: Sentence, names: list[Name], unknown: list[int]) -> bool:
    spans = sorted([(name.start, name.end) for name in names] + [(place, place + 1) for place in unknown])
    gaps = [sentence.keys[end:start] for (_, end), (start, _) in pairwise(spans)]
    listed = {place for start, end in spans for place in range(start, end)}
    others = {sentence.keys[place] for place in sentence.content() if place not in listed}
    only_foods = others <= load_lexicon().descriptors | load_lexicon().measures
    joined = all(_LISTED.intersection(gap) and _CONTRASTS.isdisjoint(gap) for gap in gaps)
    is_wish = "with" in sentence.keys[: spans[0][0]] and "what" not in sentence.keys if spans else False
    return only_foods and joined and not is_wish and any("," in gap for gap in gaps)


def _is_asked_for(sentence: Sentence, name: Name, cues: list[tuple[int, int]]) -> bool:
    """Whether a food is the dish wanted, as in "soup to use up leeks" or "I have leeks, want a soup"."""
    if name.start < cues[0][0] and sentence.names(cues[-1][1]):
        return True
    before = sentence.keys[max(0, name.start - _REACH) : name.start]
    follows_cue = any(name.start - _REACH < end <= name.start for _, end in cues)
    return not (_WANTING.isdisjoint(before) or "with" in before or follows_cue)

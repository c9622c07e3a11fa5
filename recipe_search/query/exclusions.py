"""Reading what a query rules out, however it is phrased."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import Name
from recipe_search.query.phrases import Sentence, phrases
from recipe_search.text.words import key_set, keys

_JOINS = key_set("or nor and / ,")
_ARTICLES = key_set("a an the any all of added kind type sort other even also")
_ENDS_CLAUSE = key_set("but so because since though what how which and")
_ALLERGY = key_set("allergy allergic intolerant intolerance sensitivity sensitive")
_WANTED = key_set("extra lots plenty loads")
_NOT_FREE_OF = key_set("range form")
_LEADS_A_DISH = key_set("no without")
_STAPLE_DISHES = frozenset({"pasta", "noodle", "bread"})
_LESS = re.compile("(.+)(?:less|free)")
_FILLERS_SKIPPED = 5


class _Item(NamedTuple):
    words: str
    end: int
    is_food: bool


@dataclass(frozen=True, slots=True)
class Exclusion:
    """Something that results must not have."""

    words: str
    families: tuple[str, ...]
    """What the lexicon calls it; empty for words outside the lexicon."""


def exclusion(words: str) -> Exclusion:
    """The exclusion of one thing, named in lower case."""
    food = load_lexicon().find(words)
    wider = map(load_lexicon().find, phrases().wider.get(words, ()))
    return Exclusion(words, tuple(f.name for f in wider if f) or ((food.name,) if food else ()))


def take_exclusions(sentence: Sentence) -> tuple[list[Exclusion], list[str]]:
    """What the sentence rules out, and the words that it only leans away from."""
    excluded = _ending_in_less(sentence)
    avoided: list[str] = []
    listed = phrases()
    idioms = {p for start, end in sentence.find(listed.harmless) for p in range(start + 1, end)}
    for start in sorted(set(range(len(sentence))) - idioms):
        firm = sentence.phrase_end(start, listed.excluding)
        soft = sentence.phrase_end(start, listed.negating)
        suffix = sentence.phrase_end(start, listed.excluded)
        end = max(firm or 0, soft or 0, suffix or 0)
        if not end or (end == suffix and sentence.key_at(end) in _NOT_FREE_OF):
            continue
        found: list[str] = []
        if end == suffix:
            found = _list_before(sentence, start)
        elif (place := _after_fillers(sentence, end, firm=end == firm)) is not None:
            if place > end and sentence.phrase_end(place - 1, listed.degrees):
                avoided.append(sentence.take(place, place + 1))
                sentence.take(start, place)
            else:
                found = _list_after(sentence, start, place)
            end = place
        if found:
            sentence.take(start, end)
        if _ALLERGY.intersection(sentence.keys[start:end]):
            found = ["dairy" if words == "milk" else words for words in found]
        excluded += found
    return [exclusion(words) for words in dict.fromkeys(excluded)], avoided


def _ending_in_less(sentence: Sentence) -> list[str]:
    """The flour of "flourless". The word itself stays in the query, as titles use it."""
    free = (word for place, word in enumerate(sentence.words) if sentence.key_at(place))
    endings = (_LESS.fullmatch(word) for word in free if (word,) not in phrases().not_exclusions)
    return [found[1] for found in endings if found and load_lexicon().find(found[1])]


def _after_fillers(sentence: Sentence, start: int, firm: bool) -> int | None:
    """Where the thing denied begins, as "milk" does in "doesn't call for any milk"."""
    for place in range(start, min(start + _FILLERS_SKIPPED + 1, len(sentence))):
        word = sentence.key_at(place)
        if word in _ENDS_CLAUSE or word == "no":
            return None
        if harmless := sentence.phrase_end(place, phrases().harmless):
            # "No baking" and "no roll" are harmless; "no baking soda" and "no rolls" are not.
            name = _name_at(sentence, place)
            if not name or name.start > place or "equipment" in name.food.lineage:
                return None
            return place if harmless < name.end or sentence.words[place].endswith("s") else None
        if sentence.says_something(place) and not sentence.phrase_end(place, phrases().degrees):
            return place
        if not word.isalpha() and not (firm and word == ":"):
            return None
    return None


def _name_at(sentence: Sentence, start: int) -> Name | None:
    """The food named here, after any descriptors: "raw onion"."""
    for name in sentence.names(start)[:1]:
        if all(sentence.key_at(place) in load_lexicon().descriptors for place in range(start, name.start)):
            return name
    return None


def _list_after(sentence: Sentence, cue: int, start: int) -> list[str]:
    """The things in "nuts, raw onion or any dairy"."""
    dish_known = any(sentence.says_something(place) for place in range(cue))
    items = [_item(sentence, start, before_dish=not dish_known and sentence.keys[cue] in _LEADS_A_DISH)]
    sure = 1
    while following := _next_item(sentence, items[-1].end, dish_known):
        item, joins = following
        items[-1:] = *_sharing_head(items[-1], item), item
        # In "allergic to nuts, brownies" the last word is the dish; after "brownies without" it is not.
        if joins != {","} or (dish_known and item.is_food) or _often_avoided(item):
            sure = len(items)
    sentence.take(start, items[sure - 1].end)
    return [item.words for item in items[:sure]]


def _often_avoided(item: _Item) -> bool:
    return keys(item.words) in phrases().often_avoided


def _sharing_head(item: _Item, following: _Item) -> list[_Item]:
    """The red peppers of "red or green peppers". A word that is a food alone stays excluded too."""
    lexicon = load_lexicon()
    words = f"{item.words} {following.words.partition(' ')[2]}"
    whole, part = lexicon.find(words), lexicon.find(item.words)
    if not whole or item.words.endswith("s") or (part and part.name in lexicon.contents(whole).has):
        return [item]
    return [*([item] if part else []), _Item(words, item.end, is_food=True)]


def _next_item(sentence: Sentence, end: int, dish_known: bool) -> tuple[_Item, set[str]] | None:
    """The list's next item and the words that join it on, unless the sentence turns to something else."""
    place = end
    while sentence.key_at(place) in _JOINS:
        place += 1
    joins = set(sentence.keys[end:place])
    while sentence.key_at(place) in _ARTICLES:
        place += 1
    listed = phrases()
    cues = (listed.excluding, listed.negating, listed.quick, listed.pantry)
    turns = sentence.key_at(place) in _WANTED or any(sentence.phrase_end(place, cue) for cue in cues)
    if turns or not sentence.says_something(place):
        return None
    item = _item(sentence, place)
    if sentence.phrase_end(item.end, listed.excluded):
        return None
    if not joins:
        # A list typed without its commas: "cake without eggs milk butter".
        listed_on = _often_avoided(item) or (item.is_food and sentence.key_at(item.end) == "or")
        return (item, joins) if dish_known and place == end and listed_on else None
    edible = item.is_food or sentence.keys[place] not in load_lexicon().known
    alone = edible and not sentence.says_something(item.end)
    before_dish = item.is_food and "and" in joins and not dish_known
    return (item, joins) if alone or before_dish or joins - {",", "and"} else None


def _item(sentence: Sentence, start: int, before_dish: bool = False) -> _Item:
    name = _name_at(sentence, start)
    if name is None:
        after = _name_at(sentence, start + 1)
        end = after.end if after and after.food.vague and after.start == start + 1 else start + 1
        return _Item(" ".join(sentence.words[start:end]), end, is_food=False)
    by_keys = load_lexicon().by_keys
    ends = [end for end in range(name.start + 1, name.end + 1) if sentence.keys[name.start : end] in by_keys]
    is_dish = "prepared food" in name.food.lineage and name.food.group not in ("condiment", "sweetener")
    is_dish |= not _STAPLE_DISHES.isdisjoint(name.food.lineage)
    is_last = not any(map(sentence.says_something, range(name.end, len(sentence))))
    if before_dish and is_dish and is_last and (inner := [end for end in ends if end < name.end]):
        # "No bean chili" asks for chili.
        return _Item(" ".join(sentence.words[name.start : inner[-1]]), inner[-1], is_food=True)
    # "Without halibut steaks" names halibut; the cut goes with it.
    words = " ".join(sentence.words[name.start : ends[-1]]) if ends else name.food.name
    return _Item(words, name.end, is_food=True)


def _list_before(sentence: Sentence, end: int) -> list[str]:
    """The things in "egg, soy and nut free"."""
    names = {name.end: name for name in sentence.names(0, end)}
    if end not in names:
        known = not sentence.says_something(end - 1) or sentence.phrase_end(end - 1, phrases().harmless)
        return [] if known else [sentence.take(end - 1, end)]

    def is_usual(name: Name) -> bool:
        return sentence.keys[name.start : name.end] in phrases().often_avoided

    chosen = [names[end]]
    listing = False
    while True:
        place = chosen[-1].start
        while sentence.key_at(place - 1) in _JOINS:
            place -= 1
        joins = set(sentence.keys[place : chosen[-1].start])
        listing |= bool(joins - {","})
        name = names.get(place)
        # In "chicken and nut free" the chicken is wanted; in "mushroom and olive free" nothing is.
        alike = name and (is_usual(name) or not (is_usual(chosen[0]) or "," in joins))
        if not (name and joins and listing and alike):
            return [sentence.take(name.start, name.end) for name in reversed(chosen)]
        chosen.append(name)

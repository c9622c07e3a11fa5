"""Diets that a query names, and the bans that a faith or a condition implies."""

import re
from functools import cache
from typing import Any

from recipe_search.food.diets import diets_by_keys, flesh
from recipe_search.query.phrases import Phrase, cues, dish_words, phrase_set, query_table
from recipe_search.query.sentence import Sentence
from recipe_search.text.markers import DENYING
from recipe_search.text.words import key_set

_ALSO_VEGETABLES = key_set("veggie veg")
_BEFORE_VEGETABLES = key_set(
    "with and of no without mixed roasted roast root green grilled hidden extra more for"
)
_ONCE = re.compile(r"\b(former|lapsed|(gave up|given up|quit|stopped|done) being|used to be)( an?)?$")
_ENDED = re.compile(r"((phase|days|years|diet) )?(is|are|has|have) (finally )?(over|ended)( ?$| [,;]| so )")
_TIMES = key_set("phase days years diet fast january passover ramadan navratri shravan sawan pregnancy")
_IS_NOT = (["isnt"], ["arent"], ["is", "not"], ["are", "not"])
_AGAIN = key_set("again back still until when once after before but")


def take_diets(sentence: Sentence) -> list[str]:
    """Diets asked for by name. Those of the form "X-free" are left to be read with their lists."""
    diets = []
    for start, end in sentence.find(_diet_names()):
        words = sentence.keys[start:end]
        if (words[-1] == "free" and words[0] not in ("meat", "lactose")) or _is_in_food_name(
            sentence, start, end
        ):
            continue
        if _is_given_up(sentence, start, end):
            sentence.take(start, end, "ignored")
            continue
        if _is_denied(sentence, start):
            sentence.take(start - 1, end, "ignored")
            continue
        if words[0] in _ALSO_VEGETABLES:
            beside = (n for n in sentence.names() if n.end <= start or sentence.key_at(n.start - 1) == "with")
            meaty = any(
                not name.food.lineage.isdisjoint(flesh())
                and sentence.key_at(name.start - 1) not in ("no", "without")
                for name in beside
            )
            listed = sentence.key_at(end) in (",", "and", "for", "to") or sentence.words[start].endswith("s")
            if (meaty or listed or sentence.key_at(start - 1) in _BEFORE_VEGETABLES) and sentence.key_at(
                start - 1
            ) not in ("is", "im", "are", "am", "gone", "went", "going", "turned"):
                continue
        if _ends_a_list(sentence, start, end):
            continue
        diets.append(diets_by_keys()[words].name)
        sentence.take(start, end)
    return diets


def take_implied(sentence: Sentence) -> tuple[list[str], list[str]]:
    """The diets and the foods that words such as "Passover" and "teetotal" rule out."""
    diets, foods = [], []
    for said, entry in _implied():
        for start, end in sentence.find(said):
            if _is_given_up(sentence, start, end):
                sentence.take(start, end, "ignored")
                continue
            if _is_denied(sentence, start) or (
                sentence.keys[end - 1] == "drink" and entry.get("alone") and end in sentence.named()
            ):
                continue
            diets += entry.get("diets", ())
            foods += entry.get("exclude", ())
            if entry.get("keep"):
                sentence.mark(range(start, end), "constraint")
                if cues("negative", "allergy", "harm", "refusal").isdisjoint(sentence.keys[end:]):
                    sentence.wanted.add(end)
            else:
                sentence.take(start, end)
    return diets, foods


def _ends_a_list(sentence: Sentence, start: int, end: int) -> bool:
    """Whether its last word also covers a food before it, as in "egg and lactose intolerant"."""
    before = start - 1 - (sentence.key_at(start - 1) in (",", "and", "or", "/"))
    is_shared = sentence.keys[end - 1] == "free" or sentence.keys[end - 1] in cues("allergy")
    return is_shared and before in sentence.named() and sentence.keys[before] not in dish_words()


def _is_given_up(sentence: Sentence, start: int, end: int) -> bool:
    """As in "lapsed vegetarian" and "dry January is over". A negative word anywhere may undo that."""
    before, after = (" ".join(part) for part in (sentence.words[:start], sentence.words[end:]))
    # In "the vegans are over" they have only come to visit.
    is_a_time = sentence.keys[end - 1] in _TIMES or sentence.key_at(end) in _TIMES
    is_said = _ONCE.search(before) or (is_a_time and _ENDED.match(after))
    return bool(is_said) and _AGAIN.isdisjoint(sentence.keys) and cues("negative").isdisjoint(sentence.keys)


def _is_denied(sentence: Sentence, start: int) -> bool:
    """As in "not vegan", "no longer vegetarian" and "we don't keep kosher"."""
    if sentence.keys[max(start - 2, 0) : start] in (("no", "longer"), ("done", "with")):
        return True
    if sentence.key_at(start - 1) == "no" and sentence.words[start].endswith("ans"):
        return True  # "No vegetarians are coming."
    said = sentence.words[:start]
    if any(said[-len(verb) :] == verb and start - len(verb) - 1 in sentence.named() for verb in _IS_NOT):
        return False  # "Gelatin isn't halal" comes from someone who keeps it.
    before = sentence.key_at(start - 1 - (sentence.key_at(start - 1) in ("a", "keep", "actually", "have")))
    return before == "non" or bool(re.fullmatch(DENYING, before))


def _is_in_food_name(sentence: Sentence, start: int, end: int) -> bool:
    """Whether it is the "kosher" of "kosher salt"."""
    return sentence.keys[start] == "kosher" and sentence.key_at(end) in ("salt", "dill", "pickle")


@cache
def _diet_names() -> frozenset[Phrase]:
    return frozenset(diets_by_keys())


@cache
def _implied() -> list[tuple[frozenset[Phrase], dict[str, Any]]]:
    return [(phrase_set(entry["said"]), entry) for entry in query_table("bans")["implied"]]

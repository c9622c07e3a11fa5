"""Queries for one thing or another: "chicken or fish tacos"."""

from recipe_search.food.lexicon import load_lexicon
from recipe_search.query.phrases import dish_words, listed_keys
from recipe_search.query.sentence import Sentence
from recipe_search.text.words import key_set

_EITHER = key_set("or / vs versus")
_PASSED = key_set("a an some maybe else perhaps even the possibly ,")
_OF_CHOOSING = key_set("decide choose torn pick either deciding choosing between")
_MOST = 4

Unit = list[int]
"""The places of one food's name, or of one other word."""


def take_alternatives(sentence: Sentence) -> list[list[int]]:
    """For each alternative, if there are any, the places of its words and of those that all share."""
    choosing = not _OF_CHOOSING.isdisjoint(sentence.keys)
    joins = _EITHER | {"and"} if "between" in sentence.keys else _EITHER
    places = [place for place in range(len(sentence)) if sentence.key_at(place) in joins]
    if not places:
        return []
    for place in range(len(sentence)) if choosing else ():
        if sentence.key_at(place) in _OF_CHOOSING:
            sentence.take(place, place + 1)
    units = _units(sentence)
    runs = [_run(sentence, units, places[0], -1), *(_run(sentence, units, place, 1) for place in places)]
    while runs[0] and sentence.key_at(comma := runs[0][0][0] - 1) == "," and len(runs[0]) == 1:
        earlier = _run(sentence, units, comma, -1)
        if len(earlier) != 1 or _is_dish(sentence, earlier[0]) != _is_dish(sentence, runs[0][0]):
            break
        runs.insert(0, earlier)
    runs = [run for run in runs if run][:_MOST]
    if len(runs) < 2 or not all(any(_is_edible(sentence, unit) for unit in run) for run in runs):
        return []
    sentence.mark(places, "constraint")
    listed = {place for run in runs for unit in run for place in unit}
    shared = [place for place in sentence.content() if place not in listed]
    return [sorted({*shared, *(p for unit in run for p in unit)}) for run in _completed(sentence, runs)]


def _completed(sentence: Sentence, runs: list[list[Unit]]) -> list[list[Unit]]:
    """Each alternative with what it borrows, such as the apple of "apple pie or crumble"."""
    first, last = runs[0], runs[-1]
    tail = next((last[at:] for at in range(1, len(last)) if _is_dish(sentence, last[at])), last[len(first) :])
    completed = []
    for run in runs:
        if run is not last and not any(_is_dish(sentence, unit) for unit in run):
            run = run + tail
        elif run is not first and len(run) == 1 and len(first) > 1:
            is_form = sentence.keys[run[0][-1]] in listed_keys("wishes", "forms")
            lends = _is_dish(sentence, first[-1]) if is_form else not _is_dish(sentence, run[0])
            if lends or first[0][0] not in sentence.named():
                run = first[:-1] + run
        completed.append(run)
    return completed


def _units(sentence: Sentence) -> dict[int, Unit]:
    """Each word's unit. A dish is apart from its flavour even where the lexicon has both as one name."""
    named = sentence.named()
    units = {}
    for place in sentence.content():
        name = named.get(place)
        whole = list(range(name.start, name.end)) if name else [place]
        if len(whole) > 1 and sentence.keys[whole[-1]] in dish_words():
            whole = whole[-1:] if place == whole[-1] else whole[:-1]
        units[place] = whole
    return units


def _run(sentence: Sentence, units: dict[int, Unit], join: int, step: int) -> list[Unit]:
    """The units that stand together on one side of a join, in their order."""
    place, run = join + step, list[Unit]()
    while sentence.key_at(place) in _PASSED:
        place += step
    while place in units:
        run.append(units[place])
        place = units[place][0] - 1 if step < 0 else units[place][-1] + 1
    return run[::step]


def _is_dish(sentence: Sentence, unit: Unit) -> bool:
    return sentence.keys[unit[-1]] in dish_words()


def _is_edible(sentence: Sentence, unit: Unit) -> bool:
    word = sentence.keys[unit[-1]]
    return (
        unit[0] in sentence.named()
        or word in dish_words()
        or word in load_lexicon().descriptors
        or word not in load_lexicon().plain
    )

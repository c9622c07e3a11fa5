"""Ingredients that a paste runs together: comma lists, and recipes told as prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from recipe_search.food.diets import food_list
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.food.prose import ADDING_VERBS, before_talk, sentences
from recipe_search.sources.free_text.lines import count_foods, describe_line
from recipe_search.text.markers import OPTIONAL
from recipe_search.text.words import key_set, keys

_MARKS = re.compile(r"[()\[\];•·|]|(?<!\d),|,(?!\d)|(?<= )/(?= \D)")
_RUNS_ON = re.compile(r"\s*(?:or|such as|like|not|no|for|if|in|instead|preferably|e\.?g)\b", re.IGNORECASE)
_PHRASE_END = re.compile(r"[,;:] | (?=then |until |before |while )")
_HEDGED = re.compile(rf"\b(?:or|if|{OPTIONAL})\b|\(", re.IGNORECASE)
_VERBS = "|".join(food_list("ordinary_words", "verbs"))
_USED_AS_A_VERB = re.compile(rf"\b(?:{_VERBS})(?= (?:in|the|it|them|everything|some|an?|\d+)\b)", re.I)
_NEEDED = re.compile(r"(?:all )?you(?:.ll| will)?(?: just| only)? need ", re.IGNORECASE)
_AMOUNT = re.compile(r"\d ?([^\W\d]+)")
_SMALL_WORDS = key_set(", or and of some a")
_FEWEST_ALONE, _FEWEST_AMONG_LINES = 3, 6
_LONGEST_CHOICE = 4


def split_list(text: str, alone: bool) -> list[str]:
    """The items of a comma list. A line among many must hold more of them to count as one."""
    pieces, fewest = list(_pieces(text)), _FEWEST_ALONE if alone else _FEWEST_AMONG_LINES
    if len(pieces) < fewest:
        return [text]
    spans = pieces[:1]
    for start, end in pieces[1:]:
        line = read_line(text[start:end])
        is_unfinished = (
            len(spans) == 1 and start < 40 and not count_foods(text[:start])
        )  # "1 lb skinless, boneless"
        if _RUNS_ON.match(line.text) or is_unfinished or not (line.mentions or line.unknown):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    items = [item for start, end in spans if (item := text[start:end].strip())]
    is_choice = (
        len(items) <= _LONGEST_CHOICE
        and " or " in text
        and not any(describe_line(i).measured for i in items[1:])
    )
    return [text] if len(items) < fewest or is_choice else items


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """The stretches between separators that stand outside brackets."""
    start = depth = 0
    for mark in _MARKS.finditer(text):
        if mark[0] in "([)]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth:
            yield start, mark.start()
            start = mark.end()
    yield start, len(text)


def foods_in_prose(paragraphs: list[str]) -> list[str]:
    """The phrases that name food, if the text is about cooking at all."""
    phrases: list[str] = []
    for sentence in map(before_talk, _after_the_story(list(sentences(paragraphs)))):
        pieces = [sentence] if _HEDGED.search(sentence) else _PHRASE_END.split(sentence)
        parts = (part.strip() for piece in pieces for part in _USED_AS_A_VERB.split(piece))
        phrases += (part for part in parts if count_foods(part) or _adds_something_strange(part))
    text, foods = " ".join(paragraphs), count_foods(", ".join(phrases))
    words = set(keys(text))
    measures = load_lexicon().measures.intersection(keys(" ".join(_AMOUNT.findall(text))))
    instructs = bool(measures or words & ADDING_VERBS)
    recalls = any({word.removesuffix("ed"), word.removesuffix("d")} & ADDING_VERBS for word in words)
    return phrases if (instructs and foods > 1) or (recalls and foods > 2) else []


def _after_the_story(told: list[str]) -> list[str]:
    """Where prose says "you need" and lists the food, the chat before that is no part of the dish."""
    at = next((at for at, text in enumerate(told) if _NEEDED.match(text) and count_foods(text) > 2), 0)
    return [text for text in told[:at] if describe_line(text).command or _AMOUNT.search(text)] + told[at:]


def _adds_something_strange(phrase: str) -> bool:
    """As "add 200 g of zorb" does."""
    lexicon, words = load_lexicon(), [word for word in keys(phrase) if word != "of"]
    return any(
        (lead in lexicon.measures or lead in ADDING_VERBS or lead in ("the", "some"))
        and word not in lexicon.known
        and word.isalpha()
        for lead, word in pairwise(words)
    )


def is_only_food(text: str) -> bool:
    """Whether the text is one food, or a few joined, with nothing but its description: "crispy bacon"."""
    line, lexicon = read_line(text), load_lexicon()
    named = {place for mention in line.mentions for place in range(mention.start, mention.end)}
    rest = {word for place, word in enumerate(keys(text)) if place not in named}
    is_described = all(
        word in lexicon.descriptors or word in lexicon.measures or word in _SMALL_WORDS for word in rest
    )
    return is_described and (
        len(line.mentions) == 1 or (bool(line.mentions) and not rest.isdisjoint((",", "or")))
    )

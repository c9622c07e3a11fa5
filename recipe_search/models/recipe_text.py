"""The three texts that a transformer may read for a recipe: raw, cleaned, or cleaned and ordered."""

import re
from functools import lru_cache
from typing import Literal

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.food.tags import categorise, tag_table
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import TOKEN, key, normalise

Form = Literal["raw", "cleaned", "ordered"]

GROUPS = ("protein", "vegetable", "legume", "grain", "dairy")
"""The order of ingredients. Every other group follows these."""

_AMOUNT = re.compile(r"\d+([a-z]*)")


def recipe_text(recipe: Recipe, form: Form) -> str:
    """The title, then the ingredients, then the tags."""
    title = "" if recipe.name == UNTITLED else recipe.name
    if form == "raw":
        return ". ".join(filter(None, (title, ", ".join(recipe.ingredients), ", ".join(recipe.tags))))
    lines, tags = [_read(line) for line in recipe.ingredients], list(recipe.tags)
    if form == "ordered":
        lines.sort(key=lambda line: line[1])
        tags = [tag for listed in categorise(tags).values() for tag in listed]
    parts = (_clean(title), *dict.fromkeys(text for text, _ in lines), *dict.fromkeys(map(_clean, tags)))
    return " ".join(filter(None, parts))


def query_text(query: str, form: Form) -> str:
    """A query is cleaned as a title is. It has no lists, so there is nothing in it to order."""
    return query if form == "raw" else _clean(query) or query


@lru_cache(maxsize=1 << 12)
def _clean(text: str) -> str:
    """Lower-case words without amounts. A measure goes only after a number, so "pound cake" is whole."""
    measures, idle = load_lexicon().measures, tag_table()["idle_words"]
    kept: list[str] = []
    number: list[str] = []
    for word in normalise(text).split():
        amount = _AMOUNT.fullmatch(word)
        if amount and not amount[1]:
            number.append(word)
        elif (amount or number) and key(amount[1] if amount else word) in measures:
            number = []
        elif word not in idle:
            kept += (*number, word)
            number = []
    return " ".join(kept + number)


@lru_cache(maxsize=1 << 16)
def _read(text: str) -> tuple[str, int]:
    """An ingredient line's foods and unknown words, as written, and the rank of its first food's group."""
    line, plain = read_line(text), load_lexicon().plain
    if line.heading:
        return "", len(GROUPS)
    named = {place for mention in line.mentions for place in range(mention.start, mention.end)}
    words = (
        word for place, word in enumerate(TOKEN.findall(text)) if place in named or key(word) not in plain
    )
    group = line.mentions[0].food.group if line.mentions else ""
    cleaned = normalise(" ".join(word for word in words if word[0].isalpha()))
    return cleaned, GROUPS.index(group) if group in GROUPS else len(GROUPS)

"""Meats that share a name with a vegetable, which only the whole recipe tells apart: "2 drumsticks"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from recipe_search.food.diets import is_flesh
from recipe_search.food.lexicon import load_lexicon, read_table
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import read_line
from recipe_search.recipe import Recipe
from recipe_search.text.words import key_set, keys

_COUNT = re.compile(r"\W*(\d+)(?! ?(?:inch|cm))")


def resolve_ambiguous_names(recipe: Recipe, lines: Sequence[Line]) -> list[Line]:
    """The lines, with such a name read as the vegetable if the recipe points that way and no other."""
    settled = list(lines)
    for name in _ambiguous_names().keys() & {
        mention.food.name for line in lines for mention in line.mentions
    }:
        if _is_the_vegetable(name, recipe, lines):
            food = load_lexicon().foods[_ambiguous_names()[name]["means"]]
            settled = [
                replace(
                    line,
                    mentions=tuple(
                        m._replace(food=food) if m.food.name == name else m for m in line.mentions
                    ),
                )
                for line in settled
            ]
    return settled


def _is_the_vegetable(name: str, recipe: Recipe, lines: Sequence[Line]) -> bool:
    rule = _ambiguous_names()[name]
    own = [line.text for line in lines if any(mention.food.name == name for mention in line.mentions)]
    if any(float(count[1]) > rule["most"] for text in own if (count := _COUNT.match(text))):
        return False
    if not key_set(rule["unless"]).isdisjoint(keys(" ".join((recipe.name, *own, *recipe.steps)))):
        return False
    foods = {mention.food for line in (*lines, read_line(recipe.name[:200])) for mention in line.mentions}
    if any(is_flesh(food) and food.name != name for food in foods):
        return False
    if any(food.name == rule["means"] for food in foods):
        return True
    signs = sum(not food.lineage.isdisjoint(rule["beside"]) for food in foods)
    is_cut = not key_set(rule["prepared"]).isdisjoint(keys(" ".join(own)))
    return bool(signs + is_cut >= rule["fewest"])


@cache
def _ambiguous_names() -> dict[str, dict[str, Any]]:
    return dict(read_table("diets")["ambiguous_names"])

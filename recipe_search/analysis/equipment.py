"""The equipment that a recipe's title and steps call for."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from recipe_search.recipe import Recipe
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import words


class Equipment(NamedTuple):
    """Names from `assets/language/equipment.toml`."""

    used: frozenset[str]
    possible: frozenset[str]
    """What is used, and what the words only hint at."""


def equipment_table() -> dict[str, dict[str, list[str]]]:
    """Each piece of equipment, with the words for it."""
    return vocabulary("equipment")["equipment"]


def equipment_of(recipe: Recipe) -> Equipment:
    """What the recipe is made with. The longest phrase wins, so a Dutch oven is no oven."""
    written = words(" ".join((recipe.name, *recipe.steps)))
    signs, starts = _signs(), _starts()
    used, possible, end = set[str](), set[str](), 0
    for place in [place for place, word in enumerate(written) if word in starts]:
        if place < end:
            continue
        for length in starts[written[place]]:
            if (sign := signs.get(tuple(written[place : place + length]))) is not None:
                used |= sign.used
                possible |= sign.possible
                end = place + length
                break
    return Equipment(frozenset(used), frozenset(possible))


@cache
def _signs() -> dict[tuple[str, ...], Equipment]:
    nothing = Equipment(frozenset(), frozenset())
    signs = {tuple(phrase.split()): nothing for phrase in vocabulary("equipment")["misleading"]}
    for name, entry in equipment_table().items():
        for kind, phrases in entry.items():
            for phrase in map(tuple, map(str.split, phrases)):
                used, possible = signs.get(phrase, nothing)
                signs[phrase] = Equipment(used if kind == "suggests" else used | {name}, possible | {name})
    return signs


@cache
def _starts() -> dict[str, list[int]]:
    """For each word that starts a phrase, the lengths of those phrases, longest first."""
    lengths = defaultdict(set)
    for phrase in _signs():
        lengths[phrase[0]].add(len(phrase))
    return {word: sorted(found, reverse=True) for word, found in lengths.items()}

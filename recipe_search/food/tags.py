"""Sorting a recipe's tags into the categories of `assets/lexicon/tags.toml`."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from recipe_search.food.lexicon import load_lexicon, read_table
from recipe_search.text.words import key, normalise


def categorise(tags: Iterable[str]) -> dict[str, list[str]]:
    """The tags of each of the seven categories. Tags that fit none are left out."""
    categories: dict[str, list[str]] = {name: [] for name in tag_table()["categories"]}
    for tag in sorted(tags, key=lambda tag: _place(tag)[1]):
        if category := _place(tag)[0]:
            categories[category].append(tag)
    return categories


def tag_key(tag: str) -> str:
    """What "Side Dish" and "side-dishes" have in common."""
    return " ".join(map(key, normalise(tag).split()))


@cache
def tag_table() -> dict[str, Any]:
    return read_table("tags")


@cache
def _listed() -> dict[str, tuple[str, int]]:
    categories = tag_table()["categories"].items()
    return {tag_key(tag): (name, rank) for name, tags in categories for rank, tag in enumerate(tags)}


@lru_cache(maxsize=1 << 12)
def _place(tag: str) -> tuple[str, int]:
    """A tag's category, if it has one, and its rank there."""
    return _listed().get(tag_key(tag)) or ("main ingredient" if load_lexicon().find(tag) else "", 0)

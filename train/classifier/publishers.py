"""Recipes with their publisher's own word on whether they are vegetarian, in two fixed halves."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

import xxhash

from recipe_search.food.diets import is_flesh
from recipe_search.food.lexicon import load_lexicon
from recipe_search.recipe import Recipe
from recipe_search.sources.read import read_recipes
from recipe_search.text.words import normalise


@dataclass(frozen=True, slots=True)
class Labelled:
    """`vegetarian` is None where the publisher does not say: most meat-free recipes have no tag."""

    recipe: Recipe
    vegetarian: bool | None


def read_half(path: Path, *, held_out: bool) -> list[Labelled]:
    """The development half of a file, or the half that is only ever scored. Halves are cut by title."""
    stated = _stated(path)
    return [
        Labelled(recipe, stated.get(title) if stated else _tagged(recipe))
        for recipe in read_recipes(path, on_problem=lambda problem: None)
        if xxhash.xxh3_64_intdigest((title := normalise(recipe.name)).encode(), seed=5) % 2 == held_out
    ]


def _stated(path: Path) -> dict[str, bool | None]:
    """The `vegetarian` field of a JSON Lines file that has one, by title."""
    if ".jsonl" not in path.suffixes:
        return {}
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        records = (json.loads(line) for line in file if '"vegetarian":' in line)
        return {normalise(r.get("title") or r.get("name", "")): r["vegetarian"] for r in records}


def _tagged(recipe: Recipe) -> bool | None:
    """True with a vegetarian or vegan tag, false with one that names an animal, else None."""
    tags = {tag.lower() for tag in recipe.tags}
    vegetarian = not tags.isdisjoint(("vegetarian", "vegan"))
    foods = filter(None, map(load_lexicon().find, tags))
    meat = any(is_flesh(food) and food.lineage & {"meat", "seafood"} for food in foods)
    return vegetarian if vegetarian != meat else None

"""Predicting what a dish is from its words, with a small network that needs no torch."""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray
from safetensors.numpy import load_file

from recipe_search.food.facets import facets, facets_of_tag
from recipe_search.models.word_codes import word_rows
from recipe_search.paths import ASSETS
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import words

SHIPPED = ASSETS / "models" / "facets"
WEIGHTS, MARKER = "model.safetensors", "facets.json"
FIELDS = ("head", "title", "ingredients", "steps")
LIKELIEST = 0.99
"""No prediction is higher, so that a recipe's own tag, at 1, always comes first."""

_BATCH = 256
_AFTER_THE_DISH = frozenset({"with", "in", "on", "for", "over", "recipe"})


def field_texts(recipe: Recipe) -> tuple[str, ...]:
    """The text of each of `FIELDS`. The head names the dish: "soup" in "Pea Soup with Ham"."""
    title = [] if recipe.name == UNTITLED else words(recipe.name)
    head = list(takewhile(lambda word: word not in _AFTER_THE_DISH, title))[-1:]
    return tuple(map(" ".join, (head, title, recipe.ingredients, recipe.steps)))


class FacetModel:
    """Word vectors, summed for each field, then one hidden layer. The weights are read on first use."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.names: list[str] = json.loads((folder / MARKER).read_text(encoding="utf-8"))["facets"]
        self.categories = {name: facets()[name].category for name in self.names}

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights and with the tags that count, so stored predictions can be told stale."""
        return xxhash.xxh3_64_hexdigest((self._folder / WEIGHTS).read_bytes() + repr(facets()).encode())

    def predict(self, recipes: Sequence[Recipe]) -> NDArray[np.float32]:
        """For each recipe, the probability of each of `names`. It is 1 where the recipe's own tags say so."""
        starts = range(0, len(recipes), _BATCH)
        batches = [self._predict(recipes[start : start + _BATCH]) for start in starts]
        return np.concatenate(batches or [np.zeros((0, len(self.names)), np.float32)])

    def _predict(self, recipes: Sequence[Recipe]) -> NDArray[np.float32]:
        weights = self._weights
        hidden = np.tile(weights["hidden_bias"], (len(recipes), 1))
        for field, texts in zip(FIELDS, zip(*map(field_texts, recipes), strict=True), strict=True):
            rows = word_rows(texts, weights[f"{field}_words"])
            lengths = np.sqrt(np.diff(rows.indptr).clip(1), dtype=np.float32)
            hidden += (rows @ weights[field]) * (weights[f"{field}_scale"] / lengths)[:, None]
        logits = np.maximum(hidden, 0) @ weights["output"] + weights["output_bias"]
        probabilities = np.minimum(0.5 + np.tanh(logits / 2) / 2, LIKELIEST)
        places = dict(zip(self.names, count()))
        for row, recipe in zip(probabilities, recipes, strict=True):
            if own := [places[name] for tag in recipe.tags for name in facets_of_tag(tag) if name in places]:
                row[own] = 1
        return probabilities

    @cached_property
    def _weights(self) -> dict[str, NDArray[Any]]:
        stored = load_file(self._folder / WEIGHTS)
        return stored | {field: stored[field].astype(np.float32) for field in FIELDS}


@cache
def load_facets() -> FacetModel:
    """The shipped model."""
    return FacetModel(SHIPPED)

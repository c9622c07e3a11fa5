"""The two retrieval tests that held-out recipes give for free, and their metrics."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from recipe_search.recipe import UNTITLED, Recipe

DEPTH = 10
_COMMONEST_TAG = 0.12
_FEWEST_RELEVANT = 10

Ranking = Sequence[int]
"""Positions in a task's recipes, best first."""


@dataclass(frozen=True)
class Task:
    """Recipes to index, queries to ask of them, and the recipes that answer each."""

    name: str
    metric: str
    recipes: list[Recipe]
    queries: list[str]
    relevant: list[frozenset[int]]

    def sample(self, size: int | None, seed: int = 0) -> "Task":
        """The same recipes with at most `size` of the queries."""
        if size is None or size >= len(self.queries):
            return self
        kept = sorted(random.Random(seed).sample(range(len(self.queries)), size))
        return replace(
            self, queries=[self.queries[i] for i in kept], relevant=[self.relevant[i] for i in kept]
        )

    def scores(self, rankings: Sequence[Ranking]) -> dict[str, NDArray[np.float64]]:
        """Each query's nDCG, reciprocal rank and recall over the first ten results."""
        found = np.zeros((len(self.queries), DEPTH))
        for row, ranking, relevant in zip(found, rankings, self.relevant, strict=True):
            row[: len(ranking[:DEPTH])] = [place in relevant for place in ranking[:DEPTH]]
        ranks = np.arange(1, DEPTH + 1)
        gains = 1 / np.log2(ranks + 1)
        totals = np.array([len(relevant) for relevant in self.relevant], dtype=int)
        return {
            "ndcg": found @ gains / gains.cumsum()[np.minimum(totals, DEPTH) - 1],
            "mrr": (found / ranks).max(axis=1),
            "recall": found.sum(axis=1) / totals,
        }


def tag_task(recipes: Sequence[Recipe]) -> Task:
    """Every pair of tags that ten or more recipes share, asked of the recipes with their tags hidden."""
    carriers: dict[str, set[int]] = defaultdict(set)
    for place, recipe in enumerate(recipes):
        for tag in recipe.tags:
            carriers[tag.lower()].add(place)
    tags = sorted(
        t for t in carriers if _FEWEST_RELEVANT <= len(carriers[t]) <= _COMMONEST_TAG * len(recipes)
    )
    pairs = {f"{a} {b}": frozenset(carriers[a] & carriers[b]) for a, b in combinations(tags, 2)}
    pairs = {query: both for query, both in pairs.items() if len(both) >= _FEWEST_RELEVANT}
    hidden = [replace(recipe, id=str(place), tags=()) for place, recipe in enumerate(recipes)]
    return Task("two tags", "ndcg", hidden, list(pairs), list(pairs.values()))


def title_task(recipes: Sequence[Recipe]) -> Task:
    """Each title, asked of the bare ingredient lists."""
    bare = [Recipe(UNTITLED, recipe.ingredients, id=str(place)) for place, recipe in enumerate(recipes)]
    own = [frozenset({place}) for place in range(len(recipes))]
    return Task("title to ingredients", "mrr", bare, [recipe.name for recipe in recipes], own)


def rank_by_score(scores: NDArray[np.floating]) -> list[Ranking]:
    """The best ten recipes for each row of a queries-by-recipes matrix."""
    return np.argsort(-scores, axis=1, kind="stable")[:, :DEPTH].tolist()

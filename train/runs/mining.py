"""Mining triplets: an anchor made from a recipe, that recipe, and a similar one that does not fit the anchor.

Recipes are dealt into small pools of look-alikes, and a triplet's negative comes from its positive's pool.
A whole pool's triplets then cost one pass of the encoder over its recipes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from recipe_search.errors import RecipeSearchError
from recipe_search.food.tags import categorise, tag_key
from recipe_search.models.recipe_text import recipe_text
from recipe_search.recipe import UNTITLED, Recipe
from train.runs.config import Settings
from train.runs.corpus import choose, is_poor, split

MOST_SHARED_TAGS = 2
NEAR_DUPLICATE = 0.8
"""The share of their ingredient words from which two recipes count as the same dish."""


@dataclass(frozen=True, slots=True)
class Triplet:
    anchor: str
    positive: Recipe
    negative: Recipe


Pool = list[Triplet]


@dataclass(frozen=True)
class Mined:
    train: list[Pool]
    validation: list[Pool]
    sizes: dict[str, int]


def mine(recipes: Sequence[Recipe], settings: Settings) -> Mined:
    """The same recipes and seed give the same triplets. Splitting first keeps a recipe to one side."""
    rng = np.random.default_rng(settings.seed)
    sides = split(choose(recipes, settings, rng), rng)
    train, validation = (_Miner(side, settings, rng).pools() for side in sides)
    if not (train and validation):
        raise RecipeSearchError(
            "No triplets could be made: the recipes are too alike, or have no tags. "
            "Add different recipes, or set title_anchors = true."
        )
    sizes = {
        "train_recipes": len(sides[0]),
        "validation_recipes": len(sides[1]),
        "train_triplets": sum(map(len, train)),
        "validation_triplets": sum(map(len, validation)),
    }
    return Mined(train, validation, sizes)


class _Miner:
    def __init__(self, recipes: list[Recipe], settings: Settings, rng: np.random.Generator) -> None:
        self._recipes, self._settings, self._rng = recipes, settings, rng
        self._tags = [frozenset(map(tag_key, recipe.tags)) for recipe in recipes]
        self._titles = [frozenset(tag_key(recipe.name).split()) for recipe in recipes]
        self._foods = [
            frozenset(recipe_text(Recipe(UNTITLED, recipe.ingredients), "cleaned").split())
            for recipe in recipes
        ]
        self._carriers = Counter(tag for tags in self._tags for tag in tags)
        features = (
            sorted({f"#{tag}" for tag in tags} | title | foods)
            for tags, title, foods in zip(self._tags, self._titles, self._foods, strict=True)
        )
        self._vectors = TfidfVectorizer(analyzer=list).fit_transform(features)

    def pools(self) -> list[Pool]:
        groups = list(self._neighbourhoods())
        dealt = np.concatenate([groups[place] for place in self._rng.permutation(len(groups))])
        size = self._settings.pool
        pools = (list(self._triplets(dealt[start : start + size])) for start in range(0, len(dealt), size))
        return [pool for pool in pools if pool]

    def _neighbourhoods(self) -> Iterator[NDArray[np.intp]]:
        """Every recipe once, in groups of a random one and those most like it by tags, title and foods."""
        free = np.ones(len(self._recipes), dtype=bool)
        by_feature = self._vectors.T.tocsr()
        for first in self._rng.permutation(len(free)):
            if free[first]:
                likeness = (self._vectors[first] @ by_feature).toarray()[0]
                likeness[first] = np.inf
                left = np.flatnonzero(free)
                group = left[np.argsort(-likeness[left], kind="stable")[: self._settings.neighbours]]
                free[group] = False
                yield group

    def _triplets(self, members: NDArray[np.intp]) -> Iterator[Triplet]:
        shown = dict(zip(members, self._shown(members), strict=True))
        likeness = (self._vectors[members] @ self._vectors[members].T).toarray()
        for own, row in zip(members, likeness, strict=True):
            if is_poor(self._recipes[own]):
                continue
            others = [other for other in members[np.argsort(-row, kind="stable")] if self._differ(own, other)]
            for anchor, negatives in self._anchors(own, others):
                for other in negatives[: self._settings.negatives]:
                    yield Triplet(anchor, shown[own], shown[other])

    def _shown(self, members: NDArray[np.intp]) -> list[Recipe]:
        """A pool hides its titles or tags all together, so that hiding never gives the answer away."""
        no_titles = self._rng.random() < self._settings.hide_titles
        no_tags = self._rng.random() < self._settings.hide_tags
        return [
            replace(recipe, name=UNTITLED if no_titles else recipe.name, tags=() if no_tags else recipe.tags)
            for recipe in (self._recipes[member] for member in members)
        ]

    def _differ(self, one: int, other: int) -> bool:
        a, b = self._foods[one], self._foods[other]
        return len(a & b) < NEAR_DUPLICATE * len(a | b)

    def _anchors(self, own: int, others: list[int]) -> Iterator[tuple[str, list[int]]]:
        """Each of a recipe's anchors, with the recipes that would be a wrong answer to it."""
        recipe = self._recipes[own]
        if self._settings.title_anchors and recipe.name != UNTITLED:
            yield recipe.name, [other for other in others if not self._titles[own] <= self._titles[other]]
        if tags := self._some_tags(recipe):
            asked = frozenset(map(tag_key, tags))
            most = min(MOST_SHARED_TAGS, len(asked) - 1)
            yield " ".join(tags), [other for other in others if len(asked & self._tags[other]) <= most]

    def _some_tags(self, recipe: Recipe) -> list[str]:
        """The study takes any tags. Short anchors take a few that someone might search for."""
        tags, most = list(recipe.tags), self._settings.anchor_tags
        if self._settings.short_anchors:
            meant = [tag for listed in categorise(tags).values() for tag in listed] or tags
            telling = [tag for tag in meant if self._carriers[tag_key(tag)] <= len(self._recipes) / 5]
            tags, most = telling or meant, int(self._rng.integers(most)) + 1
        return [tags[place] for place in self._rng.permutation(len(tags))[:most]]

"""The facts that filters read, one value a recipe: time, calories, ratings, title and duplicates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from recipe_search.analysis.analysis import Analysis
from recipe_search.index.postings import Mask, Positions
from recipe_search.index.table import Table
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import normalise

ENOUGH_WELL_RATED = 1_000


@dataclass(frozen=True, slots=True)
class RatingRule:
    """Keep recipes with at least this mean rating from at least this many ratings."""

    min_rating: float = 3.0
    min_votes: int = 5
    spares_unrated_sources: bool = True

    def __str__(self) -> str:
        rating = f"rated {self.min_rating:g} or more" if self.min_rating else "rated"
        return rating + (f" by at least {self.min_votes} people" if self.min_votes > 1 else "")


@lru_cache(maxsize=1 << 16)
def _digest(text: str) -> int:
    return xxh3_64_intdigest(normalise(text).encode())


def _identity(recipe: Recipe) -> int:
    """The same for two recipes with one title and the same ingredient lines, in any order."""
    return (31 * _digest(recipe.name) + sum(map(_digest, recipe.ingredients))) % 2**64


class Catalogue:
    """An unknown number is NaN, which satisfies no limit."""

    def __init__(self, table: Table) -> None:
        self.minutes: NDArray[np.float32] = table["minutes"]
        self.calories: NDArray[np.float64] = table["calories"]
        self.rating: NDArray[np.float64] = table["rating"]
        self.votes: NDArray[np.float32] = table["votes"]
        self.rated_source: Mask = table["rated_source"]
        self.titles: NDArray[np.uint64] = table["titles"]
        self._identities: NDArray[np.uint64] = table["identities"]

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        recipes = [analysis.recipe for analysis in analyses]

        def column(field: str, dtype: type) -> NDArray[Any]:
            return np.array([getattr(recipe, field) for recipe in recipes], dtype=dtype)

        return {
            "minutes": column("minutes", np.float32),
            "calories": column("calories", np.float64),
            "rating": column("rating", np.float64),
            "votes": column("votes", np.float32),
            "rated_source": column("rated_source", bool),
            "titles": np.array([_digest(recipe.name) for recipe in recipes], dtype=np.uint64),
            "identities": np.array(list(map(_identity, recipes)), dtype=np.uint64),
        }

    def __len__(self) -> int:
        return len(self.titles)

    def titled(self, title: str) -> Positions:
        """The recipes with exactly this title, whatever its case, accents and punctuation."""
        if normalise(title) in ("", normalise(UNTITLED)):
            return np.empty(0, dtype=np.int64)
        digest = np.uint64(_digest(title))
        likely = np.flatnonzero(self._short_titles == digest.astype(np.uint16))
        return likely[self.titles[likely] == digest]

    @cached_property
    def _short_titles(self) -> NDArray[np.uint16]:
        """A quarter of each digest, and so a quarter of the bytes for every query to go through."""
        return self.titles.astype(np.uint16)

    @cached_property
    def default_rule(self) -> RatingRule | None:
        """The study's rule, where enough recipes pass it to fill any page."""
        passing = self.passing(RatingRule(spares_unrated_sources=False)).sum()
        return RatingRule() if passing >= ENOUGH_WELL_RATED else None

    def passing(self, rule: RatingRule) -> Mask:
        return self._passing_by_default if rule == RatingRule() else self._passing(rule)

    @cached_property
    def _passing_by_default(self) -> Mask:
        return self._passing(RatingRule())

    def _passing(self, rule: RatingRule) -> Mask:
        passing = self.votes >= rule.min_votes
        if rule.min_rating > 0:
            passing &= self.rating >= rule.min_rating
        return passing | ~self.rated_source if rule.spares_unrated_sources else passing

    def once(self, allowed: Mask) -> Mask:
        """The mask with only the most rated of each duplicate's allowed copies."""
        positions = self._twins[allowed[self._twins]]
        identities = self._identities[positions]
        shown = allowed.copy()
        shown[positions[1:][identities[1:] == identities[:-1]]] = False
        return shown

    @cached_property
    def _twins(self) -> Positions:
        """The recipes that have duplicates, group by group, the most rated of each first."""
        order = self._identities.argsort()
        ordered = self._identities[order]
        repeats = np.flatnonzero(ordered[1:] == ordered[:-1])
        twins = np.union1d(order[repeats], order[repeats + 1])
        return twins[np.lexsort((-self.votes[twins], self._identities[twins]))]

"""The facts that filters read, one value a recipe: time, calories, ratings, title and duplicates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from recipe_search.index.postings import Mask, Positions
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


def _digest(text: str) -> int:
    return xxh3_64_intdigest(text.encode())


@dataclass(frozen=True)
class Catalogue:
    """An unknown number is NaN, which satisfies no limit."""

    minutes: NDArray[np.float32]
    calories: NDArray[np.float64]
    rating: NDArray[np.float64]
    votes: NDArray[np.float32]
    rated_source: Mask
    titles: NDArray[np.uint64]
    twins: NDArray[np.int64]
    """Rows of (group, position) for recipes that have duplicates, each group's most rated first."""

    @classmethod
    def build(cls, recipes: Sequence[Recipe]) -> "Catalogue":
        def column(field: str, dtype: type) -> NDArray[Any]:
            return np.array([getattr(recipe, field) for recipe in recipes], dtype=dtype)

        titles = np.array([_digest(normalise(recipe.name)) for recipe in recipes], dtype=np.uint64)
        return cls(
            minutes=column("minutes", np.float32),
            calories=column("calories", np.float64),
            rating=column("rating", np.float64),
            votes=column("votes", np.float32),
            rated_source=column("rated_source", bool),
            titles=titles,
            twins=_find_twins(recipes, titles),
        )

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, **{name: getattr(self, name) for name in self.__dataclass_fields__})

    @classmethod
    def load(cls, path: Path) -> "Catalogue":
        with np.load(path) as stored:
            return cls(**stored)

    def __len__(self) -> int:
        return len(self.titles)

    def titled(self, title: str) -> Positions:
        """The recipes with exactly this title, whatever its case, accents and punctuation."""
        title = normalise(title)
        if title in ("", normalise(UNTITLED)):
            return np.empty(0, dtype=np.int64)
        return np.flatnonzero(self.titles == np.uint64(_digest(title)))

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
        """The mask with only the first allowed copy of each duplicate."""
        groups, positions = self.twins[allowed[self.twins[:, 1]]].T
        shown = allowed.copy()
        shown[positions[1:][groups[1:] == groups[:-1]]] = False
        return shown


def _find_twins(recipes: Sequence[Recipe], titles: NDArray[np.uint64]) -> NDArray[np.int64]:
    _, title_group, sizes = np.unique(titles, return_inverse=True, return_counts=True)
    copies: dict[tuple[int, int], list[int]] = {}
    for place in np.flatnonzero(sizes[title_group] > 1).tolist():
        lines = _digest("\n".join(sorted(map(normalise, recipes[place].ingredients))))
        copies.setdefault((title_group[place], lines), []).append(place)
    groups = (
        sorted(places, key=lambda p: -recipes[p].votes) for places in copies.values() if len(places) > 1
    )
    rows = [(group, place) for group, places in enumerate(groups) for place in places]
    return np.array(rows, dtype=np.int64).reshape(-1, 2)

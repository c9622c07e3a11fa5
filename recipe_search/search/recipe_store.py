"""What a search needs from a collection's storage."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from recipe_search.index.index import Index
from recipe_search.recipe import Recipe

_PRIOR_RATING, _PRIOR_VOTES = 4.0, 5


class Store(Protocol):
    """Recipes by position."""

    def __len__(self) -> int: ...

    def read(self, positions: Iterable[int]) -> list[Recipe]: ...

    def position(self, recipe_id: str) -> int | None: ...


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Recipes and their index at one moment. A search keeps to one, whatever is edited meanwhile."""

    store: Store
    index: Index

    @cached_property
    def standing(self) -> NDArray[np.float32]:
        """How well rated and well written each recipe is. Its title settles a tie."""
        catalogue = self.index.catalogue
        votes = np.where(np.isnan(catalogue.rating), 0, np.maximum(catalogue.votes, 1))
        rating = (np.fmax(catalogue.rating, 0) * votes + _PRIOR_RATING * _PRIOR_VOTES) / (
            votes + _PRIOR_VOTES
        )
        worth = rating / 5 + self.index.traits.polish / 10 + catalogue.titles / 2.0**64 / 1_000
        return worth.astype(np.float32)

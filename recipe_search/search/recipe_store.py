"""What a search needs from a collection's storage."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from recipe_search.index.index import Index
from recipe_search.recipe import Recipe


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

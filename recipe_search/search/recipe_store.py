"""What a search needs from a collection's storage."""

from collections.abc import Iterable
from typing import Protocol

from recipe_search.recipe import Recipe


class Store(Protocol):
    """Recipes by position."""

    def __len__(self) -> int: ...

    def read(self, positions: Iterable[int]) -> list[Recipe]: ...

    def position(self, recipe_id: str) -> int | None: ...

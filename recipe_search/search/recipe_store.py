"""What a search needs from a collection's storage."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

from recipe_search.analysis.analysis import Analysis, analyse
from recipe_search.index.index import Index
from recipe_search.recipe import Recipe

_REMEMBERED_ANALYSES = 1_024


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
    def analysis(self) -> Callable[[int], Analysis]:
        """Gives the analysis of the recipe at a position, and remembers the latest."""
        store = self.store
        return lru_cache(_REMEMBERED_ANALYSES)(lambda position: analyse(store.read([position])[0]))

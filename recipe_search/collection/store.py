"""A collection's recipes by position: in memory, or in a base file with a file of edits over it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from recipe_search.collection.storage.recipe_file import RecipeFile, Row
from recipe_search.index.overlay import Overlay
from recipe_search.recipe import Recipe


class MemoryStore:
    """Recipes that are never written down: the starter, and a visitor's upload."""

    def __init__(self, recipes: Sequence[Recipe]) -> None:
        self._recipes = recipes
        self._positions = {recipe.id: place for place, recipe in enumerate(recipes)}

    def __len__(self) -> int:
        return len(self._recipes)

    def read(self, positions: Iterable[int]) -> list[Recipe]:
        return [self._recipes[place] for place in positions]

    def position(self, recipe_id: str) -> int | None:
        return self._positions.get(recipe_id)


class FileStore:
    """The base's slots are 0, 1, 2... An edit replaces or deletes one of them, or takes a new one."""

    def __init__(self, base: Path, edits: Path | None) -> None:
        self.base = RecipeFile(base)
        self.edits = RecipeFile(edits) if edits else None
        edited, deleted = self.edits.slots() if self.edits else ([], [])
        self.edited = np.array(edited, dtype=np.int64)
        """The slots of the recipes in the file of edits, in order."""
        self._files = {**dict.fromkeys(edited, self.edits), **dict.fromkeys(deleted)}
        self.next_slot = max(self.base.size, max(self._files, default=-1) + 1)
        slots = np.arange(self.base.size), self.edited, np.array(deleted, dtype=np.int64)
        self.overlay = Overlay.of(*slots) if edits else None

    def __len__(self) -> int:
        return self.base.size if self.overlay is None else len(self.overlay)

    def __iter__(self) -> Iterator[Recipe]:
        return map(self.at, self.slots())

    def close(self) -> None:
        for file in filter(None, (self.base, self.edits)):
            file.close()

    def read(self, positions: Iterable[int]) -> list[Recipe]:
        overlay = self.overlay
        return [self.at(int(place if overlay is None else overlay.slots[place])) for place in positions]

    def position(self, recipe_id: str) -> int | None:
        slot = self.slot(recipe_id)
        return slot if slot is None or self.overlay is None else int(self.overlay.slots.searchsorted(slot))

    def slots(self) -> Sequence[int]:
        """Every recipe's slot, by position."""
        return range(self.base.size) if self.overlay is None else self.overlay.slots.tolist()

    def slot(self, recipe_id: str) -> int | None:
        slot = self.edits.slot(recipe_id) if self.edits else None
        slot = self.base.slot(recipe_id) if slot is None else slot
        return slot if slot is not None and self._files.get(slot, self.base) else None

    def at(self, slot: int) -> Recipe:
        return self._file(slot).recipe(slot)

    def origin(self, slot: int) -> str:
        return self._file(slot).origin(slot)

    def origins(self) -> dict[int, tuple[str, str]]:
        """By slot, the normalised title and the origin of each recipe whose id was made up."""
        found = self.base.origins() | (self.edits.origins() if self.edits else {})
        return {slot: entry for slot, entry in found.items() if self._files.get(slot, self.base)}

    def renumbered(self) -> Iterator[Row]:
        """Every recipe as a row of a new base."""
        for place, slot in enumerate(self.slots()):
            recipe = self.at(slot)
            yield Row(place, recipe.id, recipe, self.origin(slot))

    def _file(self, slot: int) -> RecipeFile:
        file = self._files.get(slot, self.base)
        assert file is not None
        return file

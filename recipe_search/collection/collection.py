"""A named set of recipes that can be searched."""

import math
import shlex
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from recipe_search.collection import storage
from recipe_search.collection.folder import STARTER, Folder, stored_names
from recipe_search.collection.store import MemoryStore, with_unique_ids
from recipe_search.errors import RecipeSearchError
from recipe_search.index.index import Index, Parts, complete
from recipe_search.index.postings import Positions
from recipe_search.index.vectors import encode_all
from recipe_search.models.encoders import FAST, Encoder, load_encoder
from recipe_search.paths import ASSETS
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe
from recipe_search.search.recipe_store import Store
from recipe_search.search.searchable import Searchable

_SWITCH_SECONDS = 30


def collection_names() -> list[str]:
    """Every collection that `Collection.open` takes, the default first."""
    return [*stored_names(), STARTER]


@cache
def starter_recipes() -> list[Recipe]:
    from recipe_search.sources.read import read_recipes

    return read_recipes(*sorted((ASSETS / "cookbook").glob("*.jsonl")))


class Collection(Searchable):
    """Recipes with their indexes. Get one from `open`, `build` or `in_memory`; threads can share it."""

    def __init__(self, name: str, store: Store, index: Index, generation: Path | None = None) -> None:
        super().__init__(name, store, index)
        self._generation = generation
        self._views: dict[str, Collection] = {}

    @classmethod
    def open(cls, name: str | None = None, *, progress: Progress = silent) -> "Collection":
        """Open a collection: by default the one built last, else the starter cookbook."""
        name = collection_names()[0] if name is None else name
        if name == STARTER:
            return _starter()
        stored = storage.read(Folder(name), progress)
        return cls(name, stored.store, stored.index, stored.path)

    @classmethod
    def build(
        cls,
        recipes: Iterable[Recipe],
        name: str,
        *,
        encoder: str | None = None,
        replace: bool = False,
        add: bool = False,
        progress: Progress = silent,
    ) -> "Collection":
        """Index and store recipes. If anything goes wrong, an existing collection stays as it was.

        `encoder` is "fast" unless given; with `add` it is the one that the collection already has.
        """
        folder = check_target(name, replace=replace, add=add)
        recipes = _checked(recipes)
        with folder.locked():
            check_target(name, replace=replace, add=add)
            kept: Parts = {}
            if add and folder.current():
                generation, store = storage.open_store(folder)
                model = load_encoder(encoder or store.encoder)
                old = store.read(range(len(store)))
                recipes = with_unique_ids(recipes, after=old)
                if (vectors := storage.intact_vectors(generation, model)) is not None:
                    new = recipes[len(old) :]
                    kept["vectors"] = (
                        np.vstack([vectors, encode_all(model, new, progress)]) if new else vectors
                    )
            else:
                model, recipes = load_encoder(encoder or FAST), with_unique_ids(recipes)
            stored = storage.write(folder, recipes, model, kept, progress)
            folder.make_default()
        return cls(name, stored.store, stored.index, stored.path)

    @classmethod
    def in_memory(cls, recipes: Iterable[Recipe], name: str, *, encoder: str = FAST) -> "Collection":
        """Index recipes without storing anything."""
        recipes, model = with_unique_ids(_checked(recipes)), load_encoder(encoder)
        return cls(name, MemoryStore(recipes), Index.of(complete({}, recipes, model, silent), model))

    def with_encoder(self, name: str, progress: Progress = silent) -> "Collection":
        """The same recipes through another encoder, where there are few enough to encode at once."""
        if name == self.encoder_name:
            return self
        if name not in self._views:
            encoder = load_encoder(name)
            self._refuse_slow_switch(encoder)
            recipes, index = self.recipes(), self._index
            parts = {"keywords": index.keywords, "foods": index.foods, "catalogue": index.catalogue}
            if name != FAST:
                from recipe_search.models.vector_cache import cached_vectors

                parts["vectors"] = cached_vectors(encoder, recipes, progress)
            view = Index.of(complete(parts, recipes, encoder, progress), encoder)
            self._views[name] = Collection(self.name, self._store, view, self._generation)
        return self._views[name]

    def __len__(self) -> int:
        return len(self._store)

    def recipes(self, positions: Iterable[int] | None = None) -> list[Recipe]:
        """All the stored recipes in their order, or those at some positions."""
        return self._store.read(range(len(self)) if positions is None else positions)

    def positions(self) -> Positions:
        """The position of every recipe, counting duplicates once."""
        return np.flatnonzero(self._index.catalogue.once(np.ones(len(self), dtype=bool)))

    def is_current(self) -> bool:
        """False once the stored collection has been rebuilt or removed. This one still answers."""
        return self._generation is None or Folder(self.name).current() == self._generation

    @property
    def encoder_name(self) -> str:
        return self._index.encoder.name

    def _refuse_slow_switch(self, encoder: Encoder) -> None:
        if (seconds := len(self) / encoder.recipes_per_second) > _SWITCH_SECONDS:
            command = shlex.join(["recipe-search", "reindex", self.name, "--encoder", encoder.name])
            raise RecipeSearchError(
                f"Encoding {len(self):,} recipes with {encoder.name} takes about "
                f"{math.ceil(seconds / 60)} min on two cores. "
                + (
                    f"To do it once, run: {command}"
                    if self._generation
                    else "Save them as a collection first."
                )
            )


@cache
def _starter() -> Collection:
    return Collection.in_memory(starter_recipes(), STARTER)


def check_target(name: str, *, replace: bool = False, add: bool = False) -> Folder:
    """The folder that a build would write, if it may: a check to make before reading large files."""
    if replace and add:
        raise RecipeSearchError("Choose --replace or --add, not both.")
    if name.casefold() == STARTER:
        raise RecipeSearchError(
            f"{STARTER!r} is the built-in cookbook and cannot be changed. Choose another name."
        )
    folder = Folder(name)
    if folder.current() and not (replace or add):
        raise RecipeSearchError(f"A collection called {name!r} exists. Use --add, --replace or another name.")
    storage.refuse_newer(folder)
    return folder


def _checked(recipes: Iterable[Recipe]) -> list[Recipe]:
    listed = list(recipes)
    if not listed:
        raise RecipeSearchError("There are no recipes to index.")
    if not all(isinstance(recipe, Recipe) for recipe in listed):
        raise TypeError("A collection is built from Recipe objects. Read files with read_recipes first.")
    return listed

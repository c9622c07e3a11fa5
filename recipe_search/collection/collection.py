"""A named set of recipes that can be searched and edited."""

import math
import shlex
import threading
from collections.abc import Callable, Iterable, Sized
from dataclasses import replace as changed
from functools import cache

import numpy as np

from recipe_search.collection import editing
from recipe_search.collection.changes import Changes, Plan, Sourced, UnknownRecipeError, with_unique_ids
from recipe_search.collection.folder import STARTER, Folder, stored_names
from recipe_search.collection.storage import reading
from recipe_search.collection.storage.manifest import analysis_fingerprint
from recipe_search.collection.storage.reading import Stored
from recipe_search.collection.storage.recipe_file import Row
from recipe_search.collection.store import MemoryStore
from recipe_search.errors import RecipeSearchError
from recipe_search.index.build import encoded, table_in_memory, vectors_in_memory
from recipe_search.index.index import Index
from recipe_search.index.postings import Positions
from recipe_search.models.encoders import FAST, Encoder, load_encoder
from recipe_search.paths import ASSETS
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe
from recipe_search.search.recipe_store import Snapshot
from recipe_search.search.searchable import Searchable
from recipe_search.search.warm_up import warm_up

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

    def __init__(self, name: str, snapshot: Snapshot, stored: Stored | None = None) -> None:
        self.name = name
        self._generation = stored.path if stored else None
        self._held, self._stored, self._analysis = snapshot, stored, analysis_fingerprint()
        self._views: dict[str, Collection] = {}
        self._lock = threading.RLock()

    @classmethod
    def open(
        cls, name: str | None = None, *, progress: Progress = silent, graph: bool = True
    ) -> "Collection":
        """Open a collection: by default the one built last, else the starter cookbook.

        Without the `graph` a large one opens sooner, and each search is exact and slower.
        """
        name = collection_names()[0] if name is None else name
        if name == STARTER:
            return _starter()
        stored = reading.read(Folder(name), progress, graph=graph)
        opened = cls(name, Snapshot(stored.store, stored.index()), stored)
        if graph:
            warm_up(opened._held)
        return opened

    @classmethod
    def build(
        cls,
        recipes: Iterable[Recipe],
        name: str,
        *,
        encoder: str | None = None,
        replace: bool = False,
        add: bool = False,
        update: bool = False,
        progress: Progress = silent,
    ) -> "Collection":
        """Index and store recipes. If anything goes wrong, an existing collection stays as it was.

        `add` and `update` do to an existing collection what the methods of those names do. `encoder` is
        "fast" unless given, or else the one that the collection already has.
        """
        total = len(recipes) if isinstance(recipes, Sized) else None
        how = {"replace": replace, "add": add, "update": update}
        folder = editing.check_target(name, **how)
        with folder.locked():
            editing.build(_records(recipes), folder, encoder=encoder, progress=progress, total=total, **how)
            stored = reading.read(folder, progress)
        return cls(name, Snapshot(stored.store, stored.index()), stored)

    @classmethod
    def in_memory(cls, recipes: Iterable[Recipe], name: str, *, encoder: str = FAST) -> "Collection":
        """Index recipes without storing anything."""
        if not (listed := with_unique_ids(recipes)):
            raise RecipeSearchError("There are no recipes to index.")
        analysis_fingerprint()  # Takes up any change in the user's lexicon first.
        model = load_encoder(encoder)
        vectors = vectors_in_memory(np.concatenate(list(encoded(listed, model, silent))), model)
        return cls(name, Snapshot(MemoryStore(listed), Index.of(model, vectors, table_in_memory(listed))))

    def get(self, recipe_id: str) -> Recipe:
        """The recipe with this id."""
        store = self._held.store
        if (position := store.position(recipe_id)) is None:
            raise UnknownRecipeError(self.name, recipe_id)
        return store.read([position])[0]

    def add(self, recipes: Recipe | Iterable[Recipe]) -> Changes:
        """Store recipes beside the others. An id that is empty or taken is made up from the contents."""
        return self._edit(lambda plan: plan.adding(_records(recipes)))

    def update(self, recipes: Recipe | Iterable[Recipe]) -> Changes:
        """Like `add`, but a recipe replaces the one with its id or, having no id, its own earlier version."""
        return self._edit(lambda plan: plan.updating(_records(recipes)))

    def delete(self, ids: str | Iterable[str]) -> Changes:
        """Delete recipes: all of them or, if an id is unknown, none."""
        return self._edit(lambda plan: plan.deleting([ids] if isinstance(ids, str) else ids))

    @property
    def editable(self) -> bool:
        return self._stored is not None

    def is_current(self) -> bool:
        """False once something else has edited, rebuilt or removed the collection. This one still answers."""
        return self._generation is None or Folder(self.name).current() == self._generation

    def latest(self) -> "Collection":
        """The collection as it is stored now, sharing with this one whatever has not changed."""
        if self.is_current():
            return self
        stored = self._reread()
        return Collection(self.name, Snapshot(stored.store, stored.index()), stored)

    def with_encoder(self, name: str, progress: Progress = silent) -> "Collection":
        """The same recipes through another encoder, where there are few enough to encode at once."""
        views, now = self._views, self._snapshot
        if name == now.index.encoder.name:
            return self
        if name not in views:
            encoder = load_encoder(name)
            self._refuse_slow_switch(encoder)
            recipes = now.store.read(range(len(now.store)))
            if name == FAST or not recipes:
                vectors = np.concatenate(list(encoded(recipes, encoder, progress, len(recipes))))
            else:
                from recipe_search.models.vector_cache import cached_vectors

                vectors = cached_vectors(encoder, recipes, progress)
            index = changed(now.index, encoder=encoder, vectors=vectors_in_memory(vectors, encoder))
            views[name] = Collection(self.name, Snapshot(now.store, index))
            views[name]._generation = self._generation
        return views[name]

    def __len__(self) -> int:
        return len(self._held.store)

    def __contains__(self, recipe_id: object) -> bool:
        return isinstance(recipe_id, str) and self._held.store.position(recipe_id) is not None

    def recipes(self, positions: Iterable[int] | None = None) -> list[Recipe]:
        """All the stored recipes in their order, or those at some positions."""
        store = self._held.store
        return store.read(range(len(store)) if positions is None else positions)

    def positions(self) -> Positions:
        """The position of every recipe, counting duplicates once."""
        catalogue = self._held.index.catalogue
        return np.flatnonzero(catalogue.once(np.ones(len(catalogue), dtype=bool)))

    @property
    def version(self) -> Snapshot:
        """The recipes and index as they are now. Each edit replaces it, so it can key what is remembered."""
        return self._held

    @property
    def encoder_name(self) -> str:
        return self._held.index.encoder.name

    @property
    def _snapshot(self) -> Snapshot:
        """What a search reads. The recipes are first analysed again if the user's lexicon has changed."""
        if self._analysis != analysis_fingerprint():
            with self._lock:
                if self._analysis != analysis_fingerprint():
                    self._renew()
        return self._held

    def _edit(self, rows: Callable[[Plan], Iterable[Row]]) -> Changes:
        if self._stored is None:
            what = "the built-in cookbook" if self.name == STARTER else "held in memory"
            raise RecipeSearchError(
                f"{self.name!r} is {what} and cannot be changed. Save it as a collection, and edit that."
            )
        with self._lock:
            changes = editing.edit(Folder(self.name), rows, silent, held=self._stored)
            self._renew()
        return changes

    def _renew(self) -> None:
        analysis, index = analysis_fingerprint(), self._held.index
        if self._stored is None:
            index = Index.of(index.encoder, index.vectors, table_in_memory(self.recipes()))
            self._held = Snapshot(self._held.store, index)
        else:
            stored = self._reread()
            self._held, self._stored = Snapshot(stored.store, stored.index()), stored
            self._generation = stored.path
        self._analysis, self._views = analysis, {}

    def _reread(self) -> Stored:
        graph = self._held.index.vectors.graph is not None
        return reading.read(Folder(self.name), silent, graph=graph, held=self._stored)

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


def _records(recipes: Recipe | Iterable[Recipe]) -> Iterable[Sourced]:
    return ((recipe, "") for recipe in ([recipes] if isinstance(recipes, Recipe) else recipes))

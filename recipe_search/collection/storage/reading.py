"""Opening a stored collection: its derived files are checked, and made again where damaged or stale."""

import logging
import shlex
import tempfile
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipe_search.collection.folder import Folder, UnwritableError
from recipe_search.collection.storage import arrays, manifest, writing
from recipe_search.collection.storage.manifest import BASE, EDITS, GRAPH, Entries, read_manifest
from recipe_search.collection.storage.recipe_file import DamagedRecipesError
from recipe_search.collection.store import FileStore
from recipe_search.errors import RecipeSearchError
from recipe_search.index.build import encoded
from recipe_search.index.index import Index, exact_up_to
from recipe_search.index.table import Table
from recipe_search.index.vectors import EditedVectorIndex, VectorIndex
from recipe_search.models.encoders import Encoder, load_encoder
from recipe_search.models.runs import encoder_that_made
from recipe_search.progress import Progress

PATIENCE_SECONDS = 180
"""The longest that opening a collection may spend on encoding it again unasked."""

_MOST_REPAIRS = 3
"""More would mean a failing disk, or another release that keeps rebuilding the files its own way."""

_LOADERS: dict[str, Callable[[Path], Any]] = {
    BASE.vectors: arrays.load_vectors,
    BASE.table: arrays.load_table,
    GRAPH: arrays.load_graph,
    EDITS.vectors: arrays.load_vectors,
    EDITS.table: arrays.load_table,
}
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stored:
    """An open generation."""

    path: Path
    store: FileStore
    encoder: Encoder
    entries: Entries
    """Those of its derived files that are sound."""
    loaded: dict[str, Any]
    """What each derived file holds."""

    def vectors(self) -> VectorIndex:
        base = self.loaded[BASE.vectors], self.loaded.get(GRAPH), exact_up_to(self.encoder, len(self.store))
        if self.store.overlay is None:
            return VectorIndex(*base)
        return EditedVectorIndex(*base, edits=self.loaded[EDITS.vectors], overlay=self.store.overlay)

    def table(self) -> Table:
        table, overlay = self.loaded[BASE.table], self.store.overlay
        return table if overlay is None else overlay.table(table, self.loaded[EDITS.table])

    def index(self) -> Index:
        return Index.of(self.encoder, self.vectors(), self.table())


def open_store(folder: Folder) -> tuple[Path, FileStore]:
    """The current generation and its recipes, without any index."""
    while True:
        generation = folder.require()
        folder.refuse_newer(read_manifest(generation).get("format"))
        edited = any((generation / name).exists() for name in EDITS)
        try:
            store = FileStore(generation / BASE.recipes, generation / EDITS.recipes if edited else None)
        except DamagedRecipesError:
            if folder.current() == generation:
                raise
        else:
            folder.refuse_newer(store.base.format)
            # Had it been replaced meanwhile, a sweep might have taken its edits first.
            if folder.current() == generation:
                return generation, store


def read(folder: Folder, progress: Progress, *, graph: bool = True, held: Stored | None = None) -> Stored:
    """Open a collection. Files that an earlier generation `held` has loaded are not read again."""
    repairs = 0
    while True:
        generation, store = open_store(folder)
        name = _encoder_name(generation, store)
        encoder = held.encoder if held and held.encoder.name == name else load_encoder(name)
        stored, faults = _checked(generation, store, encoder, graph, held)
        if not faults:
            return stored
        if folder.current() != generation:
            continue
        _refuse_slow_repair(folder, stored, faults)
        if (repairs := repairs + 1) > _MOST_REPAIRS:
            return _repaired_in_passing(stored, faults, progress)
        listed = ", ".join(f"{name} ({fault})" for name, fault in faults.items())
        try:
            with folder.locked():
                if folder.current() == generation:
                    _log.warning("Rebuilding in '%s': %s.", folder.name, listed)
                    _repair(folder, stored, faults, progress)
        except UnwritableError as error:
            _log.warning("The rebuilt files serve this run only: %s", error)
            return _repaired_in_passing(stored, faults, progress)
        held = stored


def _encoder_name(generation: Path, store: FileStore) -> str:
    """A shipped run that has since been retrained lives on under another name, and its vectors with it."""
    try:
        fingerprint = read_manifest(generation)["files"][BASE.vectors]["made_from"]["encoder"]
    except (KeyError, TypeError):
        fingerprint = None
    return encoder_that_made(store.base.encoder, fingerprint)


def _checked(
    generation: Path, store: FileStore, encoder: Encoder, graph: bool, held: Stored | None
) -> tuple[Stored, dict[str, str]]:
    """The files that can be used, and what is wrong with each of the others."""
    stored, faults = Stored(generation, store, encoder, {}, {}), dict[str, str]()
    described = read_manifest(generation)
    for name, load in _LOADERS.items():
        if name in EDITS and not store.edits:
            continue
        try:
            entry = described["files"].get(name)
            if entry is None or entry["made_from"] != manifest.made_from(name, encoder):
                faults[name] = "out of date"
            elif name == GRAPH and BASE.vectors in faults:
                faults[name] = faults[BASE.vectors]
            elif name == GRAPH and not graph:
                (generation / name).stat()
            elif held and name in held.loaded and held.entries.get(name) == entry:
                stored.loaded[name] = held.loaded[name]
            elif entry["xxh3"] == manifest.checksum(generation / name):
                stored.loaded[name] = load(generation / name)
            else:
                faults[name] = "damaged"
        except (KeyError, TypeError, AttributeError, OSError, ValueError, RuntimeError):
            faults[name] = "damaged"
        if name not in faults:
            stored.entries[name] = entry
    return stored, faults


def _refuse_slow_repair(folder: Folder, stored: Stored, faults: dict[str, str]) -> None:
    seconds = len(stored.store) / stored.encoder.recipes_per_second
    if BASE.vectors in faults and seconds > PATIENCE_SECONDS:
        raise RecipeSearchError(
            f"The vectors of {folder.name!r} are {faults[BASE.vectors]}, and making them again takes about "
            f"{seconds / 60:.0f} minutes. Its recipes are safe. "
            f"Run: recipe-search reindex {shlex.quote(folder.name)}"
        )


def _repair(folder: Folder, stored: Stored, faults: Collection[str], progress: Progress) -> None:
    recipes = [BASE.recipes, EDITS.recipes] if stored.store.edits else [BASE.recipes]
    with writing.new_generation(folder, stored.encoder) as (draft, commit):
        writing.carry_over(stored.path, draft, [*recipes, *stored.entries])
        _rebuild(draft, stored, faults, progress)
        commit(len(stored.store), stored.entries)


def _repaired_in_passing(stored: Stored, faults: Collection[str], progress: Progress) -> Stored:
    """For a folder that cannot be written. The files stay mapped after they are deleted."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _rebuild(Path(scratch), stored, faults, progress)
        stored.loaded.update({name: _LOADERS[name](Path(scratch) / name) for name in faults})
    return stored


def _rebuild(draft: Path, stored: Stored, faults: Collection[str], progress: Progress) -> None:
    store = stored.store
    layers = (BASE, store.base.recipe, range(store.base.size)), (EDITS, store.at, store.edited.tolist())
    for layer, recipe, slots in layers:
        if layer.vectors in faults:
            vectors = encoded(map(recipe, slots), stored.encoder, progress, len(slots))
            writing.write_vectors(draft / layer.vectors, vectors)
        if layer.table in faults:
            writing.write_table(draft / layer.table, map(recipe, slots), progress, len(slots))
    if GRAPH in faults:
        source = draft if BASE.vectors in faults else stored.path
        writing.write_graph(draft, source / BASE.vectors, progress)

"""Building and editing a stored collection. Each writes a new generation, then switches to it."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np

from recipe_search.collection.changes import Changes, Plan, Sourced
from recipe_search.collection.folder import STARTER, Folder
from recipe_search.collection.storage import arrays, reading, writing
from recipe_search.collection.storage.manifest import BASE, EDITS, read_manifest
from recipe_search.collection.storage.reading import Stored
from recipe_search.collection.storage.recipe_file import Row, recipe_writer
from recipe_search.collection.store import FileStore
from recipe_search.errors import RecipeSearchError
from recipe_search.index.build import CHUNK, derive, encode
from recipe_search.index.overlay import Overlay
from recipe_search.index.table import joined
from recipe_search.models.encoders import FAST, load_encoder
from recipe_search.models.static import Vectors
from recipe_search.progress import Progress

SMALL_EDIT = 100
"""An edit of fewer recipes never rebuilds the rest."""
FOLDED_SHARE = 0.1
"""A larger one does, once the edits amount to this share of the base."""


def editable_folder(name: str) -> Folder:
    if name.casefold() == STARTER:
        raise RecipeSearchError(
            f"{STARTER!r} is the built-in cookbook and cannot be changed. Choose another name."
        )
    return Folder(name)


def check_target(name: str, *, replace: bool = False, add: bool = False, update: bool = False) -> Folder:
    """The folder that a build would write, if it may: a check to make before reading large files."""
    given = [
        flag for flag, chosen in {"--replace": replace, "--add": add, "--update": update}.items() if chosen
    ]
    if len(given) > 1:
        raise RecipeSearchError(f"Choose {given[0]} or {given[1]}, not both.")
    folder = editable_folder(name)
    if generation := folder.current():
        if not (replace or add or update):
            raise RecipeSearchError(
                f"A collection called {name!r} exists. Use --update, --add, --replace or another name."
            )
        folder.refuse_newer(read_manifest(generation).get("format"))
    return folder


def build(
    records: Iterable[Sourced],
    folder: Folder,
    *,
    encoder: str | None = None,
    replace: bool = False,
    add: bool = False,
    update: bool = False,
    progress: Progress,
    total: int | None = None,
) -> Changes:
    """Store a stream of records as `Collection.build` does, and make the collection the default."""
    stream = iter(records)
    if (first := next(stream, None)) is None:
        raise RecipeSearchError("There are no recipes to index.")
    stream = chain([first], stream)
    with folder.locked():
        check_target(folder.name, replace=replace, add=add, update=update)
        if (add or update) and folder.current():
            rows = Plan.updating if update else Plan.adding
            changes = edit(folder, lambda plan: rows(plan, stream), progress, encoder=encoder)
        else:
            plan, model = Plan(folder.name), load_encoder(encoder or FAST)
            with writing.new_generation(folder, model) as (draft, commit):
                size = writing.write_base(draft, plan.adding(stream), model, progress, total)
                commit(size, {})
            changes = plan.changes()
        folder.make_default()
    return changes


def edit(
    folder: Folder,
    rows: Callable[[Plan], Iterable[Row]],
    progress: Progress,
    *,
    encoder: str | None = None,
    held: Stored | None = None,
) -> Changes:
    """Store the rows that a plan gives. With another `encoder`, every recipe is encoded again."""
    with folder.locked():
        generation, store = reading.open_store(folder)
        model = load_encoder(encoder) if encoder else None
        if model and model.name != store.base.encoder:
            stored, kept = Stored(generation, store, model, {}, {}), False
        else:
            stored, kept = reading.read(folder, progress, graph=False, held=held), True
        plan = Plan(folder.name, stored.store)
        with writing.new_generation(folder, stored.encoder) as (draft, commit):
            written, deleted = _write_edits(draft, stored, rows(plan))
            if kept and not written and not deleted:
                return plan.changes()
            with closing(FileStore(stored.path / BASE.recipes, draft / EDITS.recipes)) as edited:
                many = max(SMALL_EDIT, FOLDED_SHARE * edited.base.size - _pending(stored.store))
                if folded := not kept or len(written) + len(deleted) >= many:
                    vectors = _vectors(stored, edited, written, progress) if kept else None
                    everything = edited.renumbered()
                    writing.write_base(draft, everything, stored.encoder, progress, len(edited), vectors)
                else:
                    _derive_edits(draft, stored, edited, written, deleted, progress)
            if folded:
                (draft / EDITS.recipes).unlink()
                carried = {}
            else:
                carried = {name: entry for name, entry in stored.entries.items() if name not in EDITS}
                writing.carry_over(stored.path, draft, [BASE.recipes, *carried])
            commit(len(edited), carried)
    return plan.changes()


def reindex(folder: Folder, encoder: str | None, progress: Progress) -> None:
    """Fold the edits into the base, and derive everything again."""
    with folder.locked():
        _, store = reading.open_store(folder)
        model = load_encoder(encoder or store.base.encoder)
        with writing.new_generation(folder, model) as (draft, commit), closing(store):
            size = writing.write_base(draft, store.renumbered(), model, progress, len(store))
            commit(size, {})


def _pending(store: FileStore) -> int:
    return store.edits.size if store.edits else 0


def _write_edits(draft: Path, stored: Stored, rows: Iterable[Row]) -> tuple[list[int], list[int]]:
    """Put the rows over the earlier edits. Gives the slots written, in order, and those deleted."""
    if stored.store.edits:
        shutil.copyfile(stored.path / EDITS.recipes, draft / EDITS.recipes)
    written: list[int] = []
    deleted: list[int] = []
    with recipe_writer(draft / EDITS.recipes, stored.encoder.name) as write:
        for row in rows:
            write(row)
            (written if row.recipe else deleted).append(row.slot)
    return sorted(written), deleted


def _derive_edits(
    draft: Path, stored: Stored, edited: FileStore, written: list[int], deleted: list[int], progress: Progress
) -> None:
    """Analyse and encode only the recipes just written, and lay them over the earlier edits."""
    tables, blocks = zip(
        *derive(map(edited.at, written), stored.encoder, progress, len(written)), strict=True
    )
    table, vectors = joined(tables), np.concatenate(blocks)
    if stored.store.edits:
        overlay = Overlay.of(stored.store.edited, np.array(written, np.int64), np.array(deleted, np.int64))
        table = overlay.table(stored.loaded[EDITS.table], table)
        vectors = overlay.take(stored.loaded[EDITS.vectors], vectors, np.arange(len(overlay)))
    arrays.save_table(table, draft / EDITS.table)
    writing.write_vectors(draft / EDITS.vectors, [vectors])


def _vectors(stored: Stored, edited: FileStore, written: list[int], progress: Progress) -> Iterator[Vectors]:
    """Every recipe's vector, in blocks. Only those just written are encoded."""
    known, before = stored.vectors(), np.array(stored.store.slots())
    slots = np.array(edited.slots(), dtype=np.int64)
    is_new = np.isin(slots, written)
    for start in range(0, max(len(slots), 1), CHUNK):
        progress("Encoding recipes", start, len(slots))
        block, new = slots[start : start + CHUNK], is_new[start : start + CHUNK]
        encoded = encode([edited.at(slot) for slot in block[new].tolist()], stored.encoder)
        vectors = np.empty((len(block), encoded.shape[1]), dtype=np.float32)
        vectors[new], vectors[~new] = encoded, known.take(before.searchsorted(block[~new]))
        yield vectors

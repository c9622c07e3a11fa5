"""Writing a collection's files, and reading them back: checked, and rebuilt where damaged or stale."""

import json
import logging
import mmap
import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64, xxh3_64_hexdigest

from recipe_search import analysis, food, text
from recipe_search.collection.folder import MANIFEST, Folder
from recipe_search.collection.store import SqliteStore
from recipe_search.errors import RecipeSearchError
from recipe_search.food import lexicon
from recipe_search.index.catalogue import Catalogue
from recipe_search.index.foods import FoodIndex
from recipe_search.index.index import Index, Parts, complete
from recipe_search.index.keywords import KeywordIndex
from recipe_search.index.vectors import load_graph, save_graph
from recipe_search.models.encoders import Encoder, load_encoder
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe
from recipe_search.text import vocabulary

FORMAT = 1
RECIPES = "recipes.sqlite"
PATIENCE_SECONDS = 180
"""The longest that opening a collection may spend on encoding it again unasked."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _File:
    """How one derived part is kept. Raise `revision` when the code that makes it changes its result."""

    name: str
    revision: int
    save: Callable[[Any, Path], None]
    load: Callable[[Path], Any]


def _load_vectors(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, mmap_mode="r"))


def _load_graph(path: Path) -> Any:
    return load_graph(path, _load_vectors(path.with_name("vectors.npy")).shape[1])


_FILES = {
    "vectors": _File("vectors.npy", 1, lambda vectors, path: np.save(path, vectors), _load_vectors),
    "graph": _File("graph.hnsw", 1, save_graph, _load_graph),
    "keywords": _File("keywords.npz", 1, KeywordIndex.save, KeywordIndex.load),
    "foods": _File("foods.npz", 1, FoodIndex.save, FoodIndex.load),
    "catalogue": _File("catalogue.npz", 1, Catalogue.save, Catalogue.load),
}


@dataclass(frozen=True)
class Stored:
    """An open generation."""

    path: Path
    store: SqliteStore
    index: Index


def open_store(folder: Folder) -> tuple[Path, SqliteStore]:
    """The current generation and its recipes, without any index."""
    while True:
        generation = folder.require()
        _refuse_newer(folder, _manifest(generation).get("format"))
        try:
            store = SqliteStore(generation / RECIPES)
        except RecipeSearchError:
            if folder.current() == generation:
                raise
        else:
            _refuse_newer(folder, store.format)
            return generation, store


def refuse_newer(folder: Folder) -> None:
    """Stop a build from overwriting what a later release stored."""
    if generation := folder.current():
        _refuse_newer(folder, _manifest(generation).get("format"))


def write(
    folder: Folder, recipes: Sequence[Recipe], encoder: Encoder, kept: Parts, progress: Progress
) -> Stored:
    """Store the recipes as a new generation. The caller holds the lock."""
    with folder.new_generation() as draft:
        parts = complete(
            kept,
            recipes,
            encoder,
            progress,
            lambda: SqliteStore.write(draft / RECIPES, recipes, FORMAT, encoder.name),
        )
        _save(draft, parts, encoder, len(recipes))
    return Stored(*open_store(folder), Index.of(parts, encoder))


def read(folder: Folder, progress: Progress) -> Stored:
    """Open a collection, first making again whichever derived files are damaged or out of date."""
    generation, store = open_store(folder)
    encoder = load_encoder(store.encoder)
    parts, faults = _intact_parts(generation, encoder)
    if not faults:
        return Stored(generation, store, Index.of(parts, encoder))
    seconds = len(store) / encoder.recipes_per_second
    if "vectors" in faults and seconds > PATIENCE_SECONDS and folder.current() == generation:
        raise RecipeSearchError(
            f"The vectors of {folder.name!r} are {faults['vectors']}, and making them again takes about "
            f"{seconds / 60:.0f} minutes. Its recipes are safe. "
            f"Run: recipe-search reindex {shlex.quote(folder.name)}"
        )
    with folder.locked():
        if folder.current() == generation:
            listed = ", ".join(f"{_FILES[part].name} ({fault})" for part, fault in faults.items())
            _log.warning("Rebuilding in '%s': %s.", folder.name, listed)
            return _repair(folder, generation, store, parts, encoder, progress)
    return read(folder, progress)


def intact_vectors(generation: Path, encoder: Encoder) -> np.ndarray | None:
    """The stored vectors, if they are whole and this encoder made them."""
    return (
        None if _fault(generation, "vectors", encoder) else _load_vectors(generation / _FILES["vectors"].name)
    )


def _repair(
    folder: Folder, generation: Path, store: SqliteStore, sound: Parts, encoder: Encoder, progress: Progress
) -> Stored:
    parts = complete(sound, store.read(range(len(store))), encoder, progress)
    try:
        with folder.new_generation() as draft:
            for name in (RECIPES, *(_FILES[part].name for part in sound)):
                _link(generation / name, draft / name)
            _save(draft, parts, encoder, len(store))
        generation, store = open_store(folder)
    except RecipeSearchError as error:
        _log.warning("The rebuilt files serve this run only: %s", error)
    return Stored(generation, store, Index.of(parts, encoder))


def _link(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def _save(draft: Path, parts: Parts, encoder: Encoder, recipes: int) -> None:
    files = {}
    for part, file in _FILES.items():
        if not (draft / file.name).exists():
            file.save(parts[part], draft / file.name)
        files[file.name] = {"xxh3": _checksum(draft / file.name), "made_from": _made_from(part, encoder)}
    manifest = {"format": FORMAT, "recipes": recipes, "encoder": encoder.name, "files": files}
    (draft / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def _intact_parts(generation: Path, encoder: Encoder) -> tuple[Parts, dict[str, str]]:
    """The parts that can be used, and what is wrong with each of the others."""
    parts: Parts = {}
    faults: dict[str, str] = {}
    for part, file in _FILES.items():
        fault = faults.get("vectors") if part == "graph" else None
        if not (fault := fault or _fault(generation, part, encoder)):
            try:
                parts[part] = file.load(generation / file.name)
            except (OSError, RuntimeError):
                fault = "missing"
        if fault:
            faults[part] = fault
    return parts, faults


def _fault(generation: Path, part: str, encoder: Encoder) -> str | None:
    name = _FILES[part].name
    try:
        entry = _manifest(generation)["files"][name]
        if entry["made_from"] != _made_from(part, encoder):
            return "out of date"
        return None if entry["xxh3"] == _checksum(generation / name) else "damaged"
    except (KeyError, TypeError, OSError, ValueError):
        return "damaged"


def _made_from(part: str, encoder: Encoder) -> dict[str, Any]:
    made_from: dict[str, Any] = {"revision": _FILES[part].revision}
    if part in ("vectors", "graph"):
        made_from["encoder"] = encoder.fingerprint
    if part == "foods":
        made_from["lexicon"] = _lexicon_fingerprint()
    return made_from


@cache
def _lexicon_fingerprint() -> str:
    """Covers the code that reads a recipe, as well as the lexicon's and the language's files."""
    digest = xxh3_64()
    code = (Path(package.__file__ or "").parent for package in (text, food, analysis))
    for folder in (lexicon.FOLDER, vocabulary.FOLDER, *code):
        for path in sorted(folder.rglob("*.toml")) + sorted(folder.rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _checksum(path: Path) -> str:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        return xxh3_64_hexdigest(contents)


def _manifest(generation: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((generation / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _refuse_newer(folder: Folder, version: object) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise RecipeSearchError(
            f"The collection {folder.name!r} is in format {version}, and this release reads up to format "
            f"{FORMAT}. Upgrade recipe-search to open it."
        )

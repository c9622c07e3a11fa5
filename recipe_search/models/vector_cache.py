"""Encoding recipes once. Vectors are kept at half precision, under the exact texts that made them."""

import os
import tempfile
import threading
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import xxhash
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from recipe_search.models.encoders import Encoder
from recipe_search.models.static import Vectors, unit
from recipe_search.models.transformer import RunEncoder, TransformerEncoder
from recipe_search.paths import home
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe

STARTER_VECTORS = "starter-vectors.npz"
CACHE_BYTES = 500_000_000
_BATCH = 128

_Known = dict[int, NDArray[np.float16]]


def cached_vectors(encoder: Encoder, recipes: Sequence[Recipe], progress: Progress = silent) -> Vectors:
    """The recipes' unit vectors, encoding only the texts that neither the run nor the cache has."""
    if not (recipes and isinstance(encoder, TransformerEncoder)):
        return encoder.encode_recipes(recipes)
    keys, texts = _texts(encoder, recipes)
    known = _read(encoder.folder / STARTER_VECTORS, encoder) if isinstance(encoder, RunEncoder) else {}
    if missing := {key: text for key, text in texts.items() if key not in known}:
        name = xxhash.xxh3_64_hexdigest(np.array(sorted(missing), dtype=np.uint64).tobytes())
        path = home() / "cache" / f"{encoder.fingerprint}-{name}.npz"
        with _lock(path):
            if (found := _read(path, encoder)).keys() != missing.keys():
                found = _encode(encoder, missing, progress)
                with suppress(OSError):  # A full or read-only disk only costs the time to encode again.
                    _write(path, encoder, found)
                    _trim(path.parent)
        known |= found
    return unit(np.array([known[key] for key in keys], dtype=np.float32))


def ship_vectors(encoder: RunEncoder, recipes: Sequence[Recipe], progress: Progress = silent) -> Path:
    """Store the recipes' vectors in the run's own folder, where `cached_vectors` looks first."""
    path = encoder.folder / STARTER_VECTORS
    _write(path, encoder, _encode(encoder, _texts(encoder, recipes)[1], progress))
    path.chmod(0o644)
    return path


@cached(LRUCache(256), lock=threading.Lock())
def _lock(path: Path) -> threading.Lock:
    """Makes a second thread wait for the vectors that the first is encoding."""
    return threading.Lock()


def _texts(encoder: TransformerEncoder, recipes: Sequence[Recipe]) -> tuple[list[int], dict[int, str]]:
    texts = [encoder.recipe_text(recipe) for recipe in recipes]
    keys = [xxhash.xxh3_64_intdigest(text.encode(errors="replace")) for text in texts]
    return keys, dict(zip(keys, texts, strict=True))


def _encode(encoder: TransformerEncoder, texts: dict[int, str], progress: Progress) -> _Known:
    """In order of length, so that a batch needs little padding."""
    keys, stage = sorted(texts, key=lambda key: len(texts[key])), f"Encoding recipes with {encoder.name}"
    vectors: _Known = {}
    for start in range(0, len(keys), _BATCH):
        progress(stage, start, len(keys))
        batch = keys[start : start + _BATCH]
        vectors.update(
            zip(batch, encoder.encode_texts([texts[key] for key in batch]).astype(np.float16), strict=True)
        )
    progress(stage, len(keys), len(keys))
    return vectors


def _read(path: Path, encoder: Encoder) -> _Known:
    """Nothing, if the file is absent, is from other weights, or fails its zip checksums."""
    unreadable = (OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile)
    with suppress(*unreadable), zipfile.ZipFile(path) as archive:
        if archive.testzip() is None:
            with np.load(path) as saved:
                if saved["fingerprint"] == encoder.fingerprint:
                    return dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))
    return {}


def _write(path: Path, encoder: Encoder, known: _Known) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, partial = tempfile.mkstemp(dir=path.parent, suffix=".npz")
    with os.fdopen(handle, "wb") as file:
        keys, vectors = np.array(list(known), dtype=np.uint64), np.array(list(known.values()))
        np.savez(file, fingerprint=encoder.fingerprint, keys=keys, vectors=vectors)
    Path(partial).replace(path)


def _trim(folder: Path) -> None:
    """Every upload that a visitor compares adds files, so the oldest make room."""
    held = 0
    for path in sorted(folder.glob("*.npz"), key=lambda path: -path.stat().st_mtime):
        if held > CACHE_BYTES:
            path.unlink()
        else:
            held += path.stat().st_size

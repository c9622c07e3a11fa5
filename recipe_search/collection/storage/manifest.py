"""Which files a generation has, and telling whether a derived one is whole and up to date."""

import json
import mmap
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from xxhash import xxh3_64, xxh3_64_hexdigest

from recipe_search.food.lexicon import refresh_lexicon
from recipe_search.models.encoders import Encoder
from recipe_search.paths import ASSETS

FORMAT = 2
MANIFEST = "manifest.json"

Entries = dict[str, Any]
"""For each derived file, its checksum and what it was made from."""


class Layer(NamedTuple):
    """The files for one set of recipes."""

    recipes: str
    vectors: str
    table: str


BASE = Layer("recipes.sqlite", "vectors.npy", "table.arrays")
EDITS = Layer("edits.sqlite", "edits-vectors.npy", "edits-table.arrays")
GRAPH = "graph.arrays"
DERIVED = (BASE.vectors, BASE.table, GRAPH, EDITS.vectors, EDITS.table)

_REVISIONS = {BASE.vectors: 1, EDITS.vectors: 1, GRAPH: 3}
"""Raise one when the code that makes that file changes its result."""

_PACKAGE = Path(__file__).parents[2]
_SOURCES = (
    *(_PACKAGE / name for name in ("text", "food", "analysis", "index")),
    *(ASSETS / name for name in ("lexicon", "language", "amounts", "models/facets")),
)
"""All that a table is made by. A change to any file in these makes it out of date."""


def read_manifest(generation: Path) -> dict[str, Any]:
    """Nothing, if it is missing or damaged."""
    try:
        manifest = json.loads((generation / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def made_from(name: str, encoder: Encoder) -> dict[str, Any]:
    if name in _REVISIONS:
        return {"revision": _REVISIONS[name], "encoder": encoder.fingerprint}
    return {"analysis": analysis_fingerprint()}


def analysis_fingerprint() -> str:
    """Changes with the code that reads a recipe, the shipped vocabulary and the user's own lexicon."""
    return xxh3_64_hexdigest((_shipped_fingerprint() + refresh_lexicon()).encode(errors="replace"))


@cache
def _shipped_fingerprint() -> str:
    digest = xxh3_64()
    for folder in _SOURCES:
        for path in sorted(folder.rglob("[!.]*"), key=Path.as_posix):
            if path.is_file() and path.suffix != ".md" and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()


def checksum(path: Path) -> str:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        return xxh3_64_hexdigest(contents)

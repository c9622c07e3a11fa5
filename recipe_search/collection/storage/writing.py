"""Writing a generation's files, in chunks, so that memory does not grow with the recipes' text."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from recipe_search.collection.folder import Folder
from recipe_search.collection.storage import arrays
from recipe_search.collection.storage.manifest import (
    BASE,
    DERIVED,
    FORMAT,
    GRAPH,
    MANIFEST,
    Entries,
    checksum,
    made_from,
)
from recipe_search.collection.storage.recipe_file import Row, recipe_writer
from recipe_search.index.build import derive
from recipe_search.index.graph import build_graph
from recipe_search.index.table import Table, joined
from recipe_search.models.encoders import Encoder
from recipe_search.models.static import Vectors
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe


@contextmanager
def new_generation(folder: Folder, encoder: Encoder) -> Iterator[tuple[Path, Callable[[int, Entries], None]]]:
    """A draft, and the function that commits it, given its size and the entries of the files carried over."""
    # Taken first: a lexicon that is edited during a long build has to leave the result out of date.
    sources = {name: made_from(name, encoder) for name in DERIVED}
    with folder.draft() as draft:

        def commit(recipes: int, carried: Entries) -> None:
            files = {
                name: carried.get(name) or {"xxh3": checksum(draft / name), "made_from": sources[name]}
                for name in DERIVED
                if (draft / name).exists()
            }
            about = {"format": FORMAT, "recipes": recipes, "encoder": encoder.name}
            manifest = {**about, "replaces": folder.to_replace(), "files": files}
            (draft / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
            folder.commit(draft)

        yield draft, commit


def write_base(
    draft: Path,
    rows: Iterable[Row],
    encoder: Encoder,
    progress: Progress,
    total: int | None = None,
    vectors: Iterable[Vectors] | None = None,
) -> int:
    """Write the rows and all that is derived from them, and count them. Given `vectors`, none is encoded."""
    with (
        recipe_writer(draft / BASE.recipes, encoder.name) as write,
        arrays.vector_writer(draft / BASE.vectors) as append,
    ):

        def recipes() -> Iterator[Recipe]:
            for row in rows:
                write(row)
                assert row.recipe is not None
                yield row.recipe

        def tables() -> Iterator[Table]:
            for table, encoded in derive(recipes(), encoder if vectors is None else None, progress, total):
                if encoded is not None:
                    append(encoded)
                yield table

        for block in vectors or ():
            append(block)
        arrays.save_table(joined(tables(), draft), draft / BASE.table)
    write_graph(draft, draft / BASE.vectors, progress)
    return len(arrays.load_vectors(draft / BASE.vectors))


def write_table(path: Path, recipes: Iterable[Recipe], progress: Progress, total: int) -> None:
    tables = (table for table, _ in derive(recipes, None, progress, total))
    arrays.save_table(joined(tables, path.parent), path)


def write_vectors(path: Path, blocks: Iterable[Vectors]) -> None:
    with arrays.vector_writer(path) as append:
        for block in blocks:
            append(block)


def write_graph(draft: Path, vectors: Path, progress: Progress) -> None:
    arrays.save_graph(build_graph(arrays.load_vectors(vectors), progress), draft / GRAPH)


def carry_over(generation: Path, draft: Path, names: Iterable[str]) -> None:
    """Give a draft some files as they are: at no cost, where the file system has hard links."""
    for name in names:
        try:
            os.link(generation / name, draft / name)
        except OSError:
            shutil.copyfile(generation / name, draft / name)

"""Writing a generation's files, in chunks, so that memory does not grow with the recipes' text."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from recipe_search.collection.folder import Folder
from recipe_search.collection.storage import arrays
from recipe_search.collection.storage.manifest import BASE, GRAPH, Entries, write_manifest
from recipe_search.collection.storage.recipe_file import Row, recipe_writer
from recipe_search.index.build import derive
from recipe_search.index.graph import build_graph
from recipe_search.index.table import Table, joined
from recipe_search.models.encoders import Encoder
from recipe_search.models.static import Vectors
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe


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
        arrays.save_table(joined(tables()), draft / BASE.table)
    write_graph(draft, draft / BASE.vectors, progress)
    return len(arrays.load_vectors(draft / BASE.vectors))


def write_table(path: Path, recipes: Iterable[Recipe], progress: Progress, total: int) -> None:
    arrays.save_table(joined(table for table, _ in derive(recipes, None, progress, total)), path)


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


def commit(folder: Folder, draft: Path, encoder: Encoder, recipes: int, carried: Entries) -> None:
    write_manifest(draft, encoder, recipes, carried, folder.to_replace())
    folder.commit(draft)

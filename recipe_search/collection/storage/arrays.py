"""Tables, vectors and graphs as files that are mapped into memory, so that opening reads almost nothing."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from recipe_search.index.graph import Graph
from recipe_search.index.postings import PackedPostings, Postings
from recipe_search.index.table import Table
from recipe_search.index.texts import PackedTexts, Texts
from recipe_search.models.static import Vectors

_ALIGNMENT = 64
_PACKED: dict[str, Any] = {kind.__name__: kind for kind in (PackedPostings, PackedTexts)}


def save_table(table: Table, path: Path) -> None:
    values: dict[str, Any] = {}
    for name, rows in table.items():
        if isinstance(rows, Postings | Texts):
            packed = rows.packed()
            values[name] = {"kind": type(packed).__name__, "parts": list(vars(packed))}
            values |= {f"{name}.{part}": value for part, value in vars(packed).items()}
        else:
            values[name] = rows
    _save(values, path)


def load_table(path: Path) -> Table:
    table = _load(path)
    for name in [name for name, value in table.items() if isinstance(value, dict)]:
        parts = {part: table.pop(f"{name}.{part}") for part in table[name]["parts"]}
        table[name] = _PACKED[table[name]["kind"]](**parts)
    return table


def save_graph(graph: Graph, path: Path) -> None:
    _save(graph.state(), path)


def load_graph(path: Path) -> Graph:
    return Graph.restored(_load(path))


@contextmanager
def vector_writer(path: Path) -> Iterator[Callable[[Vectors], None]]:
    """A function that appends rows to a NumPy file."""
    rows = 0
    with path.open("wb") as file:

        def append(vectors: Vectors) -> None:
            nonlocal rows
            rows += len(vectors)
            # NumPy pads its header so that the number of rows can grow in place.
            file.seek(0)
            header = {"descr": "<f4", "fortran_order": False, "shape": (rows, vectors.shape[1])}
            np.lib.format.write_array_header_1_0(file, header)
            file.seek(0, 2)
            file.write(vectors.astype("<f4", copy=False).tobytes())

        yield append


def load_vectors(path: Path) -> Vectors:
    return np.asarray(np.load(path, mmap_mode="r"))


def _save(values: dict[str, Any], path: Path) -> None:
    """A line of JSON with the plain values and the arrays' shapes, then each array's bytes."""
    arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
    header = {
        "values": {name: value for name, value in values.items() if name not in arrays},
        "arrays": {name: (array.dtype.str, array.shape) for name, array in arrays.items()},
    }
    with path.open("wb") as file:
        file.write(json.dumps(header).encode() + b"\n")
        for array in arrays.values():
            file.write(bytes(-file.tell() % _ALIGNMENT))
            file.write(array.ravel().view(np.uint8).data)


def _load(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        header, offset = json.loads(file.readline()), file.tell()
        contents = np.memmap(file, mode="r")
    values = header["values"]
    for name, (dtype, shape) in header["arrays"].items():
        offset += -offset % _ALIGNMENT
        values[name] = np.ndarray(shape, dtype, contents, offset)
        offset += values[name].nbytes
    return values

"""The form that every part of an index is kept in, so that it can be built in chunks, stored and edited."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from math import prod
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Protocol

import numpy as np

from recipe_search.analysis.analysis import Analysis
from recipe_search.index.postings import PackedPostings, Postings, in_order
from recipe_search.index.texts import PackedTexts, Texts

Table = Mapping[str, Any]
"""By name, `Postings`, `Texts` and arrays with one row for each recipe."""

_HELD_BYTES = 16 << 20


class Part(Protocol):
    """One view of a collection, such as its keywords."""

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        """The rows of some recipes, or of none. Each row depends on its own recipe alone."""

    def __init__(self, table: Table) -> None:
        """Read a whole collection's table, and work out from it whatever depends on all the recipes."""


def joined(tables: Iterable[Table], scratch: Path | None = None) -> Table:
    """One table with the rows of several, in order. Given a `scratch` folder, many chunks wait on disk."""
    columns: dict[str, _JoinedArrays | _JoinedTexts | _JoinedPostings] = {}
    with SpooledTemporaryFile(_HELD_BYTES if scratch else 0, dir=str(scratch) if scratch else None) as file:
        for table in tables:
            for name, rows in table.items():
                if name not in columns:
                    columns[name] = _joiner(rows)(_Chunks(file))
                columns[name].append(rows)
        return {name: column.finish() for name, column in columns.items()}


def _joiner(rows: Any) -> Callable[["_Chunks"], Any]:
    if isinstance(rows, Postings):
        return _JoinedPostings
    return _JoinedTexts if isinstance(rows, Texts) else _JoinedArrays


class _Chunks:
    """One column's arrays, chunk by chunk, in a file that all the columns share."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._chunks: list[tuple[int, list[tuple[tuple[int, ...], np.dtype]]]] = []

    def append(self, *arrays: np.ndarray) -> None:
        self._chunks.append((self._file.seek(0, io.SEEK_END), [(a.shape, a.dtype) for a in arrays]))
        self._file.writelines(array.tobytes() for array in arrays)

    def __iter__(self) -> Iterator[list[np.ndarray]]:
        for start, forms in self._chunks:
            self._file.seek(start)
            yield [
                np.ndarray(shape, kind, self._file.read(prod(shape) * kind.itemsize)) for shape, kind in forms
            ]


class _JoinedArrays:
    def __init__(self, chunks: _Chunks) -> None:
        self._chunks = chunks

    def append(self, rows: np.ndarray) -> None:
        self._chunks.append(rows)

    def finish(self) -> np.ndarray:
        return np.concatenate([rows for (rows,) in self._chunks])


class _JoinedTexts:
    def __init__(self, chunks: _Chunks) -> None:
        self._chunks = chunks

    def append(self, rows: Texts) -> None:
        packed = rows.packed()
        self._chunks.append(np.diff(packed.starts), packed.data)

    def finish(self) -> PackedTexts:
        sizes, data = [np.zeros(1, np.int64)], bytearray()
        for own_sizes, own_data in self._chunks:
            sizes.append(own_sizes)
            data += own_data.data
        return PackedTexts(np.concatenate(sizes).cumsum(), np.frombuffer(data, np.uint8))


class _JoinedPostings:
    """Holds each chunk in as few bytes as it can, and moves its entries once, straight to their places."""

    def __init__(self, chunks: _Chunks) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._chunks, self._firsts = chunks, [0]

    def append(self, rows: Postings) -> None:
        chunk = rows.packed()
        terms = np.fromiter(map(self._numbers.__getitem__, chunk.labels), dtype=np.int32)
        sizes = np.diff(chunk.starts).astype(np.int32)
        self._chunks.append(terms, sizes, chunk.recipes.astype(np.min_scalar_type(len(chunk))), chunk.fields)
        self._firsts.append(self._firsts[-1] + len(chunk))

    def finish(self) -> PackedPostings:
        labels, renumbered = in_order(list(self._numbers))
        starts = np.zeros(len(labels) + 1, dtype=np.int64)
        for terms, sizes, _, _ in self._chunks:
            starts[renumbered[terms] + 1] += sizes
        starts = starts.cumsum()
        all_recipes, all_fields = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.uint8)
        filled = starts[:-1].copy()
        for first, (terms, sizes, recipes, fields) in zip(self._firsts, self._chunks, strict=False):
            terms = renumbered[terms]
            places = (filled[terms] - sizes.cumsum() + sizes).repeat(sizes) + np.arange(len(recipes))
            all_recipes[places], all_fields[places] = recipes.astype(np.int32) + first, fields
            filled[terms] += sizes
        return PackedPostings(labels, self._firsts[-1], starts, all_recipes, all_fields)

"""The form that every part of an index is kept in, so that it can be built in chunks, stored and edited."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, Protocol

import numpy as np

from recipe_search.analysis.analysis import Analysis
from recipe_search.index.postings import PackedPostings, Postings, in_order

Table = dict[str, Any]
"""By name, `Postings` and arrays with one row for each recipe."""


class Part(Protocol):
    """One view of a collection, such as its keywords."""

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        """The rows of some recipes, or of none. Each row depends on its own recipe alone."""

    def __init__(self, table: Table) -> None:
        """Read a whole collection's table, and work out from it whatever depends on all the recipes."""


def joined(tables: Iterable[Table]) -> Table:
    """One table with the rows of several, in order."""
    arrays: dict[str, list[np.ndarray]] = defaultdict(list)
    postings: dict[str, _JoinedPostings] = defaultdict(_JoinedPostings)
    for table in tables:
        for name, rows in table.items():
            if isinstance(rows, Postings):
                postings[name].append(rows.packed())
            else:
                arrays[name].append(rows)
    whole: Table = {name: np.concatenate(chunks) for name, chunks in arrays.items()}
    return whole | {name: postings.pop(name).finish() for name in list(postings)}


class _JoinedPostings:
    """Holds each chunk in as few bytes as it can, and moves its entries once, straight to their places."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        # One block, as the system gets a large one back when it is freed, and many small ones not.
        self._bytes = bytearray()
        self._chunks: list[tuple[int, list[tuple[np.dtype, int, int]]]] = []
        self._size = 0

    def append(self, chunk: PackedPostings) -> None:
        terms = np.fromiter(map(self._numbers.__getitem__, chunk.labels), dtype=np.int32)
        sizes = np.diff(chunk.starts).astype(np.int32)
        recipes = chunk.recipes.astype(np.min_scalar_type(len(chunk)))
        spans = []
        for array in (terms, sizes, recipes, chunk.fields):
            spans.append((array.dtype, len(array), len(self._bytes)))
            self._bytes += array.tobytes()
        self._chunks.append((self._size, spans))
        self._size += len(chunk)

    def finish(self) -> PackedPostings:
        labels, renumbered = in_order(list(self._numbers))
        starts = np.zeros(len(labels) + 1, dtype=np.int64)
        for _, (terms, sizes, _, _) in self._unpacked():
            starts[renumbered[terms] + 1] += sizes
        starts = starts.cumsum()
        all_recipes, all_fields = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.uint8)
        filled = starts[:-1].copy()
        for first, (terms, sizes, recipes, fields) in self._unpacked():
            terms = renumbered[terms]
            places = (filled[terms] - sizes.cumsum() + sizes).repeat(sizes) + np.arange(len(recipes))
            all_recipes[places], all_fields[places] = recipes.astype(np.int32) + first, fields
            filled[terms] += sizes
        return PackedPostings(labels, self._size, starts, all_recipes, all_fields)

    def _unpacked(self) -> Iterator[tuple[int, list[np.ndarray]]]:
        for first, spans in self._chunks:
            yield first, [np.frombuffer(self._bytes, *span) for span in spans]

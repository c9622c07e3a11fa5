"""Laying a few edited recipes over many unchanged ones, so that a search sees one plain table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from recipe_search.index.postings import Fields, PackedPostings, Positions, Postings, in_order
from recipe_search.index.table import Table
from recipe_search.index.texts import Texts

_REMEMBERED_COLUMNS = 512


@dataclass(frozen=True, eq=False)
class Overlay:
    """Where the rows of a base and of its edits stand in the result, whose positions have no gaps."""

    slots: Positions
    """For each position, its slot: a number that a recipe keeps through edits, and that orders them."""
    rows: Positions
    """For each position, its row. The edits' rows are numbered on from the base's."""
    base: Positions
    """The position of each row of the base, or -1 if it was replaced or deleted."""
    edits: Positions
    """The position of each row of the edits."""

    @classmethod
    def of(cls, base: Positions, edits: Positions, deleted: Positions) -> "Overlay":
        """From the slots of the base's rows, of the edits' rows and of the deleted recipes."""
        slots = np.concatenate([base, edits])
        kept = np.concatenate([~np.isin(base, np.concatenate([edits, deleted])), np.ones(len(edits), bool)])
        rows = np.flatnonzero(kept)[slots[kept].argsort(kind="stable")]
        places = np.full(len(slots), -1, dtype=np.int32)
        places[rows] = np.arange(len(rows))
        return cls(slots[rows], rows, places[: len(base)], places[len(base) :])

    def __len__(self) -> int:
        return len(self.rows)

    def table(self, base: Table, edits: Table) -> Table:
        return _EditedTable(base, edits, self)

    def take(self, base: np.ndarray, edits: np.ndarray, positions: Positions) -> np.ndarray:
        """Some rows of an array that is too large to lay out again."""
        rows = self.rows[positions]
        edited = rows >= len(base)
        taken = np.empty((len(rows), *base.shape[1:]), dtype=base.dtype)
        if not edited.all():
            base.take(rows, axis=0, out=taken, mode="clip")
        taken[edited] = edits[rows[edited] - len(base)]
        return taken


class _EditedTable(Mapping[str, Any]):
    """A column is laid out when it is first read, since a search reads few of them."""

    def __init__(self, base: Table, edits: Table, overlay: Overlay) -> None:
        self._base, self._edits, self._overlay = base, edits, overlay
        self._columns: dict[str, Any] = {}

    def __len__(self) -> int:
        return len(self._base)

    def __iter__(self) -> Iterator[str]:
        return iter(self._base)

    def __getitem__(self, name: str) -> Any:
        if name not in self._columns:
            self._columns[name] = self._laid_over(self._base[name], self._edits[name])
        return self._columns[name]

    def _laid_over(self, base: Any, edits: Any) -> Any:
        if isinstance(base, Postings):
            return _EditedPostings(base.packed(), edits.packed(), self._overlay)
        if isinstance(base, Texts):
            return _EditedTexts(base, edits, self._overlay.rows)
        return np.concatenate([base, edits]).take(self._overlay.rows, axis=0)


@dataclass(frozen=True, eq=False)
class _EditedTexts(Texts):
    base: Texts
    edits: Texts
    rows: Positions

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, position: int) -> bytes:
        row = self.rows[position]
        return self.base[row] if row < len(self.base) else self.edits[row - len(self.base)]


class _EditedPostings(Postings):
    """A column is put together when it is asked for, so that opening costs the same with edits as without."""

    def __init__(self, base: PackedPostings, edits: PackedPostings, overlay: Overlay) -> None:
        self._base, self._edits, self._overlay = base, edits, overlay
        self.labels = list(dict.fromkeys(sorted([*base.labels, *edits.labels])))

        @lru_cache(_REMEMBERED_COLUMNS)
        def merged(label: str) -> tuple[Positions, Fields]:
            (recipes, fields), (new, new_fields) = base.column(label), edits.column(label)
            recipes, new = overlay.base.take(recipes), overlay.edits.take(new)
            recipes, fields = recipes[kept := recipes >= 0], fields[kept]
            places = recipes.searchsorted(new)
            return np.insert(recipes, places, new), np.insert(fields, places, new_fields)

        self._merged = merged

    def __len__(self) -> int:
        return len(self._overlay)

    def column(self, label: str) -> tuple[Positions, Fields]:
        return self._merged(label)

    def union(self, labels: Iterable[str]) -> Fields:
        labels = list(labels)
        return np.concatenate([self._base.union(labels), self._edits.union(labels)]).take(self._overlay.rows)

    def sizes(self) -> dict[str, int]:
        sizes = Counter(self._base.sizes())
        sizes.update(self._edits.sizes())
        gone = np.flatnonzero((self._overlay.base < 0)[self._base.recipes])
        terms = self._base.starts.searchsorted(gone, side="right") - 1
        sizes.subtract(self._base.labels[term] for term in terms.tolist())
        return {label: sizes[label] for label in self.labels if sizes[label]}

    def packed(self) -> PackedPostings:
        base, edits, overlay = self._base, self._edits, self._overlay
        labels, numbers = in_order([*base.labels, *edits.labels])
        terms = numbers.repeat(np.concatenate([np.diff(base.starts), np.diff(edits.starts)]))
        recipes = np.concatenate([overlay.base[base.recipes], overlay.edits[edits.recipes]])
        kept = recipes >= 0
        fields = np.concatenate([base.fields, edits.fields])
        return PackedPostings.from_entries(labels, len(self), terms[kept], recipes[kept], fields[kept])

"""Which recipes have a label (a word, a food), and in which of their fields."""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Positions = NDArray[np.integer]
Fields = NDArray[np.uint8]

# The fields of a recipe, as bits. HEAD is the dish that a title names: "soup" in "Leek Soup with Rye".
# METHOD is its steps, notes and address, and LEFTOVER an ingredient line that wants its food cooked or stale.
TITLE, HEAD, INGREDIENT, TAG, PROSE, METHOD, LEFTOVER = 1, 2, 4, 8, 16, 32, 64


class Postings(ABC):
    """A sparse recipes-by-labels matrix whose values are sets of field bits."""

    labels: Sequence[str]
    """In sorted order. After an edit, one may be left without any recipe."""

    @staticmethod
    def of(
        fields: Mapping[int, Iterable[Iterable[str]]], relabel: Callable[[str], str] = str
    ) -> "PackedPostings":
        """Postings from each recipe's labels in each field. `relabel` sees every distinct label once."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        terms, sizes = array("i"), array("i")
        for rows in fields.values():
            for row in rows:
                before = len(terms)
                terms.extend(map(numbers.__getitem__, row))
                sizes.append(len(terms) - before)
        size = len(sizes) // len(fields)
        labels, renumbered = in_order(list(map(relabel, numbers)))
        recipes = np.tile(np.arange(size), len(fields)).repeat(sizes)
        bits = np.array(list(fields), dtype=np.uint8).repeat(size).repeat(sizes)
        return PackedPostings.from_entries(labels, size, renumbered[np.asarray(terms)], recipes, bits)

    @abstractmethod
    def __len__(self) -> int:
        """The number of recipes."""

    @abstractmethod
    def column(self, label: str) -> tuple[Positions, Fields]:
        """The recipes that have a label, in order, and the fields that it is in."""

    @abstractmethod
    def sizes(self) -> dict[str, int]:
        """How many recipes have each label, for those that any has."""

    @abstractmethod
    def packed(self) -> "PackedPostings":
        """The same postings as plain arrays."""

    def union(self, labels: Iterable[str]) -> Fields:
        """For every recipe, the fields that hold any of the labels."""
        fields = np.zeros(len(self), dtype=np.uint8)
        longest_first = sorted(map(self.column, labels), key=lambda column: -len(column[0]))
        for done, (recipes, bits) in enumerate(longest_first):
            places = recipes.astype(np.intp)  # NumPy would convert them twice.
            fields[places] = fields.take(places) | bits if done else bits
        return fields


@dataclass(frozen=True, eq=False)
class PackedPostings(Postings):
    """All the columns end to end: that of `labels[n]` runs from `starts[n]` to `starts[n + 1]`."""

    labels: Sequence[str]
    size: int
    starts: Positions
    recipes: Positions
    fields: Fields

    @classmethod
    def from_entries(
        cls, labels: Sequence[str], size: int, terms: Positions, recipes: Positions, fields: Fields
    ) -> "PackedPostings":
        """From (label's number, recipe, field bits) in any order. Repeats are merged."""
        # As one integer each, since sorting values is several times quicker than sorting by them.
        entries = terms.astype(np.int64) << 32
        entries |= recipes
        entries <<= 8
        entries |= fields
        entries.sort()
        fields = entries.astype(np.uint8)
        entries >>= 8
        first = np.ones(len(entries), dtype=bool)
        first[1:] = entries[1:] != entries[:-1]
        entries = entries[first]
        starts = entries.searchsorted(np.arange(len(labels) + 1) << 32)
        merged = np.bitwise_or.reduceat(fields, np.flatnonzero(first))
        return cls(labels, size, starts, entries.astype(np.int32), merged)

    def __len__(self) -> int:
        return self.size

    def column(self, label: str) -> tuple[Positions, Fields]:
        term = bisect_left(self.labels, label)
        known = term < len(self.labels) and self.labels[term] == label
        span = slice(self.starts[term], self.starts[term + 1]) if known else slice(0)
        return self.recipes[span], self.fields[span]

    def sizes(self) -> dict[str, int]:
        sizes = zip(self.labels, np.diff(self.starts).tolist(), strict=True)
        return {label: size for label, size in sizes if size}

    def packed(self) -> "PackedPostings":
        return self


def in_order(labels: Sequence[str]) -> tuple[list[str], Positions]:
    """The distinct labels sorted, and where each of those given stands among them."""
    ordered = sorted(set(labels))
    places = dict(zip(ordered, count()))
    return ordered, np.fromiter(map(places.__getitem__, labels), dtype=np.int32, count=len(labels))

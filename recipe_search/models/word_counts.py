"""Counting words into sparse rows, for the fast encoder and the keyword index."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Generic, TypeVar

import numpy as np
from scipy.sparse import csr_array

Word = TypeVar("Word", bound=Hashable)


class WordCounts(Generic[Word]):
    """Rows of word counts over a vocabulary that grows as rows are added."""

    def __init__(self) -> None:
        self.vocabulary: dict[Word, int] = defaultdict(count().__next__)

    def rows(self, texts: Iterable[Iterable[Word]]) -> csr_array:
        """One row for each list of words. A repeated word is stored once for each time it occurs."""
        columns, ends = array("i"), array("i", [0])
        for text in texts:
            columns.extend(map(self.vocabulary.__getitem__, text))
            ends.append(len(columns))
        ones = np.ones(len(columns), dtype=np.float32)
        return csr_array((ones, columns, ends), shape=(len(ends) - 1, len(self.vocabulary)))

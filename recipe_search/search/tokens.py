"""Plain words for the fast encoder and the keyword index, and counting them into sparse rows."""

import re
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Generic, TypeVar

import numpy as np
from scipy.sparse import csr_array

from recipe_search.recipe import fold

Word = TypeVar("Word", bound=Hashable)

_LETTERS = re.compile(r"[^\W\d_]+")
_ASCII = {code: chr(code).lower() if chr(code).isalpha() else " " for code in range(128)} | {ord("'"): None}


def words(text: str) -> list[str]:
    """The lower-case words of a text, without accents, numbers or marks."""
    if text.isascii():
        return text.translate(_ASCII).split()
    return _LETTERS.findall(fold(text).replace("'", "").replace("’", ""))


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

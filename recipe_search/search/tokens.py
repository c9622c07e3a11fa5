"""Plain words for the fast encoder and the keyword index, and counting them into sparse rows."""

import re
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import count
from typing import Generic, TypeVar

import numpy as np
from scipy.sparse import csr_array

from recipe_search.recipe import fold

Word = TypeVar("Word", bound=Hashable)

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_TO_LOWER_LETTERS = bytes(
    code if code > 127 else ord(chr(code).lower() if chr(code).isalpha() else " ") for code in range(256)
)


def words(text: str) -> list[str]:
    """The lower-case words of a text, without accents, numbers or marks. Bytes are much the quickest way."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda found: _letters(found[0]), text)
    return text.encode().translate(_TO_LOWER_LETTERS, b"'").decode().split()


@lru_cache(maxsize=1 << 14)
def _letters(character: str) -> str:
    return "".join(part if part.isalpha() else " " for part in fold(character).replace("’", ""))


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

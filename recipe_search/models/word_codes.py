"""Finding the words of many texts at once in NumPy, which is several times as fast as splitting each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint64]
"""A word's code is its first eight ASCII letters, in lower case, read as one number."""

_LETTERS = bytes(code if code < 128 and chr(code).isalpha() else 0 for code in range(256)).lower()
_FIRST_BYTES = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)


def word_codes(texts: Sequence[str]) -> tuple[NDArray[np.intp], Codes]:
    """For every word of the texts, which text it is in, and its code."""
    encoded = [text.encode("ascii", errors="ignore") for text in texts]
    joined = b"\0".join([b"", *encoded, bytes(8)]).translate(_LETTERS)
    is_letter = np.frombuffer(joined, np.uint8) > 0
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    eight_bytes: Codes = np.ndarray(len(joined) - 7, "<u8", joined, strides=(1,))
    words_before = np.searchsorted(starts, np.cumsum([0, *(len(text) + 1 for text in encoded)]))
    owners = np.repeat(np.arange(len(texts)), np.diff(words_before))
    return owners, eight_bytes[starts] & _FIRST_BYTES[np.minimum(ends - starts, 8)]


def word_rows(texts: Sequence[str], vocabulary: Codes) -> Any:
    """A sparse matrix with a row for each text, and a 1 for each code of a sorted vocabulary that it has."""
    from scipy.sparse import csr_array

    owners, codes = word_codes(texts)
    distinct, which = np.unique(codes, return_inverse=True)
    columns = np.searchsorted(vocabulary, distinct).clip(max=len(vocabulary) - 1)
    known = (vocabulary[columns] == distinct)[which]
    has = np.zeros((len(texts), len(vocabulary)), bool)
    has[owners[known], columns[which[known]]] = True
    cells = np.flatnonzero(has)
    ends = np.searchsorted(cells, np.arange(len(texts) + 1) * len(vocabulary))
    return csr_array((np.ones(len(cells), np.float32), cells % len(vocabulary), ends), shape=has.shape)

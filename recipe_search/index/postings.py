"""Which recipes have a term, and in which of their fields."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Mask = NDArray[np.bool_]
Positions = NDArray[np.integer]
Fields = NDArray[np.uint8]

# The fields of a recipe, as bits. HEAD is the dish that a title names: "soup" in "Leek Soup with Rye".
TITLE, HEAD, INGREDIENT, TAG, PROSE = 1, 2, 4, 8, 16


@dataclass(frozen=True)
class Postings:
    """A sparse recipes-by-terms matrix whose values are sets of field bits."""

    matrix: csc_array

    @classmethod
    def from_fields(cls, fields: Mapping[int, csr_array], terms: int) -> "Postings":
        """Merge one matrix of occurrences for each field."""
        flagged = []
        for bit, rows in fields.items():
            present = csr_array(
                (rows.data > 0, rows.indices, rows.indptr), shape=(rows.shape[0], terms)
            ).tocsc()
            present.sum_duplicates()
            flagged.append(present.astype(np.uint8) * np.uint8(bit))
        return cls(sum(flagged[1:], flagged[0]))

    def __len__(self) -> int:
        return self.matrix.shape[0]

    def column(self, term: int) -> tuple[Positions, Fields]:
        start, end = self.matrix.indptr[term : term + 2]
        return self.matrix.indices[start:end], self.matrix.data[start:end]

    def union(self, terms: Iterable[int]) -> Fields:
        """For every recipe, the fields that hold any of the terms."""
        fields = np.zeros(len(self), dtype=np.uint8)
        for term in terms:
            recipes, bits = self.column(term)
            fields[recipes] |= bits
        return fields

    def save(self, path: Path, labels: Sequence[Any], **arrays: Any) -> None:
        """Write the matrix, with what each term is (as JSON) and the owner's other arrays."""
        matrix, text = self.matrix, np.frombuffer(json.dumps(labels).encode(), dtype=np.uint8)
        parts = {
            "fields": matrix.data,
            "recipes": matrix.indices,
            "ends": matrix.indptr,
            "shape": matrix.shape,
        }
        with path.open("wb") as file:
            np.savez(file, labels=text, **parts, **arrays)

    @classmethod
    def load(cls, path: Path) -> tuple["Postings", list[Any], dict[str, NDArray[Any]]]:
        with np.load(path) as stored:
            arrays = dict(stored)
        parts = arrays.pop("fields"), arrays.pop("recipes"), arrays.pop("ends")
        matrix = csc_array(parts, shape=tuple(arrays.pop("shape")))
        return cls(matrix), json.loads(arrays.pop("labels").tobytes()), arrays

"""A column with a text of any length for each recipe."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


class Texts(ABC):
    @staticmethod
    def of(texts: Iterable[bytes]) -> "PackedTexts":
        listed = list(texts)
        starts = np.cumsum([0, *map(len, listed)], dtype=np.int64)
        return PackedTexts(starts, np.frombuffer(b"".join(listed), dtype=np.uint8))

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __getitem__(self, position: int) -> bytes: ...

    def packed(self) -> "PackedTexts":
        """The same texts as plain arrays."""
        return Texts.of(map(self.__getitem__, range(len(self))))


@dataclass(frozen=True, eq=False)
class PackedTexts(Texts):
    """All the texts end to end: text `n` runs from `starts[n]` to `starts[n + 1]`."""

    starts: NDArray[np.int64]
    data: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, position: int) -> bytes:
        return self.data[self.starts[position] : self.starts[position + 1]].tobytes()

    def packed(self) -> "PackedTexts":
        return self

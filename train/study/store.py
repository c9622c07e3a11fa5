"""Finished fits on disk, which is all that a killed study needs to resume."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from train.study.metrics import Probabilities


@dataclass(frozen=True)
class Fit:
    """A finished fit. Predictions have a row for each epoch and a column for each recipe."""

    validation: Probabilities
    held_out: Probabilities
    train_loss: Probabilities
    steps: int
    cpu_seconds: float
    train_seconds: float
    predict_seconds: float

    def save(self, path: Path) -> None:
        """Write the whole file or none of it."""
        partial = path.with_suffix(f".{os.getpid()}.partial")
        with partial.open("wb") as file:
            np.savez(file, **asdict(self))
        partial.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Fit | None":
        """The saved fit, or None if it is missing or damaged and must be made again."""
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
                return cls(**{name: value if value.ndim else value.item() for name, value in saved.items()})
        except (OSError, ValueError, TypeError, EOFError, BadZipFile):
            return None

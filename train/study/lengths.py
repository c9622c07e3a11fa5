"""Token lengths, and the sequence limit that they choose."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recipe_search.errors import RecipeSearchError
from train.study import network
from train.study.config import Settings
from train.study.data import Corpus, text_of

_STEP = 32


@dataclass(frozen=True)
class Lengths:
    """How many tokens one model's tokeniser makes of each recipe that is not held out."""

    model: str
    tokens: NDArray[np.int_]
    ceiling: int

    @classmethod
    def measure(cls, model: str, corpus: Corpus) -> "Lengths":
        rows = network.tokenise(model, [text_of(corpus.recipes[row]) for row in corpus.development], None)
        return cls(model, np.array([len(row) for row in rows]), network.longest_input(model))

    @property
    def p90(self) -> float:
        return float(np.percentile(self.tokens, 90))

    @property
    def limit(self) -> int:
        """The first multiple of 32 that leaves nine recipes in ten whole."""
        return min(self.ceiling, _STEP * math.ceil(self.p90 / _STEP))

    def complete(self, settings: Settings) -> Settings:
        """The settings, with this limit if they give none."""
        if (settings.max_tokens or 0) > self.ceiling:
            raise RecipeSearchError(
                f"{self.model} reads at most {self.ceiling} tokens, not {settings.max_tokens}. "
                "Lower `max_tokens`."
            )
        return settings.model_copy(update={"max_tokens": settings.max_tokens or self.limit})

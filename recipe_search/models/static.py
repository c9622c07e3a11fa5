"""The fast encoder: a sentence-transformers `StaticEmbedding`, served without torch."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from recipe_search.models.word_counts import WordCounts
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import words

Vectors = NDArray[np.float32]

TITLE_WEIGHT = 3
MARKER = "recipe-search-fast.json"
"""The file that tells a folder written by `python -m train fast` from any other model."""


def recipe_words(recipe: Recipe) -> list[str]:
    """The text that stands for a recipe: its title, weighted, then each other word once."""
    title = [] if recipe.name == UNTITLED else words(recipe.name)
    body = words(" ".join((*recipe.ingredients, *recipe.tags, *recipe.steps)))
    return [*title * TITLE_WEIGHT, *dict.fromkeys(body)]


def unit(vectors: Vectors) -> Vectors:
    """Rows scaled to length one. A row of zeros stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-12))


class StaticEncoder:
    """A text's vector is the sum of its tokens' vectors, so each distinct word is tokenised once."""

    recipes_per_second = 15_000.0

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._weights = folder / "model.safetensors"
        self._table = load_file(self._weights)["embedding.weight"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    @cached_property
    def fingerprint(self) -> str:
        return xxhash.xxh3_64_hexdigest(self._weights.read_bytes())

    def encode_recipes(self, recipes: Sequence[Recipe]) -> Vectors:
        return self._encode(map(recipe_words, recipes))

    def encode_queries(self, queries: Sequence[str]) -> Vectors:
        return self._encode(map(words, queries))

    def knows(self, word: str) -> bool:
        """Whether this is a whole word of the vocabulary, and so a real word and no typo."""
        return self._tokenizer.token_to_id(word) is not None

    def word_vectors(self, vocabulary: Iterable[str]) -> Vectors:
        """Each word's vector. Its length is how much the word says about a recipe."""
        rows = [self._table[self._pieces(word)].sum(axis=0, dtype=np.float32) for word in vocabulary]
        return np.array(rows, dtype=np.float32).reshape(-1, self._table.shape[1])

    def _pieces(self, word: str) -> list[int]:
        whole = self._tokenizer.token_to_id(word)
        return [whole] if whole is not None else self._tokenizer.encode(word, add_special_tokens=False).ids

    def _encode(self, texts: Iterable[list[str]]) -> Vectors:
        counts: WordCounts[str] = WordCounts()
        rows = counts.rows(texts)
        return unit(rows @ self.word_vectors(counts.vocabulary))

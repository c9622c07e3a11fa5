"""The fast encoder: a sentence-transformers `StaticEmbedding`, served without torch."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import words

Vectors = NDArray[np.float32]

TITLE_WEIGHT = 3
_REMEMBERED_WORDS = 1 << 16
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
        self._pieces = lru_cache(_REMEMBERED_WORDS)(self._tokenise)

    @cached_property
    def fingerprint(self) -> str:
        return xxhash.xxh3_64_hexdigest(self._weights.read_bytes())

    def encode_recipes(self, recipes: Sequence[Recipe]) -> Vectors:
        from recipe_search.models.word_counts import WordCounts  # A query need not wait for SciPy.

        counts: WordCounts[str] = WordCounts()
        rows = counts.rows(map(recipe_words, recipes))
        return unit(rows @ self.word_vectors(counts.vocabulary))

    def encode_queries(self, queries: Sequence[str]) -> Vectors:
        sums = [self.word_vectors(words(query)).sum(axis=0) for query in queries]
        return unit(np.array(sums, dtype=np.float32).reshape(-1, self._table.shape[1]))

    def knows(self, word: str) -> bool:
        """Whether this is a whole word of the vocabulary, and so a real word and no typo."""
        return self._tokenizer.token_to_id(word) is not None

    def word_vectors(self, vocabulary: Iterable[str]) -> Vectors:
        """Each word's vector. Its length is how much the word says about a recipe."""
        pieces = list(map(self._pieces, vocabulary))
        vectors = self._table[[ids[0] for ids in pieces]].astype(np.float32)
        for place, ids in enumerate(pieces):
            if len(ids) > 1:
                vectors[place] += self._table[ids[1:]].sum(axis=0, dtype=np.float32)
        return vectors

    def _tokenise(self, word: str) -> list[int]:
        """A word's token ids. Token 0, the unknown one, has a vector of zeros."""
        whole = self._tokenizer.token_to_id(word)
        ids = [whole] if whole is not None else self._tokenizer.encode(word, add_special_tokens=False).ids
        return ids or [0]

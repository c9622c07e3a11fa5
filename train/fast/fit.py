"""Training the static encoder with in-batch negatives."""

import json
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from datasets import Dataset, DatasetDict
from sentence_transformers import (
    SentenceTransformer,
    SentenceTransformerTrainer,
    SentenceTransformerTrainingArguments,
)
from sentence_transformers.sentence_transformer.losses import MultipleNegativesRankingLoss
from sentence_transformers.sentence_transformer.modules import StaticEmbedding
from tokenizers import Tokenizer

from recipe_search.food.lexicon import load_lexicon
from recipe_search.models.static import MARKER, Vectors, recipe_words
from recipe_search.recipe import Recipe
from recipe_search.text.words import words
from train.devices import use_one_device
from train.fast.distil import choose_vocabulary, make_tokenizer, place_unseen, teacher_vectors, weigh
from train.fast.pairs import PHRASES, PairMaker
from train.settings import read_settings

_FEWEST_USES = 5


@dataclass(frozen=True)
class FastConfig:
    """The contents of `train/configs/fast.toml`."""

    teacher: str
    vocabulary: int
    dimensions: int
    epochs: int
    batch_size: int
    learning_rate: float
    scale: float
    seed: int
    pairs: dict[str, float]

    @classmethod
    def read(cls, path: Path) -> "FastConfig":
        return read_settings(path, "fast", lambda table: cls(**table))


class _Pieces(dict[str, list[int]]):
    """Token ids by word. Tokenising every batch afresh would take most of the training time."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer

    def __missing__(self, word: str) -> list[int]:
        self[word] = self._tokenizer.encode(word).ids
        return self[word]

    def preprocess(self, inputs: Sequence[str], **_: Any) -> dict[str, torch.Tensor]:
        rows = [list(chain.from_iterable(map(self.__getitem__, text.split()))) for text in inputs]
        ids = np.fromiter(chain.from_iterable(rows), dtype=np.int64)
        return {
            "input_ids": torch.from_numpy(ids),
            "offsets": torch.tensor([0, *accumulate(map(len, rows[:-1]))]),
        }


def distil(sources: Sequence[Sequence[Recipe]], config: FastConfig) -> tuple[list[str], Vectors]:
    """The vocabulary for these recipes, and the teacher's vector for each token."""
    uses = Counter(word for recipe in chain(*sources) for word in set(recipe_words(recipe)))
    common = [word for word, count in uses.most_common() if count >= _FEWEST_USES]
    written = words(" ".join((*load_lexicon().food_words, PHRASES.read_text(encoding="utf-8"))))
    food_words = [word for word in (*common, *written) if word.isascii()]
    teacher = SentenceTransformer(config.teacher)
    vocabulary = choose_vocabulary(teacher, food_words, config.vocabulary)
    return vocabulary, teacher_vectors(teacher, vocabulary, config.dimensions)


def fit(
    sources: Sequence[Sequence[Recipe]], vocabulary: list[str], taught: Vectors, config: FastConfig
) -> Vectors:
    """Trained token vectors. A batch comes from one source, so that a publisher's style is no clue."""
    maker, datasets, counts = PairMaker(config.seed), DatasetDict(), Counter[str]()
    for number, recipes in enumerate(sources):
        pairs = [pair for _ in range(config.epochs) for pair in maker.pairs(recipes, config.pairs)]
        queries, targets = zip(*pairs, strict=True)
        datasets[f"source{number}"] = Dataset.from_dict({"anchor": queries, "positive": targets})
        counts.update(chain.from_iterable(map(str.split, queries)))
        counts.update(chain.from_iterable(map(recipe_words, recipes)))

    tokenizer = make_tokenizer(vocabulary)
    pieces = _Pieces(tokenizer)
    embedding = StaticEmbedding(tokenizer, embedding_weights=weigh(taught, vocabulary, counts))
    embedding.preprocess = pieces.preprocess
    model = SentenceTransformer(modules=[embedding])
    with tempfile.TemporaryDirectory() as scratch:
        arguments = SentenceTransformerTrainingArguments(
            output_dir=scratch,
            num_train_epochs=1,
            per_device_train_batch_size=config.batch_size,
            learning_rate=config.learning_rate,
            warmup_steps=0.05,
            max_grad_norm=0,
            save_strategy="no",
            logging_steps=200,
            seed=config.seed,
            dataloader_pin_memory=False,
        )
        loss = MultipleNegativesRankingLoss(model, scale=config.scale)
        SentenceTransformerTrainer(
            model=model, args=use_one_device(arguments), train_dataset=datasets, loss=loss
        ).train()

    seen = np.zeros(len(vocabulary))
    for word, count in counts.items():
        seen[pieces[word]] += count
    return place_unseen(embedding.embedding.weight.detach().cpu().numpy(), taught, seen)


def save(folder: Path, vocabulary: list[str], table: Vectors, config: FastConfig, recipes: int) -> None:
    """Write a half-precision model that both this package and sentence-transformers load."""
    embedding = StaticEmbedding(make_tokenizer(vocabulary), embedding_weights=table.astype(np.float16))
    SentenceTransformer(modules=[embedding], device="cpu").save(str(folder), create_model_card=False)
    embedding.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / MARKER).write_text(json.dumps({**asdict(config), "recipes": recipes}, indent=2) + "\n")

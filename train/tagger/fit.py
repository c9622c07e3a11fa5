"""Fitting the tagger's networks, and saving them in the form that search reads."""

from collections import Counter
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from torch import nn

from recipe_search.models.hub import BASE, BASE_REVISION, model_folder
from recipe_search.query.bans.tagger import FOOD, NEITHER, UNKNOWN
from train.tagger.examples import UNLABELLED, Example

DIMENSIONS, HIDDEN = 64, 80
COMMON_WORDS = 18_000
_BATCH = 96
_RATE = 6e-3
_HIDE_WORD, _HIDE_FOOD, _FORGET = 0.1, 0.03, 0.4


class Networks(nn.Module):
    """A few GRUs over one table of words.

    A word's vector is a projection of MiniLM's, which reaches words that no example has, plus a part of
    its own if examples have it.
    """

    def __init__(self, pretrained: torch.Tensor, seen: int, flags: int, count: int) -> None:
        super().__init__()
        self.pretrained, self.seen = pretrained, seen
        self.projection = nn.Linear(pretrained.shape[1], DIMENSIONS, bias=False)
        self.own = nn.Parameter(0.1 * torch.randn(seen, DIMENSIONS))
        self.grus = nn.ModuleList(
            nn.GRU(DIMENSIONS + flags, HIDDEN, batch_first=True, bidirectional=True) for _ in range(count)
        )
        self.outputs = nn.ModuleList(nn.Linear(2 * HIDDEN, 3) for _ in range(count))
        self.dropout = nn.Dropout(0.2)

    def forward(self, rows: torch.Tensor, flags: torch.Tensor) -> torch.Tensor:
        remembered = (torch.rand(rows.shape) > _FORGET) | ~self.pretrained[rows].any(dim=2)
        vectors = self.projection(self.pretrained[rows]) + self.own[rows] * remembered[..., None]
        states = (gru(torch.cat([self.dropout(vectors), flags], dim=2))[0] for gru in self.grus)
        return torch.stack(
            [out(self.dropout(state)) for out, state in zip(self.outputs, states, strict=True)]
        )


def fit(examples: list[Example], output: Path, networks: int, epochs: int, seed: int) -> None:
    """Train on the examples and write the weights."""
    torch.manual_seed(seed)
    counts = Counter(token for item in examples for token in item.read.tokens)
    seen = [UNKNOWN, *sorted(counts)]
    words, pretrained = _word_table(seen)
    model = Networks(pretrained, len(seen), examples[0].read.flags.shape[1], networks)
    batches = _batches(examples, {word: row for row, word in enumerate(seen)})
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=epochs * len(batches))
    for epoch in range(epochs):
        total = 0.0
        for number in torch.randperm(len(batches)).tolist():
            rows, flags, labels = _with_strange_words(batches[number], food=seen.index(FOOD))
            scores = model(rows, flags).flatten(0, 2)
            loss = nn.functional.cross_entropy(
                scores, labels.flatten().repeat(networks), label_smoothing=0.01
            )
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch + 1}: loss {total / len(batches):.3f}", flush=True)
    _save(model, words, output)


def _word_table(seen: list[str]) -> tuple[list[str], torch.Tensor]:
    """The examples' words, then MiniLM's commonest, each with its unit vector. Marks have none."""
    folder = model_folder(BASE, BASE_REVISION)
    table = load_file(folder / "model.safetensors")["embeddings.word_embeddings.weight"]
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    ranks = tokenizer.get_vocab()
    by_frequency = sorted(ranks, key=ranks.__getitem__)
    common = [word for word in by_frequency if word.isascii() and word.isalpha()][:COMMON_WORDS]
    words = list(dict.fromkeys([*seen, *common]))
    pieces = tokenizer.encode_batch(words, add_special_tokens=False)
    vectors = np.array([table[piece.ids].mean(axis=0) for piece in pieces])
    vectors = nn.functional.normalize(torch.tensor(vectors - vectors.mean(axis=0)))
    return words, vectors * torch.tensor([word.isalpha() for word in words])[:, None]


def _batches(examples: list[Example], rows: dict[str, int]) -> list[tuple[torch.Tensor, ...]]:
    """Examples of one length together, so that none needs padding."""
    by_length: dict[int, list[Example]] = {}
    for item in examples:
        if set(item.labels) - {UNLABELLED}:
            by_length.setdefault(len(item.labels), []).append(item)
    groups = (same[at : at + _BATCH] for same in by_length.values() for at in range(0, len(same), _BATCH))
    return [
        (
            torch.tensor([[rows[token] for token in item.read.tokens] for item in group]),
            torch.tensor(np.array([item.read.flags for item in group])),
            torch.tensor([item.labels for item in group]),
        )
        for group in groups
    ]


def _with_strange_words(batch: tuple[torch.Tensor, ...], food: int) -> tuple[torch.Tensor, ...]:
    """The batch with some words and foods made unknown, as rare ones are in use."""
    rows, flags, labels = batch
    draw = torch.rand(rows.shape)
    word = (labels == UNLABELLED) & (draw < _HIDE_WORD)
    hidden = word | ((rows == food) & (draw < _HIDE_FOOD))
    return rows.masked_fill(hidden, 0), flags, labels.masked_fill(word, NEITHER)


def _save(model: Networks, words: list[str], output: Path) -> None:
    def stacked(name: str) -> np.ndarray:
        parts = [getattr(gru, f"{name}_l0{way}") for way in ("", "_reverse") for gru in model.grus]
        return torch.stack([part.T if part.ndim == 2 else part[None] for part in parts]).half().numpy()

    with torch.no_grad():
        vectors = model.projection(model.pretrained)
        vectors[: model.seen] += model.own
        scale = vectors.abs().amax(dim=0) / 127
        output.parent.mkdir(parents=True, exist_ok=True)
        with output.open("wb") as file:
            np.savez_compressed(
                file,
                words=np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
                vectors=(vectors / scale).round().to(torch.int8).numpy(),
                scale=scale.numpy(),
                inputs=stacked("weight_ih"),
                input_bias=stacked("bias_ih"),
                state=stacked("weight_hh"),
                state_bias=stacked("bias_hh"),
                output=torch.stack([out.weight.T for out in model.outputs]).numpy(),
                output_bias=torch.stack([out.bias[None] for out in model.outputs]).numpy(),
            )

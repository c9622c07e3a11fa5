"""Training the facet model, and writing it with its word vectors in eight bits."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from scipy.sparse import vstack
from torch.nn import functional

from recipe_search.food.facets import facets
from recipe_search.models.facets import FIELDS, MARKER, WEIGHTS, field_texts
from recipe_search.models.word_codes import Codes, word_codes, word_rows
from recipe_search.recipe import Recipe
from train.facets.labels import labels

_FIELD_DROPOUT = {"head": 0.2, "title": 0.2, "ingredients": 0.05, "steps": 0.15}
"""Collections differ in what they hold. It also makes a cuisine be learnt from more than its name."""
_RARER_IN = {"ingredients": 2, "steps": 10}
"""These fields have many more words, so a word needs this many times the uses."""
_BLOCK = 1024
_SILENT_SHARE = 0.15
"""The share of recipes without tags or a cuisine that an epoch draws. They teach little."""


@dataclass(frozen=True, slots=True)
class FacetConfig:
    """The keys of `train/configs/facets.toml`."""

    hidden: int
    fewest_uses: int
    epochs: int
    batch_size: int
    learning_rate: float
    weight_decay: float
    word_dropout: float
    hidden_dropout: float
    seed: int


class _SparseProduct(torch.autograd.Function):
    """A SciPy matrix times a table. It trains several times as fast as `EmbeddingBag` does on a CPU."""

    @staticmethod
    def forward(context: Any, matrix: Any, table: torch.Tensor) -> torch.Tensor:
        context.matrix = matrix
        return torch.from_numpy(matrix @ table.detach().numpy())

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[None, torch.Tensor]:
        return None, torch.from_numpy(context.matrix.T @ gradients[0].numpy())


class Network(torch.nn.Module):
    """What `FacetModel.predict` computes, with dropout."""

    def __init__(self, vocabulary: dict[str, Codes], config: FacetConfig) -> None:
        super().__init__()
        self.config = config
        self.tables = torch.nn.ParameterDict(
            {field: 0.02 * torch.randn(len(vocabulary[field]), config.hidden) for field in FIELDS}
        )
        self.hidden_bias = torch.nn.Parameter(torch.full((config.hidden,), 0.1))
        self.output = torch.nn.Linear(config.hidden, len(facets()))

    def forward(self, rows: dict[str, Any]) -> torch.Tensor:
        hidden: torch.Tensor = self.hidden_bias
        for field, matrix in rows.items():
            lengths = torch.from_numpy(np.diff(matrix.indptr)).clamp(min=1).sqrt()
            shown = torch.rand(len(lengths)) >= _FIELD_DROPOUT[field]
            matrix.data = functional.dropout(torch.ones(matrix.nnz), self.config.word_dropout).numpy()
            hidden = hidden + _SparseProduct.apply(matrix, self.tables[field]) * (shown / lengths)[:, None]
        return self.output(functional.dropout(hidden.relu(), self.config.hidden_dropout))


def fit(sources: Sequence[Sequence[Recipe]], config: FacetConfig) -> tuple[dict[str, Codes], Network]:
    """The words of each field, and the trained network. It is small, so it trains on the CPU."""
    truth, weights = (np.concatenate(parts) for parts in zip(*map(labels, sources), strict=True))
    tagged = np.flatnonzero(truth.any(axis=1))
    silent = np.flatnonzero(~truth.any(axis=1))
    vocabulary, rows = {}, {}
    for field, texts in zip(FIELDS, zip(*map(field_texts, chain(*sources)), strict=True), strict=True):
        codes, uses = np.unique(word_codes([texts[place] for place in tagged])[1], return_counts=True)
        common = codes[uses >= config.fewest_uses * _RARER_IN.get(field, 1)]
        vocabulary[field] = np.insert(common, 0, 0)  # No word has this code: a field may have none.
        blocks = (texts[start : start + _BLOCK] for start in range(0, len(texts), _BLOCK))
        rows[field] = vstack([word_rows(block, vocabulary[field]) for block in blocks], format="csr")

    torch.manual_seed(config.seed)
    chance, network = np.random.default_rng(config.seed), Network(vocabulary, config)
    shares = ((truth * weights).sum(axis=0) + 1) / (weights.sum(axis=0) + 1_000)
    network.output.bias.data = torch.from_numpy(shares).logit()
    drawn = int(_SILENT_SHARE * len(silent))
    batches = [
        batch
        for _ in range(config.epochs)
        for batch in np.array_split(
            chance.permutation(np.concatenate([tagged, chance.choice(silent, drawn, replace=False)])),
            (len(tagged) + drawn) // config.batch_size + 1,
        )
    ]
    decayed = [*network.tables.values(), network.output.weight]
    groups: list[dict[str, Any]] = [
        {"params": decayed, "weight_decay": config.weight_decay},
        {"params": [network.hidden_bias, network.output.bias], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, config.learning_rate, len(batches), pct_start=0.1
    )
    for batch in batches:
        logits = network({field: matrix[batch] for field, matrix in rows.items()})
        target, weight = torch.from_numpy(truth[batch]), torch.from_numpy(weights[batch])
        optimiser.zero_grad()
        (functional.binary_cross_entropy_with_logits(logits, target, weight) * len(facets())).backward()
        optimiser.step()
        schedule.step()
    return vocabulary, network


def save(folder: Path, vocabulary: dict[str, Codes], network: Network, recipes: int) -> None:
    """Write what `FacetModel` reads."""
    learnt = {name: part.detach().numpy() for name, part in network.named_parameters()}
    parts = {
        "hidden_bias": learnt["hidden_bias"],
        "output": np.ascontiguousarray(learnt["output.weight"].T),
        "output_bias": learnt["output.bias"],
    }
    for field in FIELDS:
        table = learnt[f"tables.{field}"]
        scale = np.abs(table).max(initial=1e-6) / 127
        parts[field] = (table / scale).round().astype(np.int8)
        parts |= {f"{field}_scale": np.array([scale], np.float32), f"{field}_words": vocabulary[field]}
    save_file(parts, folder / WEIGHTS)
    described = {"training": {**asdict(network.config), "recipes": recipes}, "facets": list(facets())}
    (folder / MARKER).write_text(json.dumps(described, indent=1) + "\n", encoding="utf-8")

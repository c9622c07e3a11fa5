"""Loading a classifier, running it, and two shortcuts that save time without changing its answers."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from recipe_search.errors import RecipeSearchError
from recipe_search.models.hub import loading
from train.study.config import Settings
from train.study.metrics import Probabilities

Tokens = Sequence[torch.Tensor]

_PREDICTION_BATCH = 32


@cache
def load_tokenizer(name: str) -> Any:
    with loading(name):
        return AutoTokenizer.from_pretrained(name)


def load_model(name: str, **overrides: Any) -> Any:
    with loading(name):
        return AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32, **overrides)


def new_classifier(settings: Settings) -> Any:
    """The pretrained encoder under a fresh two-way head."""
    with loading(settings.model):
        depth = AutoConfig.from_pretrained(settings.model).num_hidden_layers
    if (settings.layers or depth) > depth:
        raise RecipeSearchError(
            f"{settings.model} has {depth} layers, not {settings.layers}. Lower `layers`."
        )
    return load_model(
        settings.model,
        num_hidden_layers=settings.layers or depth,
        id2label={0: "no", 1: "yes"},
        label2id={"no": 0, "yes": 1},
        ignore_mismatched_sizes=True,
    )


def count_parameters(settings: Settings) -> int:
    """The size of the classifier, with its whole vocabulary. No weights are loaded."""
    with loading(settings.model):
        config = AutoConfig.from_pretrained(settings.model)
    config.num_hidden_layers = settings.layers or config.num_hidden_layers
    with torch.device("meta"):
        return int(AutoModelForSequenceClassification.from_config(config).num_parameters())


def longest_input(name: str) -> int:
    """The most tokens that a model can read."""
    with loading(name):
        positions = getattr(AutoConfig.from_pretrained(name), "max_position_embeddings", 512)
    return int(min(positions, load_tokenizer(name).model_max_length))


def tokenise(name: str, texts: Sequence[str], limit: int | None) -> Tokens:
    encoded = load_tokenizer(name)(list(texts), truncation=limit is not None, max_length=limit, verbose=False)
    return [torch.tensor(ids) for ids in encoded["input_ids"]]


def pad(rows: Tokens, model: Any) -> dict[str, torch.Tensor]:
    """A batch as wide as its longest row."""
    ids = pad_sequence(list(rows), batch_first=True, padding_value=model.config.pad_token_id or 0)
    lengths = torch.tensor([len(row) for row in rows])
    return {"input_ids": ids, "attention_mask": (torch.arange(ids.shape[1]) < lengths[:, None]).long()}


def probabilities(model: Any, rows: Tokens) -> Probabilities:
    """P(yes) for each row. Under torchrun, the processes share the work and all get the whole answer."""
    distributed = torch.distributed.is_initialized()
    rank, world = (
        (torch.distributed.get_rank(), torch.distributed.get_world_size()) if distributed else (0, 1)
    )
    by_length = torch.tensor([len(row) for row in rows]).argsort(stable=True)
    answers = torch.zeros(len(rows), device=model.device)
    model.eval()
    with torch.no_grad():
        for batch in by_length.split(_PREDICTION_BATCH)[rank::world]:
            inputs = pad([rows[index] for index in batch.tolist()], model)
            logits = model(**{name: value.to(model.device) for name, value in inputs.items()}).logits
            answers[batch] = logits.float().softmax(-1)[:, 1]
    if distributed:
        torch.distributed.all_reduce(answers)
    return np.asarray(answers.cpu().numpy())


def trim_vocabulary(model: Any, rows: Tokens) -> Tokens:
    """Keep only the embeddings that these rows use, and renumber the rows to match.

    AdamW updates every embedding at every step, which is most of a small model's work.
    """
    table = model.get_input_embeddings()
    # RoBERTa finds positions from the padding token's number, so that number must not move.
    used = torch.cat([torch.arange((model.config.pad_token_id or 0) + 1), *rows]).unique()
    model.set_input_embeddings(
        torch.nn.Embedding.from_pretrained(
            table.weight.detach()[used], freeze=False, padding_idx=table.padding_idx
        )
    )
    return [torch.searchsorted(used, row) for row in rows]


def skip_unread_outputs(model: Any) -> None:
    """The head reads only the first token, so after the last attention the others need no computing."""
    if model.config.model_type in ("bert", "roberta"):
        model.base_model.encoder.layer[-1].attention.output.register_forward_pre_hook(
            lambda _, states: tuple(state[:, :1] for state in states)
        )

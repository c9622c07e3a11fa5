"""The re-ranker's model, which judges whether one text bears out another. Torch loads on first use."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipe_search.models.hub import loading, model_folder

MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
REVISION = "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8"
MEGABYTES = 378

_TOKENS = 64
_BATCH = 32
_busy = threading.Lock()


def log_odds(pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
    """For each premise and hypothesis, the log-odds that the first bears out the second."""
    with _busy:
        model, tokenizer = _load()
        import torch

        # The tokeniser refuses half of a surrogate pair, which a command line or JSON can deliver.
        whole = [[text.encode(errors="replace").decode() for text in pair] for pair in pairs]
        ids = tokenizer(whole, truncation=True, max_length=_TOKENS)["input_ids"]
        by_length = np.argsort(list(map(len, ids)), kind="stable")
        odds = np.zeros(len(ids), np.float32)
        for start in range(0, len(ids), _BATCH):
            batch = by_length[start : start + _BATCH]
            inputs = tokenizer.pad({"input_ids": [ids[place] for place in batch]}, return_tensors="pt")
            with torch.inference_mode():
                logits = model(**inputs).logits.float()
            odds[batch] = (logits[:, 0] - logits[:, 1]).numpy()
        return odds


@cache
def _load() -> tuple[Any, Any]:
    folder = model_folder(MODEL, REVISION)
    with loading(MODEL):
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        # bfloat16 is quicker only where the processor has it. int8 ruins this model's answers.
        dtype = "bfloat16" if torch.cpu.get_capabilities().get("avx512_bf16") else "float32"
        model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=dtype)
        _drop_far_positions(model.deberta.encoder)
        return model, AutoTokenizer.from_pretrained(folder)


def _drop_far_positions(encoder: Any) -> None:
    """DeBERTa scores 512 relative positions for every token. A short text uses few, so the answers stay."""
    table = encoder.rel_embeddings.weight
    middle = len(table) // 2
    table.data = table.data[middle - _TOKENS : middle + _TOKENS]
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = _TOKENS

"""A BERT, RoBERTa or DistilBERT classifier with a LoRA adapter, run in NumPy: torch is slow to import."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Encoding

Array = NDArray[np.float32]

_KINDS = ("bert", "roberta", "distilbert")
_AS_IN_BERT = {
    r"^(base_model\.model\.)?((distil)?bert\.|roberta\.)?": "",
    r"^transformer\.": "encoder.",
    r"\.q_lin\.": ".self.query.",
    r"\.k_lin\.": ".self.key.",
    r"\.v_lin\.": ".self.value.",
    r"\.out_lin\.": ".output.dense.",
    r"\.sa_layer_norm\.": ".attention.output.LayerNorm.",
    r"\.ffn\.lin1\.": ".intermediate.dense.",
    r"\.ffn\.lin2\.": ".output.dense.",
    r"\.output_layer_norm\.": ".output.LayerNorm.",
    r"^(pre_classifier|classifier\.dense)\.": "pooler.dense.",
    r"^classifier\.out_proj\.": "classifier.",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
}
_ERF = (1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592)


def runs_in_numpy(base: Path) -> bool:
    """Whether `NumpyBert` can run the pretrained model in this folder."""
    if not all((base / name).is_file() for name in ("config.json", "model.safetensors", "tokenizer.json")):
        return False
    config = json.loads((base / "config.json").read_text(encoding="utf-8"))
    return (
        config.get("model_type") in _KINDS
        and config.get("hidden_act", config.get("activation")) == "gelu"
        and config.get("dtype", config.get("torch_dtype")) != "bfloat16"
    )


class NumpyBert:
    """The base with the adapter merged into it, and the adapter's head."""

    def __init__(self, base: Path, adapter: Path) -> None:
        config = json.loads((base / "config.json").read_text(encoding="utf-8"))
        self._kind = config["model_type"]
        self._layers = config.get("num_hidden_layers") or config["n_layers"]
        self._heads = config.get("num_attention_heads") or config["n_heads"]
        self._epsilon = config.get("layer_norm_eps", 1e-12)
        self._first_position = config["pad_token_id"] + 1 if self._kind == "roberta" else 0

        lora = json.loads((adapter / "adapter_config.json").read_text(encoding="utf-8"))
        trained = _read(adapter / "adapter_model.safetensors")
        self._weights = _read(base / "model.safetensors") | trained
        for name in (name.removesuffix(".lora_A.weight") for name in trained if ".lora_A." in name):
            down, up = trained[f"{name}.lora_A.weight"], trained[f"{name}.lora_B.weight"]
            self._weights[f"{name}.weight"] += lora["lora_alpha"] / lora["r"] * up @ down

    def logits(self, texts: Sequence[Encoding]) -> Array:
        """A row for each text. The texts are padded to one length."""
        ids = np.array([text.ids for text in texts])
        padding = np.array([text.attention_mask for text in texts])[:, None, None, :] == 0
        hidden = self._weights["embeddings.word_embeddings.weight"][ids]
        hidden += self._weights["embeddings.position_embeddings.weight"][self._first_position :][
            : ids.shape[1]
        ]
        if self._kind != "distilbert":
            hidden += self._weights["embeddings.token_type_embeddings.weight"][0]
        hidden = self._norm("embeddings", hidden)
        for number in range(self._layers):
            # The head reads only the first token, so the last layer need not update the others.
            updated = hidden[:, :1] if number == self._layers - 1 else hidden
            hidden = self._layer(f"encoder.layer.{number}", updated, hidden, padding)
        pooled = self._linear("pooler.dense", hidden[:, 0])
        return self._linear("classifier", pooled.clip(0) if self._kind == "distilbert" else np.tanh(pooled))

    def _layer(self, name: str, updated: Array, context: Array, padding: NDArray[np.bool_]) -> Array:
        query, key, value = (
            self._linear(f"{name}.attention.self.{part}", tokens)
            .reshape(*tokens.shape[:2], self._heads, -1)
            .swapaxes(1, 2)
            for part, tokens in (("query", updated), ("key", context), ("value", context))
        )
        scores = np.where(padding, -np.inf, query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5)
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attended = (shares / shares.sum(axis=-1, keepdims=True) @ value).swapaxes(1, 2).reshape(updated.shape)
        hidden = updated + self._linear(f"{name}.attention.output.dense", attended)
        hidden = self._norm(f"{name}.attention.output", hidden)
        widened = _gelu(self._linear(f"{name}.intermediate.dense", hidden))
        return self._norm(f"{name}.output", hidden + self._linear(f"{name}.output.dense", widened))

    def _linear(self, name: str, values: Array) -> Array:
        product = values.reshape(-1, values.shape[-1]) @ self._weights[f"{name}.weight"].T
        return product.reshape(*values.shape[:-1], -1) + self._weights[f"{name}.bias"]

    def _norm(self, name: str, values: Array) -> Array:
        centred = values - values.mean(axis=-1, keepdims=True)
        scaled = centred / np.sqrt(np.square(centred).mean(axis=-1, keepdims=True) + self._epsilon)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _read(path: Path) -> dict[str, Array]:
    """A file's tensors in single precision, under BERT's names."""
    tensors = {}
    for name, tensor in load_file(path).items():
        for pattern, replacement in _AS_IN_BERT.items():
            name = re.sub(pattern, replacement, name)
        tensors[name] = tensor.astype(np.float32, copy=False)
    return tensors


def _gelu(values: Array) -> Array:
    """NumPy has no error function. Abramowitz and Stegun's formula 7.1.26 is exact to single precision."""
    size = np.abs(values)
    step = 1 / (1 + size * (0.3275911 / 2**0.5))
    tail = np.zeros_like(values)
    for coefficient in _ERF:
        tail += coefficient
        tail *= step
    tail *= np.exp(np.square(size) * -0.5) * size / 2
    return values.clip(0) - tail

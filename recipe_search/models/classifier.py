"""Serving the line classifier: a small adapter and head over a pretrained transformer."""

import json
import math
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from cachetools import LRUCache

from recipe_search.errors import RecipeSearchError
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import read_line
from recipe_search.models.hub import BASE, BASE_REVISION, loading, model_folder, reading
from recipe_search.paths import ASSETS, home
from recipe_search.text.words import TOKEN, fold, key

Status = Literal["vegetarian", "not_vegetarian", "depends"]

SHIPPED = ASSETS / "models" / "classifier"
SETTINGS = "classifier.json"
WINDOW = 16
"""Words read at once. A longer line is read in pieces, and its worst piece counts."""

_TOKENS = 96
_BATCH = 32
_REMEMBERED = 50_000
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Settings:
    """What training chose on its validation data."""

    base: str
    temperature: float = 1.0
    clear_above: float = 1.0
    condemn_below: float = 0.0
    recipe_slope: float = 1.0
    recipe_intercept: float = 0.0
    words: Sequence[str] = ()
    """Words of the training lines that neither the lexicon nor the base's vocabulary has."""


def pieces(text: str) -> list[str]:
    """A line as the model reads it: in lower case, without its amount, in windows."""
    measures = load_lexicon().measures
    words = [fold(word) for word in TOKEN.findall(text) if word[0].isalpha()]
    start = next(
        (at for at, word in enumerate(words[:-1]) if key(word) not in measures and word != "of"),
        len(words) - 1,
    )
    return [" ".join(words[at : at + WINDOW]) for at in range(max(start, 0), max(len(words), 1), WINDOW)]


def items(text: str) -> list[str]:
    """A line and, if it lists several things, each of them alone: read together, plants outvote one meat."""
    line = read_line(text)
    if len(line.mentions) + bool(line.unknown) < 2:
        return [text]
    foods = (mention.food.name for mention in line.mentions if not mention.free_of)
    strange = (part for part in re.split("[,;]", text) if any(word in part for word in line.unknown))
    return [text, *foods, *strange]


class LineClassifier:
    """Scores ingredient lines, and decides the unknown ones of which it is sure."""

    def __init__(self, model: Any, tokenizer: Any, settings: Settings) -> None:
        self._model, self._tokenizer, self.settings = model, tokenizer, settings
        self._seen = frozenset(tokenizer.get_vocab()).union(settings.words)
        self._margins: LRUCache[str, float] = LRUCache(_REMEMBERED)
        self._lock = threading.Lock()

    @classmethod
    def load(cls, folder: Path) -> "LineClassifier":
        """Raises `RecipeSearchError` when the folder or the base model cannot be read."""
        try:
            settings = Settings(**json.loads((folder / SETTINGS).read_text(encoding="utf-8")))
        except (OSError, ValueError, TypeError) as error:
            raise RecipeSearchError(
                f"{folder.name}/{SETTINGS} is missing or damaged. Reinstall, or train again."
            ) from error
        from recipe_search.models.numpy_bert import NumpyBert, runs_in_numpy

        base, name = _base_folder(settings.base), f"The classifier in {folder.name}"
        with reading(name):
            if not (folder / "adapter_model.safetensors").is_file():  # Else peft would ask the Hub for it.
                raise FileNotFoundError("its weights are missing")
            if runs_in_numpy(base):
                return _NumpyClassifier(NumpyBert(base, folder), _tokenizer(base), settings)
        model, tokenizer = load_base(settings.base)
        with loading(name):
            from peft import PeftModel

            return cls(PeftModel.from_pretrained(model, str(folder)).merge_and_unload(), tokenizer, settings)

    def margins(self, texts: Sequence[str]) -> list[float]:
        """For each line, the log-odds that it is vegetarian, before calibration."""
        cut = [pieces(text) for text in texts]
        with self._lock:
            found = {piece: self._margins[piece] for line in cut for piece in line if piece in self._margins}
            new = sorted({piece for line in cut for piece in line} - found.keys(), key=lambda p: (len(p), p))
            for at in range(0, len(new), _BATCH):
                batch = new[at : at + _BATCH]
                found.update(zip(batch, self._run(batch), strict=True))
            self._margins.update(found)
        return [min(found[piece] for piece in line) for line in cut]

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        """For each line, the calibrated probability that it is vegetarian."""
        return [_sigmoid(margin / self.settings.temperature) for margin in self.margins(texts)]

    def recipe_probability(self, texts: Sequence[str]) -> float:
        """The calibrated probability that all of these lines are vegetarian, from the worst of them."""
        return _sigmoid(
            self.settings.recipe_slope * self.worst_margin(texts) + self.settings.recipe_intercept
        )

    def worst_margin(self, texts: Sequence[str]) -> float:
        """The lowest margin of any item of these lines."""
        return min(self.margins([item for text in texts for item in items(text)]))

    def has_seen(self, line: Line) -> bool:
        """Whether every strange word was a whole word to the base model, or was in a training line."""
        return all(
            not self._seen.isdisjoint((word, word.removesuffix("s"))) for word in map(fold, line.unknown)
        )

    def opinions(self, line: Line) -> list[float]:
        """The line is scored whole, and its strange words alone, so that no known food vouches for them."""
        return self.probabilities([line.text, *filter(None, [" ".join(line.unknown)])])

    def decide(self, line: Line) -> Status:
        """The verdict on a line that the lexicon does not know."""
        if self.has_seen(line):
            opinions = self.opinions(line)
            if min(opinions) > self.settings.clear_above:
                return "vegetarian"
            if max(opinions) < self.settings.condemn_below:
                return "not_vegetarian"
        return "depends"

    def _run(self, texts: list[str]) -> list[float]:
        import torch

        inputs = self._tokenizer(
            texts, padding=True, truncation=True, max_length=_TOKENS, return_tensors="pt"
        ).to(self._model.device)
        with torch.inference_mode():
            logits = self._model.eval()(**inputs).logits
        return (logits[:, 1] - logits[:, 0]).tolist()


class _NumpyClassifier(LineClassifier):
    """The same answers without torch, from a `NumpyBert`."""

    def _run(self, texts: list[str]) -> list[float]:
        logits = self._model.logits(self._tokenizer.encode_batch_fast(texts))
        return (logits[:, 1] - logits[:, 0]).tolist()


def _tokenizer(base: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_buffer((base / "tokenizer.json").read_bytes())
    tokenizer.enable_truncation(_TOKENS)
    tokenizer.enable_padding()
    return tokenizer


def _base_folder(name: str) -> Path:
    return model_folder(name, BASE_REVISION if name == BASE else None)


def load_base(name: str) -> tuple[Any, Any]:
    """A pretrained transformer with a fresh two-way head, and its tokenizer."""
    folder = _base_folder(name)
    with loading(name):
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        model = AutoModelForSequenceClassification.from_pretrained(folder, num_labels=2, dtype="float32")
        return model, AutoTokenizer.from_pretrained(folder)


def trained_folder() -> Path:
    """Where `python -m train classifier` puts a user's own model, which is then preferred."""
    return home() / "models" / "classifier"


def load_classifier() -> LineClassifier | str:
    """The classifier, or why there is none. Either is remembered, so that a failure is slow only once."""
    with _loading:
        return _load(own if ((own := trained_folder()) / SETTINGS).is_file() else SHIPPED)


@cache
def _load(folder: Path) -> LineClassifier | str:
    try:
        return LineClassifier.load(folder)
    except RecipeSearchError as error:
        return str(error)


def _sigmoid(value: float) -> float:
    return 0.5 + math.tanh(value / 2) / 2

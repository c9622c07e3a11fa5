"""Fine-tuning with the Hugging Face `Trainer`, then calibrating."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from datasets import Dataset
from peft import LoraConfig, get_peft_model
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression
from transformers import Trainer, TrainingArguments, set_seed

from recipe_search.food.lexicon import load_lexicon
from recipe_search.models.classifier import LineClassifier, Settings, load_base
from recipe_search.text.words import key
from train.classifier.data import Example
from train.classifier.publishers import Labelled
from train.devices import use_one_device

_CONFIDENT = 0.9
"""No decision rests on a lower probability, however well validation went."""


@dataclass(frozen=True, slots=True)
class Config:
    """The keys of `train/configs/classifier.toml`."""

    base: str
    seed: int
    lines_per_label: int
    epochs: float
    batch_size: int
    learning_rate: float
    lora_rank: int
    meat_cleared: float
    plain_condemned: float


def fine_tune(examples: Sequence[Example], config: Config) -> tuple[Any, Any]:
    """The base with a trained adapter and head, and its tokenizer."""
    set_seed(config.seed)
    base, tokenizer = load_base(config.base)
    adapter = LoraConfig(
        task_type="SEQ_CLS", r=config.lora_rank, lora_alpha=2 * config.lora_rank, target_modules="all-linear"
    )
    model = get_peft_model(base, adapter)
    rows = dict(tokenizer([example.text for example in examples], truncation=True))
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            scratch,
            num_train_epochs=config.epochs,
            per_device_train_batch_size=config.batch_size,
            learning_rate=config.learning_rate,
            warmup_steps=0.06,
            weight_decay=0.01,
            train_sampling_strategy="group_by_length",
            save_strategy="no",
            logging_steps=0.1,
            dataloader_pin_memory=False,
            seed=config.seed,
        )
        data = Dataset.from_dict(rows | {"label": [int(example.vegetarian) for example in examples]})
        Trainer(model, use_one_device(arguments), train_dataset=data, processing_class=tokenizer).train()
    return model, tokenizer


def save_adapter(model: Any, folder: Path) -> None:
    """The adapter and head alone. peft would also write over the model card."""
    with tempfile.TemporaryDirectory() as scratch:
        model.save_pretrained(scratch, save_embedding_layers=False)
        for path in Path(scratch).glob("adapter_*"):
            shutil.copyfile(path, folder / path.name)


def new_words(examples: Sequence[Example], tokenizer: Any) -> list[str]:
    """The words that the model has met only in its training lines."""
    known, vocabulary = load_lexicon().known, tokenizer.get_vocab()
    words = {word for example in examples if example.vegetarian for word in example.text.split()}
    return sorted(
        word for word in words if key(word) not in known and word not in vocabulary and word.isalpha()
    )


def calibrate(
    classifier: LineClassifier, words: dict[str, bool], recipes: Sequence[Labelled], config: Config
) -> Settings:
    """Set the thresholds on foods that training never saw, and the recipes' probability by publishers."""
    margins, labels = np.array(classifier.margins(list(words))), np.array(list(words.values()))
    signed = np.where(labels, margins, -margins)
    temperature = float(
        minimize_scalar(lambda t: np.logaddexp(0, -signed / t).mean(), bounds=(0.2, 10), method="bounded").x
    )
    scores = 1 / (1 + np.exp(-margins / temperature))
    settings = replace(
        classifier.settings,
        temperature=temperature,
        clear_above=max(_CONFIDENT, float(np.quantile(scores[~labels], 1 - config.meat_cleared))),
        condemn_below=min(1 - _CONFIDENT, float(np.quantile(scores[labels], config.plain_condemned))),
        recipe_slope=1 / temperature,
    )
    if len({item.vegetarian for item in recipes}) < 2:
        return settings
    worst = [[classifier.worst_margin(item.recipe.ingredients)] for item in recipes]
    platt = LogisticRegression(class_weight="balanced").fit(worst, [item.vegetarian for item in recipes])
    return replace(
        settings, recipe_slope=float(platt.coef_[0, 0]), recipe_intercept=float(platt.intercept_[0])
    )

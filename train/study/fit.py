"""One fit: a configuration trained on one split with one seed."""

import math
import os
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

import numpy as np
import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments, set_seed

from recipe_search.errors import RecipeSearchError
from train.study import network
from train.study.config import Rule, Settings
from train.study.data import Labels, Split
from train.study.metrics import replay
from train.study.store import Fit


@dataclass(frozen=True)
class Task:
    """All that a worker process needs for one fit."""

    settings: Settings
    texts: tuple[str, ...]
    labels: Labels
    split: Split
    seed: int


def fit(task: Task) -> Fit:
    """Train until both stopping rules have stopped, so that either can be replayed afterwards."""
    started = time.process_time()
    model, rows = _prepare(task)
    recorder = _Recorder(task, network.trim_vocabulary(model, rows))
    trainer = _train(model, recorder)
    return Fit(
        validation=np.array(recorder.validation),
        held_out=np.array(recorder.held_out),
        train_loss=np.array([entry["loss"] for entry in trainer.state.log_history if "loss" in entry]),
        steps=trainer.state.global_step,
        cpu_seconds=time.process_time() - started,
        train_seconds=recorder.train_seconds,
        predict_seconds=recorder.predict_seconds,
    )


def fit_and_save(task: Task, epoch: int, folder: Path) -> None:
    """Repeat a fit as far as the epoch that was kept, and save it with its whole vocabulary."""
    model, rows = _prepare(task)
    if _train(model, _Recorder(task, rows, last_epoch=epoch)).is_world_process_zero():
        model.config.study = {
            "max_tokens": task.settings.max_tokens,
            "ingredients_first": task.settings.ingredients_first,
        }
        model.save_pretrained(folder)
        network.load_tokenizer(task.settings.model).save_pretrained(folder)


_tokenise_once = lru_cache(maxsize=4)(network.tokenise)


def _prepare(task: Task) -> tuple[Any, network.Tokens]:
    set_seed(task.seed)
    model = network.new_classifier(task.settings)
    network.skip_unread_outputs(model)
    return model, _tokenise_once(task.settings.model, task.texts, task.settings.max_tokens)


class _Recorder(TrainerCallback):
    """Keeps each epoch's predictions, and stops on those for the validation rows alone."""

    def __init__(self, task: Task, rows: network.Tokens, last_epoch: int | None = None) -> None:
        self.task, self.rows, self.last_epoch = task, rows, last_epoch
        self.validation: list[np.ndarray] = []
        self.held_out: list[np.ndarray] = []
        self.train_seconds = self.predict_seconds = self._began = 0.0

    def on_epoch_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._began = time.perf_counter()

    def on_epoch_end(self, args: Any, state: Any, control: Any, model: Any, **_: Any) -> None:
        settings, split = self.task.settings, self.task.split
        trained = time.perf_counter()
        self.validation.append(network.probabilities(model, [self.rows[row] for row in split.validation]))
        self.held_out.append(network.probabilities(model, [self.rows[row] for row in split.held_out]))
        self.train_seconds += trained - self._began
        self.predict_seconds += time.perf_counter() - trained
        if not np.isfinite(self.validation[-1]).all():
            raise RecipeSearchError(
                f"{settings.model} diverged at learning_rate {settings.learning_rate:g}. Lower it."
            )
        labels = self.task.labels[split.validation]
        control.should_training_stop |= len(self.validation) == self.last_epoch or all(
            replay(rule, settings.stop_on, settings.patience, labels, self.validation).early
            for rule in get_args(Rule)
        )


def _train(model: Any, recorder: _Recorder) -> Any:
    task, settings = recorder.task, recorder.task.settings
    labels = task.labels[task.split.train].astype(int)
    counts = np.bincount(labels, minlength=2).clip(1)
    weights = torch.tensor(len(labels) / (2 * counts) if settings.class_weights else [1, 1]).float()

    def collate(batch: Sequence[dict[str, Any]]) -> dict[str, torch.Tensor]:
        inputs = network.pad([example["input_ids"] for example in batch], model)
        return inputs | {"labels": torch.tensor([example["labels"] for example in batch])}

    def loss(outputs: Any, targets: torch.Tensor, num_items_in_batch: Any = None) -> torch.Tensor:
        on_device = weights.to(targets.device)
        return torch.nn.functional.cross_entropy(outputs.logits, targets, on_device, reduction="none").mean()

    with tempfile.TemporaryDirectory() as scratch:
        trainer = Trainer(
            model=model,
            args=_arguments(settings, task.seed, scratch),
            train_dataset=[
                {"input_ids": recorder.rows[row], "labels": int(label)}
                for row, label in zip(task.split.train, labels, strict=True)
            ],
            data_collator=collate,
            compute_loss_func=loss,
            callbacks=[recorder],
        )
        trainer.remove_callback(PrinterCallback)
        trainer.train()
    return trainer


def _arguments(settings: Settings, seed: int, scratch: str) -> Any:
    processes = int(os.environ.get("WORLD_SIZE", "1"))
    on_cpu = not torch.accelerator.is_available()
    # Without torchrun, the Trainer spreads a batch over every GPU by itself.
    devices = processes if processes > 1 else max(1, torch.cuda.device_count())
    return TrainingArguments(
        output_dir=scratch,
        seed=seed,
        num_train_epochs=settings.max_epochs,
        per_device_train_batch_size=math.ceil(settings.batch_size / devices),
        train_sampling_strategy="group_by_length",
        optim="adamw_torch_fused",
        learning_rate=settings.learning_rate,
        weight_decay=settings.weight_decay,
        lr_scheduler_type="linear" if settings.schedule == "linear" else "constant_with_warmup",
        warmup_steps=settings.warmup,
        # The loss is already a mean over each device's share of the batch.
        average_tokens_across_devices=False,
        logging_strategy="epoch",
        save_strategy="no",
        disable_tqdm=True,
        remove_unused_columns=False,
        use_cpu=on_cpu,
        dataloader_pin_memory=torch.cuda.is_available(),
        ddp_backend="gloo" if on_cpu and processes > 1 else None,
    )

"""One fit: a configuration trained on one split with one seed."""

import json
import math
import os
import tempfile
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

import numpy as np
import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainerState, TrainingArguments, set_seed

from recipe_search.errors import RecipeSearchError
from train.checkpoints import last_checkpoint, mark_whole, record_of
from train.devices import use_one_device
from train.study import network
from train.study.config import Rule, Settings
from train.study.data import Labels, Split
from train.study.metrics import replay
from train.study.store import Fit

CHECKPOINT_SECONDS = 240


@dataclass(frozen=True)
class Task:
    """All that a worker process needs for one fit."""

    settings: Settings
    texts: tuple[str, ...]
    labels: Labels
    split: Split
    seed: int
    checkpoints: Path | None = None
    """A folder in which a long fit saves its place, so that it can resume after a kill."""


def fit(task: Task) -> Fit:
    """Train until both stopping rules have stopped, so that either can be replayed afterwards."""
    started = time.process_time()
    model, rows = _prepare(task)
    recorder = _Recorder(task, network.trim_vocabulary(model, rows), started=started)
    state = _train(model, recorder).state
    return _as_fit(recorder.history(), state)


def unfinished_fit(checkpoints: Path) -> Fit | None:
    """The epochs that a fit had finished at its last checkpoint, if any. Steps and times cover all of it."""
    if (checkpoint := last_checkpoint(checkpoints)) is None:
        return None
    history = _History(**json.loads(record_of(checkpoint)))
    state = TrainerState.load_from_json(str(checkpoint / "trainer_state.json"))
    return _as_fit(history, state) if history.validation else None


def fit_and_save(task: Task, epoch: int, folder: Path) -> None:
    """Repeat a fit as far as the epoch that was kept, and save it with its whole vocabulary."""
    model, rows = _prepare(task := replace(task, checkpoints=None))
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


@dataclass
class _History:
    """What a fit has gathered so far. A checkpoint keeps it beside the weights."""

    validation: list[list[float]] = field(default_factory=list)
    held_out: list[list[float]] = field(default_factory=list)
    cpu_seconds: float = 0.0
    train_seconds: float = 0.0
    predict_seconds: float = 0.0
    shuffle: str = ""
    """The random state from which the epoch under way drew its order of rows."""


def _as_fit(history: _History, state: Any) -> Fit:
    epochs, steps_each = len(history.validation), state.max_steps // state.num_train_epochs
    losses = [entry["loss"] for entry in state.log_history if "loss" in entry]
    return Fit(
        validation=np.array(history.validation, dtype=np.float32),
        held_out=np.array(history.held_out, dtype=np.float32),
        train_loss=np.reshape(losses[: epochs * steps_each], (epochs, -1)).mean(axis=1),
        steps=state.global_step,
        cpu_seconds=history.cpu_seconds,
        train_seconds=history.train_seconds,
        predict_seconds=history.predict_seconds,
    )


class _Recorder(TrainerCallback):
    """Keeps each epoch's predictions, stops on the validation rows alone, and asks for checkpoints."""

    def __init__(
        self, task: Task, rows: network.Tokens, last_epoch: int | None = None, started: float = 0.0
    ) -> None:
        self.task, self.rows, self.last_epoch = task, rows, last_epoch
        self.checkpoint = task.checkpoints and last_checkpoint(task.checkpoints)
        self._history = _History(**json.loads(record_of(self.checkpoint))) if self.checkpoint else _History()
        self._started = started - self._history.cpu_seconds
        self._lap = self._saved = time.perf_counter()

    def history(self) -> _History:
        return replace(self._history, cpu_seconds=time.process_time() - self._started)

    def on_epoch_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if shuffle := self._history.shuffle:
            torch.set_rng_state(torch.tensor(list(bytes.fromhex(shuffle)), dtype=torch.uint8))
        self._history.shuffle = torch.get_rng_state().numpy().tobytes().hex()
        self._seconds()

    def on_step_end(self, args: Any, state: Any, control: Any, model: Any, **_: Any) -> None:
        """No checkpoint follows an epoch's last step: resuming there would skip its predictions."""
        is_due = torch.tensor(int(time.perf_counter() - self._saved > CHECKPOINT_SECONDS))
        if torch.distributed.is_initialized():
            torch.distributed.broadcast(is_due := is_due.to(model.device), 0)
        control.should_save = bool(self.task.checkpoints and is_due and state.epoch % 1)

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._history.train_seconds += self._seconds()
        mark_whole(args, state, json.dumps(asdict(self.history())))
        self._saved = time.perf_counter()

    def on_epoch_end(self, args: Any, state: Any, control: Any, model: Any, **_: Any) -> None:
        settings, split, history = self.task.settings, self.task.split, self._history
        history.train_seconds += self._seconds()
        for epochs, part in ((history.validation, split.validation), (history.held_out, split.held_out)):
            epochs.append(network.probabilities(model, [self.rows[row] for row in part]).tolist())
        history.predict_seconds += self._seconds()
        history.shuffle = ""
        validation = np.array(history.validation, dtype=np.float32)
        if not np.isfinite(validation).all():
            raise RecipeSearchError(
                f"{settings.model} diverged at learning_rate {settings.learning_rate:g}. Lower it."
            )
        labels = self.task.labels[split.validation]
        control.should_training_stop |= len(validation) == self.last_epoch or all(
            replay(rule, settings.stop_on, settings.patience, labels, validation).early
            for rule in get_args(Rule)
        )

    def _seconds(self) -> float:
        """The time since this was last called."""
        began, self._lap = self._lap, time.perf_counter()
        return self._lap - began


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
            args=_arguments(settings, task.seed, str(task.checkpoints or scratch)),
            train_dataset=[
                {"input_ids": recorder.rows[row], "labels": int(label)}
                for row, label in zip(task.split.train, labels, strict=True)
            ],
            data_collator=collate,
            compute_loss_func=loss,
            callbacks=[recorder],
        )
        trainer.remove_callback(PrinterCallback)
        trainer.train(resume_from_checkpoint=recorder.checkpoint and str(recorder.checkpoint))
    return trainer


def _arguments(settings: Settings, seed: int, folder: str) -> Any:
    processes = int(os.environ.get("WORLD_SIZE", "1"))
    on_cpu = not torch.accelerator.is_available()
    arguments = TrainingArguments(
        output_dir=folder,
        seed=seed,
        num_train_epochs=settings.max_epochs,
        per_device_train_batch_size=math.ceil(settings.batch_size / processes),
        train_sampling_strategy="group_by_length",
        optim="adamw_torch_fused",
        learning_rate=settings.learning_rate,
        weight_decay=settings.weight_decay,
        lr_scheduler_type="linear" if settings.schedule == "linear" else "constant_with_warmup",
        warmup_steps=settings.warmup,
        # The loss is already a mean over each device's share of the batch.
        average_tokens_across_devices=False,
        logging_steps=1,
        save_strategy="no",
        save_total_limit=2,
        disable_tqdm=True,
        remove_unused_columns=False,
        use_cpu=on_cpu,
        bf16=settings.bfloat16,
        dataloader_pin_memory=torch.cuda.is_available(),
        ddp_backend="gloo" if on_cpu and processes > 1 else None,
    )
    return use_one_device(arguments)

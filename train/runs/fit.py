"""The one training function. A run is a row of `DESIGNS` given to it."""

import math
import os
import shutil
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xxhash
from datasets import Dataset
from peft.helpers import disable_input_dtype_casting
from sentence_transformers import SentenceTransformerTrainer, SentenceTransformerTrainingArguments
from transformers import PrinterCallback, TrainerCallback

from recipe_search.errors import RecipeSearchError
from recipe_search.models.runs import MARKER, Design, Run
from train.checkpoints import last_checkpoint, mark_whole
from train.devices import use_one_device
from train.runs import network
from train.runs.batches import Collator, SharedTripletLoss, Validation, to_dataset
from train.runs.config import Settings
from train.runs.mining import Mined

_SECONDS_BETWEEN_LINES = 30
_STEPS_TO_TIME = 4
_STEPS_A_LOSS = 25


@dataclass(frozen=True)
class Job:
    design: Design
    folder: Path
    settings: Settings
    mined: Mined
    replace: bool = False
    estimate: bool = False
    trial_steps: int | None = None
    """With `estimate`: go on for this many steps, and report the loss along the way."""


def fit(job: Job) -> None:
    """Train one run into its folder, from its last checkpoint if it has one. A finished run is left alone."""
    settings, folder = job.settings, job.folder
    train = to_dataset(job.mined.train, job.design.form, settings)
    digest = xxhash.xxh3_64_hexdigest(repr((job.design, settings, train.to_list())).encode())
    if not job.estimate and _is_finished(job, digest):
        say(f"{folder.name}: already trained")
        return

    work = folder.with_name(f".{folder.name}-{digest}")
    checkpoint = None if job.estimate else last_checkpoint(work)
    trainer = _trainer(job, train, work, fresh=checkpoint is None)
    if checkpoint:
        say(f"{folder.name}: resuming from step {checkpoint.name.removeprefix('checkpoint-')}")
    with disable_input_dtype_casting(trainer.model):  # Mixed precision would only cast each input back.
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))

    if trainer.args.should_save and job.estimate:
        if not last_checkpoint(work):
            shutil.rmtree(work)
    elif trainer.args.should_save:
        record = {
            "digest": digest,
            "settings": settings.model_dump(),
            **job.mined.sizes,
            "steps": trainer.state.global_step,
            "epochs": _epochs(trainer.state.log_history),
        }
        _publish(trainer.model, job, record, work)
        say(f"{folder.name}: saved to {folder}")
    trainer.accelerator.wait_for_everyone()


def say(message: str) -> None:
    if os.environ.get("RANK", "0") == "0":
        print(message, file=sys.stderr, flush=True)


class _Trainer(SentenceTransformerTrainer):
    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        super().log(logs | {"accuracy": self.loss.last_accuracy} if "loss" in logs else logs, start_time)

    def add_model_card_callback(self, default_args_dict: dict[str, Any]) -> None:
        """The automatic card would query the Hub, and quote the recipes."""

    def _save(self, output_dir: str, state_dict: object = None) -> None:
        self.model.save_pretrained(output_dir, create_model_card=False)


class _Watch(TrainerCallback):
    """Reports progress and the time left, and marks each checkpoint once all of it is written."""

    def __init__(self, job: Job) -> None:
        self._job, self._name = job, job.folder.name
        self._times: list[float] = []
        self._said = -math.inf

    def on_step_end(self, args: Any, state: Any, control: Any, **_: object) -> None:
        self._times.append(now := time.monotonic())
        timed = len(self._times) - 1
        is_due = timed >= _STEPS_TO_TIME and now - self._said > _SECONDS_BETWEEN_LINES
        if is_due or state.global_step == state.max_steps:
            self._said = now
            left = (now - self._times[0]) / max(timed, 1) * (state.max_steps - state.global_step)
            say(
                f"{self._name}: step {state.global_step:,} of {state.max_steps:,}, "
                f"about {left / 60:,.0f} min left"
            )
            control.should_training_stop |= self._job.estimate and not self._job.trial_steps
        control.should_training_stop |= state.global_step == self._job.trial_steps

    def on_evaluate(
        self, args: Any, state: Any, control: Any, metrics: dict[str, float], **_: object
    ) -> None:
        loss, accuracy = metrics["eval_validation_loss"], metrics["eval_validation_accuracy"]
        say(
            f"{self._name}: epoch {state.epoch or 0:.3g}, validation loss {loss:.4f}, accuracy {accuracy:.3f}"
        )

    def on_epoch_end(self, args: Any, state: Any, control: Any, **_: object) -> None:
        control.should_evaluate &= not self._job.estimate

    def on_save(self, args: Any, state: Any, control: Any, **_: object) -> None:
        mark_whole(args, state)


class _Trial(TrainerCallback):
    """Reports the mean loss of each stretch of steps, and the processor time that all steps would take."""

    def __init__(self, job: Job) -> None:
        self._name, self._steps = job.folder.name, job.trial_steps
        self._losses: list[float] = []
        self._started = 0.0

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: object) -> None:
        self._started = time.process_time()

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: object) -> None:
        if "loss" not in logs:
            return
        self._losses.append(logs["loss"])
        if len(self._losses) == _STEPS_A_LOSS or state.global_step in (self._steps, state.max_steps):
            minutes = (time.process_time() - self._started) / state.global_step * state.max_steps / 60
            say(
                f"{self._name}: steps {state.global_step - len(self._losses) + 1} to {state.global_step}, "
                f"mean loss {statistics.fmean(self._losses):.4f}; all {state.max_steps:,} steps would take "
                f"{minutes:,.0f} CPU minutes"
            )
            self._losses.clear()


def _trainer(job: Job, train: Dataset, work: Path, *, fresh: bool) -> _Trainer:
    settings, processes = job.settings, int(os.environ.get("WORLD_SIZE", "1"))
    if processes > 1 and len(train) < processes * settings.batch_size:
        raise RecipeSearchError(
            f"These recipes are too few to give {processes} processes a batch each. Use fewer."
        )
    model = network.build(job.design, settings)
    on_cpu = model.device.type == "cpu"
    arguments = SentenceTransformerTrainingArguments(
        output_dir=str(work),
        num_train_epochs=settings.epochs,
        max_steps=settings.max_steps or -1,
        per_device_train_batch_size=settings.batch_size,
        learning_rate=settings.learning_rate,
        lr_scheduler_type="linear" if settings.schedule == "linear" else "constant_with_warmup",
        warmup_steps=settings.warmup,
        weight_decay=settings.weight_decay,
        seed=settings.seed,
        eval_strategy="epoch",
        eval_on_start=fresh and not job.estimate,
        logging_steps=1,
        save_strategy="no" if job.estimate else "steps",
        save_steps=settings.checkpoint_steps,
        save_total_limit=2,
        use_cpu=on_cpu,
        bf16=settings.bfloat16,
        ddp_backend="gloo" if on_cpu and processes > 1 else None,
        dataloader_pin_memory=not on_cpu,
        disable_tqdm=True,
    )
    loss = SharedTripletLoss(model, settings)
    validation = Validation(to_dataset(job.mined.validation, job.design.form, settings), loss)
    trainer = _Trainer(
        model,
        use_one_device(arguments),
        train,
        loss=loss,
        evaluator=validation,
        data_collator=Collator(model),
        callbacks=[_Watch(job), _Trial(job)] if job.trial_steps else [_Watch(job)],
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


def _is_finished(job: Job, digest: str) -> bool:
    if not job.folder.exists():
        return False
    if not (job.folder / MARKER).is_file():
        raise RecipeSearchError(f"{job.folder} exists and is not a run. Choose another --name or --out.")
    is_same = Run.read(job.folder).training["digest"] == digest
    if not (is_same or job.replace):
        raise RecipeSearchError(
            f"{job.folder} was made from other recipes or settings. Pass --replace, or another --name."
        )
    return is_same


def _epochs(history: list[dict[str, float]]) -> list[dict[str, float]]:
    """Each validation, with the means of the training steps since the one before. Epoch 0 is the base."""
    epochs: list[dict[str, float]] = []
    steps = []
    for entry in history:
        if "loss" in entry:
            steps.append(entry)
        elif "eval_validation_loss" in entry and (steps or not epochs):
            row = {"epoch": entry["epoch"]}
            for figure in ("loss", "accuracy"):
                if steps:
                    row[f"train_{figure}"] = statistics.fmean(step[figure] for step in steps)
                row[f"validation_{figure}"] = entry[f"eval_validation_{figure}"]
            epochs.append({name: round(value, 5) for name, value in row.items()})
            steps.clear()
    return epochs


def _publish(model: Any, job: Job, record: dict[str, Any], work: Path) -> None:
    """The folder appears whole or not at all."""
    design, settings, ready = job.design, job.settings, work / "ready"
    network.save(model, settings, ready)
    speed = network.recipes_per_second(model)
    Run(
        design.label, design.form, settings.base, settings.revision, settings.max_tokens, speed, record
    ).write(ready)
    if job.folder.exists():
        job.folder.rename(work / "replaced")
    ready.rename(job.folder)
    shutil.rmtree(work)

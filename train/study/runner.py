"""Running many fits: in parallel, resumably, and with an estimate of the time first."""

import multiprocessing
import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import xxhash

from recipe_search.errors import RecipeSearchError
from recipe_search.progress import Progress, silent
from train.study.config import Settings
from train.study.data import Corpus, Split, text_of
from train.study.fit import Task, fit, unfinished_fit
from train.study.store import Fit

_PROBE_STEPS = 6


@dataclass(frozen=True)
class Trial:
    """Which fit is meant."""

    settings: Settings
    fold: int
    seed: int


@dataclass(frozen=True)
class Speed:
    """What a few real steps of a configuration showed."""

    steps: int
    loss: float
    trained_a_second: float
    predicted_a_second: float


def is_main_process() -> bool:
    """Under torchrun every process runs the study, and only the first one writes."""
    return os.environ.get("RANK", "0") == "0"


class Runner:
    """Makes fits, and keeps each in a folder under a name made from everything that decided it."""

    def __init__(self, corpus: Corpus, folder: Path, jobs: int = 1) -> None:
        if jobs > 1 and "RANK" in os.environ:
            raise RecipeSearchError("Under torchrun the processes share each fit. Leave out --jobs.")
        self._corpus, self._folder, self._jobs = corpus, folder, jobs
        self._texts = {first: tuple(text_of(r, first) for r in corpus.recipes) for first in (False, True)}
        self._digest = xxhash.xxh3_64_digest("\0".join(self._texts[False]).encode() + corpus.labels.tobytes())
        self._fits: dict[Trial, Fit] = {}
        self._speeds: dict[tuple[object, ...], Speed] = {}

    def task(self, trial: Trial) -> Task:
        settings, labels = trial.settings, self._corpus.labels
        split = self._corpus.splits[trial.fold].capped(settings.train_rows, labels)
        texts = self._texts[settings.ingredients_first]
        return Task(settings, texts, labels, split, trial.seed, self._checkpoints(trial))

    def pending(self, trials: Sequence[Trial]) -> list[Trial]:
        """The trials that have no finished fit."""
        for trial in trials:
            if trial not in self._fits and (saved := Fit.load(self._path(trial))):
                self._fits[trial] = saved
        return [trial for trial in trials if trial not in self._fits]

    def run(self, trials: Sequence[Trial], progress: Progress = silent) -> list[Fit]:
        """Each trial's fit, made now if it was not made before."""
        pending = self.pending(trials)
        for done, (trial, result) in enumerate(self._fit_all(pending), len(trials) - len(pending) + 1):
            self._fits[trial] = result
            if is_main_process():
                result.save(self._path(trial))
                shutil.rmtree(self._checkpoints(trial), ignore_errors=True)
            progress(trial.settings.architecture, done, len(trials))
        return [self._fits[trial] for trial in trials]

    def so_far(self, trial: Trial) -> Fit | None:
        """A trial's fit, or its finished epochs if it is under way. Nothing is trained."""
        return unfinished_fit(self._checkpoints(trial)) if self.pending([trial]) else self._fits[trial]

    def speed(self, settings: Settings) -> Speed:
        """Train for a few steps and predict a few rows, once for each shape of model and input."""
        shape = (settings.model, settings.layers, settings.max_tokens)
        if shape not in self._speeds:
            task = self.task(Trial(settings.model_copy(update={"max_epochs": 1}), fold=0, seed=0))
            rows = np.random.default_rng(0).permutation(task.split.train)[
                : _PROBE_STEPS * settings.batch_size
            ]
            sample = np.arange(len(rows))
            texts = tuple(task.texts[row] for row in rows)
            probe = fit(
                Task(task.settings, texts, task.labels[rows], Split(sample, sample, sample), task.seed)
            )
            self._speeds[shape] = Speed(
                probe.steps,
                float(probe.train_loss[-1]),
                len(rows) / probe.train_seconds,
                2 * len(rows) / probe.predict_seconds,
            )
        return self._speeds[shape]

    def seconds(self, trial: Trial) -> float:
        """How long a fit would take if it never stopped early."""
        speed, split = self.speed(trial.settings), self.task(trial).split
        predicting = (len(split.validation) + len(split.held_out)) / speed.predicted_a_second
        return trial.settings.max_epochs * (len(split.train) / speed.trained_a_second + predicting)

    def _path(self, trial: Trial) -> Path:
        split = self._corpus.splits[trial.fold]
        digest = xxhash.xxh3_64(self._digest + f"{trial.settings.model_dump_json()}{trial.seed}".encode())
        for rows in (split.validation, split.held_out):
            digest.update(rows.astype("<i8").tobytes())
        return self._folder / f"{digest.hexdigest()}.npz"

    def _checkpoints(self, trial: Trial) -> Path:
        return self._path(trial).with_suffix(".checkpoints")

    def _fit_all(self, trials: Sequence[Trial]) -> Iterator[tuple[Trial, Fit]]:
        if self._jobs == 1:
            yield from ((trial, fit(self.task(trial))) for trial in trials)
            return
        pool = ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn"), _start_worker)
        try:
            futures = {pool.submit(fit, self.task(trial)): trial for trial in trials}
            for future in as_completed(futures):
                yield futures[future], future.result()
        except BrokenProcessPool as error:
            raise RecipeSearchError(
                "A worker process died, perhaps for want of memory. Run again with fewer --jobs to resume."
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """A worker takes one core, and does not outlive a study that is killed."""
    torch.set_num_threads(1)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def follow() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()

"""Training several runs at once, which uses a small CPU better than one run on several threads."""

import multiprocessing
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import torch

from recipe_search.errors import RecipeSearchError
from train.runs.fit import Job, fit


def fit_all(jobs: Sequence[Job], at_once: int) -> None:
    if at_once == 1:
        for job in jobs:
            fit(job)
        return
    threads = max(1, (os.cpu_count() or 1) // at_once)
    context = multiprocessing.get_context("spawn")
    try:
        with ProcessPoolExecutor(at_once, context, _start_worker, (threads,)) as pool:
            list(pool.map(fit, jobs))
    except BrokenProcessPool as error:
        raise RecipeSearchError(
            "A worker process died, perhaps for want of memory. Run again with fewer --jobs to resume."
        ) from error


def _start_worker(threads: int) -> None:
    """A worker keeps to its share of the cores, and does not outlive a command that is killed."""
    torch.set_num_threads(threads)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def follow() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()

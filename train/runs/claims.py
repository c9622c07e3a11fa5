"""The study's three claims, each tested on the pair of runs that differ in nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipe_search.models.runs import DESIGNS
from train.stats import bootstrap_interval, holm, paired_p_value

ALPHA = 0.05
CLAIMS = {"Cleaning": ("run1", "run2"), "The extra layer": ("run2", "run3"), "Ordering": ("run2", "run4")}
"""For each, the run without it and the run with it."""

Json = dict[str, Any]


def measure_claims(scores: Mapping[str, NDArray[np.float64]]) -> list[Json]:
    """Each claim's gain on one task. `scores` gives, by a run's label, a row of query scores for each seed.

    A gain counts when the test over queries finds it in the mean of the seeds, and every seed agrees in sign.
    """
    gains = {
        name: scores[after] - scores[before]
        for name, pair in CLAIMS.items()
        for before, after in [[DESIGNS[run].label for run in pair]]
        if before in scores and after in scores
    }
    p_values = holm([paired_p_value(gain.mean(axis=0), np.zeros(gain.shape[1])) for gain in gains.values()])
    return [_claim(name, gain, p) for (name, gain), p in zip(gains.items(), p_values, strict=True)]


def claim_findings(tasks: Sequence[Json], metrics: Mapping[str, str]) -> Iterator[str]:
    """One sentence a claim, over all tasks."""
    for claims in zip(*(task["claims"] for task in tasks), strict=True):
        parts = (
            f"{claim['verdict']} on {task['name']} ({claim['mean']:+.3f} {metrics[task['metric']]})"
            for task, claim in zip(tasks, claims, strict=True)
        )
        yield f"{claims[0]['name']} {', and '.join(parts)}."


def _claim(name: str, gain: NDArray[np.float64], p_value: float) -> Json:
    by_seed = gain.mean(axis=1)
    verdict = "makes no measurable difference"
    if p_value < ALPHA:
        verdict = (
            "helps" if (by_seed > 0).all() else "hurts" if (by_seed < 0).all() else "depends on the seed"
        )
    mean, low, high = (round(end, 4) for end in bootstrap_interval(gain.mean(axis=0)))
    return {
        "name": name,
        "mean": mean,
        "low": low,
        "high": high,
        "seeds": by_seed.round(4).tolist(),
        "adjusted_p": round(p_value, 4),
        "verdict": verdict,
    }

"""Intervals and significance tests, shared by the study and the evaluations."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

CONFIDENCE = 0.95
RESAMPLES = 9_999
# Bounds the memory that resampling takes, whatever the number of scores.
_VALUES_AT_ONCE = 2_000_000


def bootstrap_interval(scores: ArrayLike, *, seed: int = 0) -> tuple[float, float, float]:
    """The mean of per-item scores, then the ends of its 95% percentile bootstrap interval."""
    values = _finite(scores)
    mean = float(values.mean())
    if np.ptp(values) == 0:
        return mean, mean, mean
    interval = stats.bootstrap(
        (values,),
        np.mean,
        n_resamples=RESAMPLES,
        batch=_batch(values),
        confidence_level=CONFIDENCE,
        method="percentile",
        rng=np.random.default_rng(seed),
    ).confidence_interval
    return mean, float(interval.low), float(interval.high)


def paired_p_value(a: ArrayLike, b: ArrayLike, *, seed: int = 0) -> float:
    """Two-sided paired permutation test that two systems score the same on the same items."""
    differences = _differences(a, b)
    differences = differences[differences != 0]
    if len(differences) < 2:
        return 1.0
    return float(
        stats.permutation_test(
            (differences,),
            np.mean,
            permutation_type="samples",
            n_resamples=RESAMPLES,
            batch=_batch(differences),
            rng=np.random.default_rng(seed),
        ).pvalue
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for having made all of these comparisons, in the order given."""
    adjusted = [1.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = floor
    return adjusted


def standing(leads: Mapping[str, float]) -> str:
    """In words, where one system stands, given its lead over each other one: 0 where no test found one."""
    groups = {
        "is above": [name for name, lead in leads.items() if lead > 0],
        "is below": [name for name, lead in leads.items() if lead < 0],
        "cannot be told apart from": [name for name, lead in leads.items() if lead == 0],
    }
    return "; it ".join(
        f"{verb} {' and '.join(filter(None, (', '.join(names[:-1]), names[-1])))}"
        for verb, names in groups.items()
        if names
    )


def fold_interval(scores: ArrayLike) -> tuple[float, float, float]:
    """The mean of k cross-validation scores, then the ends of its corrected 95% t interval."""
    values = _finite(scores)
    mean = float(values.mean())
    margin = float(stats.t.ppf((1 + CONFIDENCE) / 2, len(values) - 1)) * _fold_error(values)
    return mean, mean - margin, mean + margin


def fold_p_value(a: ArrayLike, b: ArrayLike) -> float:
    """Two-sided corrected resampled t-test that two models score the same on the same k folds."""
    differences = _differences(a, b)
    error = _fold_error(differences)
    if error == 0:
        return 0.0 if differences.any() else 1.0
    return float(2 * stats.t.sf(abs(differences.mean()) / error, len(differences) - 1))


def _fold_error(values: NDArray[np.float64]) -> float:
    """Nadeau and Bengio's standard error: folds share training rows, so the plain one is too small."""
    folds = len(values)
    if folds < 2:
        raise ValueError("A variance needs at least two folds.")
    return float(np.sqrt((1 / folds + 1 / (folds - 1)) * values.var(ddof=1)))


def _differences(a: ArrayLike, b: ArrayLike) -> NDArray[np.float64]:
    first, second = _finite(a), _finite(b)
    if len(first) != len(second):
        raise ValueError(f"Paired scores differ in length: {len(first)} and {len(second)}.")
    return first - second


def _finite(scores: ArrayLike) -> NDArray[np.float64]:
    values = np.asarray(scores, dtype=np.float64)
    if values.ndim != 1 or not values.size or not np.isfinite(values).all():
        raise ValueError("Scores must be a non-empty list of finite numbers.")
    return values


def _batch(values: NDArray[np.float64]) -> int:
    return max(1, _VALUES_AT_ONCE // len(values))

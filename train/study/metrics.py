"""Scores of predicted probabilities, with their standard errors, and the stopping rules built on them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import norm

from train.stats import CONFIDENCE
from train.study.config import Metric, Rule

Probabilities = NDArray[np.floating]


def row_scores(
    metric: Metric, labels: NDArray[np.bool_], probabilities: Probabilities
) -> NDArray[np.float64]:
    """One value a row, whose mean is the metric. Paired tests compare these."""
    if metric == "log_loss":
        chance = np.where(labels, probabilities, 1 - probabilities).astype(np.float64)
        return -np.log(chance.clip(1e-7))
    right = ((probabilities > 0.5) == labels).astype(np.float64)
    if metric == "accuracy":
        return right
    return right / (2 * np.where(labels, labels.mean(), 1 - labels.mean()))


def score(metric: Metric, labels: NDArray[np.bool_], probabilities: Probabilities) -> float:
    return float(row_scores(metric, labels, probabilities).mean())


def standard_error(values: NDArray[np.float64], labels: NDArray[np.bool_]) -> float:
    """How far the mean of row scores would move on another sample of as many rows from each class."""
    variance = sum(values[members].var() * members.sum() for members in (labels, ~labels) if members.any())
    return float(np.sqrt(variance) / len(values))


def interval(values: NDArray[np.float64], labels: NDArray[np.bool_]) -> dict[str, float]:
    """The mean of an accuracy's row scores, and the ends of its 95% interval."""
    mean, margin = float(values.mean()), norm.ppf((1 + CONFIDENCE) / 2) * standard_error(values, labels)
    return {"mean": mean, "low": max(mean - margin, 0), "high": min(mean + margin, 1)}


@dataclass(frozen=True)
class Stop:
    """What a rule did with a curve. Epochs count from 1."""

    kept: int
    last: int
    early: bool


def replay(
    rule: Rule, metric: Metric, patience: int, labels: NDArray[np.bool_], epochs: Iterable[Probabilities]
) -> Stop:
    """Apply a stopping rule to each epoch's validation predictions.

    Plain patience takes any gain for progress. The other rule wants a gain larger than the metric's
    standard error, so that a lucky epoch neither prolongs training nor gets kept.
    """
    best, kept, epoch = -np.inf, 0, 0
    for epoch, probabilities in enumerate(epochs, 1):
        values = row_scores(metric, labels, probabilities)
        value = -values.mean() if metric == "log_loss" else values.mean()
        margin = standard_error(values, labels) if rule == "standard_error" else 0.0
        if value > best + margin:
            best, kept = value, epoch
        elif epoch - kept >= patience:
            return Stop(kept, epoch, early=True)
    return Stop(kept, epoch, early=False)

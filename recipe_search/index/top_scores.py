"""Picking the highest of many scores, without sorting them."""

import numpy as np

from recipe_search.index.postings import Positions

_STEP = 64


def best(scores: np.ndarray, count: int) -> Positions:
    """Where the highest scores stand, in no order. Among equal ones, the first."""
    if len(scores) <= count or not count:
        return np.arange(min(len(scores), count))
    lowest = _nth_highest(scores, count)
    above = np.flatnonzero(scores > lowest)
    return np.concatenate([above, np.flatnonzero(scores == lowest)[: count - len(above)]])


def best_above_zero(scores: np.ndarray, count: int) -> Positions:
    """As `best`, for a whole collection's integer scores. A sample tells which few need a closer look."""
    sample = scores[::_STEP].copy()
    sample, wanted = sample[sample > 0], 2 * count // _STEP + 4
    floor = int(_nth_highest(sample, wanted)) if len(sample) > wanted else 1
    found = np.flatnonzero(scores >= floor)
    if len(found) < count and floor > 1:
        found = np.flatnonzero(scores > 0)
    return found[best(scores[found], count)]


def _nth_highest(scores: np.ndarray, place: int) -> np.generic:
    # From the top, `partition` takes fifty times as long when most scores are equal, as keywords' are.
    negated = -scores.astype(np.result_type(scores, np.int8), copy=False)
    negated.partition(place - 1)
    return -negated[place - 1]

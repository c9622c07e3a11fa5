"""Picking the highest of many scores, without sorting them."""

import numpy as np

from recipe_search.index.postings import Mask, Positions

_SMALLEST_STEP, _SAMPLED = 64, 4_000


def best(scores: np.ndarray, count: int) -> Positions:
    """Where the highest scores stand, in no order. Among equal ones, the first."""
    if len(scores) <= count or not count:
        return np.arange(min(len(scores), count))
    lowest = _nth_highest(scores, count)
    above = np.flatnonzero(scores > lowest)
    return np.concatenate([above, np.flatnonzero(scores == lowest)[: count - len(above)]])


def best_above_zero(scores: np.ndarray, count: int, allowed: Mask | None = None) -> Positions:
    """As `best`, for a whole collection's integer scores. A sample tells which few need a closer look."""

    def reaching(floor: int) -> Positions:
        reached = scores >= floor
        return np.flatnonzero(reached if allowed is None else np.logical_and(reached, allowed, out=reached))

    step = max(_SMALLEST_STEP, len(scores) // _SAMPLED)
    sample = scores[::step] * (True if allowed is None else allowed[::step])
    sample, wanted = sample[sample > 0], 2 * count // step + 4
    floor = int(_nth_highest(sample, wanted)) if len(sample) > wanted else 1
    found = reaching(floor)
    if len(found) < count and floor > 1:
        found = reaching(1)
    return found[best(scores[found], count)]


def _nth_highest(scores: np.ndarray, place: int) -> np.generic:
    # From the top, `partition` takes fifty times as long when most scores are equal, as keywords' are.
    negated = -scores.astype(np.result_type(scores, np.int8), copy=False)
    negated.partition(place - 1)
    return -negated[place - 1]

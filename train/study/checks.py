"""Whether validation can be trusted to predict the held-out result."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import stats
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from train.stats import holm
from train.study.data import Labels


def correlation(validation: NDArray[np.float64], held_out: NDArray[np.float64]) -> dict[str, float | None]:
    """Pearson's and Spearman's coefficients, or None for scores that are too few or all equal."""
    if len(validation) < 3 or min(np.ptp(validation), np.ptp(held_out)) < 1e-9:
        return {"pearson": None, "spearman": None}
    return {
        "pearson": float(stats.pearsonr(validation, held_out).statistic),
        "spearman": float(stats.spearmanr(validation, held_out).statistic),
    }


def shift(texts: Sequence[str], labels: Labels, is_held_out: Labels) -> dict[str, float]:
    """Three tests of whether the held-out rows differ from the rest, as Holm-adjusted p-values.

    For wording, a classifier learns to tell the sets apart on half of the rows, and a rank test asks
    whether it succeeds on the other half.
    """
    counts = [
        [int((labels[side] == value).sum()) for value in (True, False)]
        for side in (is_held_out, ~is_held_out)
    ]
    words = np.array([len(text.split()) for text in texts])
    seen, unseen, seen_side, unseen_side = train_test_split(
        list(texts), is_held_out, test_size=0.5, stratify=is_held_out, random_state=0
    )
    model = make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(class_weight="balanced"))
    guesses = model.fit(seen, seen_side).decision_function(unseen)
    p_values = {
        "label share": stats.fisher_exact(counts).pvalue,
        "length": stats.ks_2samp(words[is_held_out], words[~is_held_out], method="asymp").pvalue,
        "wording": stats.mannwhitneyu(
            guesses[unseen_side], guesses[~unseen_side], alternative="greater"
        ).pvalue,
    }
    return dict(zip(p_values, holm([float(p) for p in p_values.values()]), strict=True))

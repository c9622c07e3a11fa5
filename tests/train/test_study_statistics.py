import numpy as np
import pytest
from sklearn import metrics

from recipe_search.recipe import Recipe
from train.study.checks import correlation, shift
from train.study.config import Settings, Study
from train.study.data import Corpus, Label, Split
from train.study.metrics import Stop, replay, row_scores, score, standard_error
from train.study.report import build_report
from train.study.results import Results
from train.study.store import Fit

LABELS = np.arange(1000) % 5 == 0


def answers(accuracy, labels=LABELS):
    """Predictions that are right on exactly this share of the rows."""
    return np.where(np.arange(len(labels)) < round(accuracy * len(labels)), labels, ~labels).astype(float)


def test_metrics_agree_with_scikit_learn():
    chances = np.random.default_rng(0).beta(1 + 2 * LABELS, 2)
    assert score("accuracy", LABELS, chances) == pytest.approx(metrics.accuracy_score(LABELS, chances > 0.5))
    assert score("log_loss", LABELS, chances) == pytest.approx(metrics.log_loss(LABELS, chances))
    assert score("balanced_accuracy", LABELS, chances) == pytest.approx(
        metrics.balanced_accuracy_score(LABELS, chances > 0.5)
    )


@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy", "log_loss"])
def test_standard_error_is_the_spread_over_fresh_samples(metric):
    samples = np.random.default_rng(0).beta(2 + 2 * LABELS, 3, (500, len(LABELS)))
    spread = np.std([score(metric, LABELS, sample) for sample in samples])
    assert standard_error(row_scores(metric, LABELS, samples[0]), LABELS) == pytest.approx(spread, rel=0.12)


def test_plain_patience_chases_gains_that_the_standard_error_rule_ignores():
    curve = [answers(value) for value in (0.7, 0.8, 0.802, 0.804, 0.806, 0.79, 0.8, 0.95)]
    assert replay("patience", "accuracy", 2, LABELS, curve) == Stop(kept=5, last=7, early=True)
    assert replay("standard_error", "accuracy", 2, LABELS, curve) == Stop(kept=2, last=4, early=True)


@pytest.mark.parametrize("rule", ["patience", "standard_error"])
@pytest.mark.parametrize("metric", ["accuracy", "log_loss"])
def test_real_progress_runs_to_the_last_epoch(rule, metric):
    curve = [answers(value) for value in (0.6, 0.7, 0.8, 0.9)]
    assert replay(rule, metric, 1, LABELS, curve) == Stop(kept=4, last=4, early=False)


def test_correlations_tell_rank_from_line_and_admit_when_undefined():
    x = np.arange(1.0, 9)
    assert correlation(x, x**4) == pytest.approx({"pearson": np.corrcoef(x, x**4)[0, 1], "spearman": 1})
    assert correlation(x, np.ones(8)) == {"pearson": None, "spearman": None}


@pytest.mark.parametrize("planted", [None, "label share", "length", "wording"])
def test_shift_finds_the_planted_difference_and_no_other(planted):
    rng = np.random.default_rng(0)
    held_out = np.arange(600) >= 400
    labels = rng.random(600) < np.where(held_out & (planted == "label share"), 0.5, 0.2)
    texts = []
    for apart in held_out:
        words = [f"w{word}" for word in rng.integers(0, 50, rng.integers(5, 20))]
        if apart and planted == "wording":
            words[0] = "masala"
        texts.append(" ".join(words) + " -" * 6 * int(apart and planted == "length"))
    found = [name for name, p_value in shift(texts, labels, held_out).items() if p_value < 0.05]
    assert found == ([planted] if planted else [])


@pytest.fixture(scope="module")
def report():
    """Four made-up configurations whose true validation and held-out accuracies are known."""
    rng = np.random.default_rng(0)
    labels = np.arange(1200) % 4 == 0
    recipes = [Recipe(f"dish {i}", ("rice", "leeks" if yes else "anchovies")) for i, yes in enumerate(labels)]
    *folds, held_out = np.split(np.arange(1200), 6)
    splits = tuple(Split(np.setdiff1d(np.arange(1000), fold), fold, held_out) for fold in folds)

    def fit(split, validation, held_out):
        def guess(rows, accuracy):
            return np.where(rng.random((1, len(rows))) < accuracy, labels[rows], ~labels[rows]).astype(float)

        return Fit(
            guess(split.validation, validation), guess(split.held_out, held_out), np.ones(1), 1, 60, 30, 1
        )

    truth = {("a", 1): (0.85, 0.8), ("a", 2): (0.85, 0.8), ("a", 3): (0.5, 0.5), ("b", 1): (0.65, 1.0)}
    fits = {
        Settings(model=model, patience=patience): [fit(split, *accuracies) for split in splits]
        for (model, patience), accuracies in truth.items()
    }
    corpus = Corpus("made-up", Label(), recipes, labels, splits)
    results = Results(Study(grid=tuple(fits), rank_by="accuracy"), corpus, fits)
    return build_report(results, [fit(splits[0], 0.85, 0.8) for _ in range(7)], [])


def test_the_best_held_out_score_does_not_win(report):
    assert [row["architecture"] for row in report["configurations"]] == ["a", "a", "b", "a"]


def test_equal_configurations_tie_and_worse_ones_are_told_apart(report):
    twin, *worse = (row["p_value"] for row in report["configurations"][1:])
    assert max(worse) < 0.05 < twin
    assert "2 of the other 3 configurations score worse" in " ".join(report["findings"])


def test_intervals_cover_the_true_scores(report):
    for part, truth in (("validation", 0.85), ("held_out", 0.8)):
        estimate = report["configurations"][0][part]["accuracy"]
        assert truth - 0.1 < estimate["low"] < truth < estimate["high"] < truth + 0.1


def test_baselines_get_their_known_scores_and_a_plain_verdict(report):
    scores = {row["name"]: [one["mean"] for one in row["held_out"].values()] for row in report["baselines"]}
    assert scores == {"Majority answer": [0.75, 0.5], "Meat keywords": [1, 1], "TF-IDF": [1, 1]}
    assert "loses to “TF-IDF”" in report["findings"][1]


def test_an_ensemble_cancels_independent_mistakes(report):
    ensemble = report["ensemble"]
    assert ensemble["together"]["accuracy"] > 0.9 > 0.83 > ensemble["alone"]["accuracy"]
    assert ensemble["p_value"] < 0.05


def test_each_architecture_shows_its_tuning_budget(report):
    budgets = [(row["name"], row["configurations"], row["cpu_minutes"]) for row in report["architectures"]]
    assert budgets == [("a", 3, 15), ("b", 1, 5)]

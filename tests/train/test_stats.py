import numpy as np
import pytest
from scipy import stats

from train.stats import bootstrap_interval, fold_interval, fold_p_value, holm, paired_p_value


def test_bootstrap_interval_matches_the_t_interval_on_normal_scores():
    scores = np.random.default_rng(0).normal(0.6, 0.2, 400)
    mean, low, high = bootstrap_interval(scores)
    assert mean == pytest.approx(scores.mean())
    assert (low, high) == pytest.approx(stats.ttest_1samp(scores, 0).confidence_interval(), abs=0.002)


@pytest.mark.parametrize("scores", [[1.0], [1.0, 1.0, 1.0]])
def test_equal_scores_have_no_interval(scores):
    assert bootstrap_interval(scores) == (1, 1, 1)


def test_permutation_test_is_the_sign_test_on_right_or_wrong_scores():
    a, b = [1] * 9 + [0] * 2 + [1] * 30, [0] * 9 + [1] * 2 + [1] * 30
    assert paired_p_value(a, b) == pytest.approx(stats.binomtest(9, 11).pvalue)


def test_pairing_finds_a_gain_that_the_items_own_spread_would_hide():
    rng = np.random.default_rng(0)
    difficulty = rng.normal(0, 1, 60)
    a, b = difficulty + rng.normal(0.05, 0.05, 60), difficulty
    assert paired_p_value(a, b) < 0.001 < 0.5 < stats.ttest_ind(a, b).pvalue
    assert paired_p_value(a, a) == 1


def test_holm_scales_by_rank_and_never_reorders():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.9, 0.8]) == [1, 1]
    assert holm([]) == []


def test_fold_statistics_are_scipys_widened_for_shared_training_rows():
    a, b = np.array([0.81, 0.84, 0.80, 0.86, 0.83]), np.array([0.80, 0.81, 0.80, 0.82, 0.80])
    widening = np.sqrt((1 / 5 + 1 / 4) / (1 / 5))
    plain = stats.ttest_1samp(a, 0).confidence_interval()
    mean, low, high = fold_interval(a)
    assert (mean, high - low) == pytest.approx((a.mean(), (plain.high - plain.low) * widening))
    assert fold_p_value(a, b) == pytest.approx(2 * stats.t.sf(stats.ttest_rel(a, b).statistic / widening, 4))
    assert fold_p_value(a, a) == 1


def test_correlated_folds_fool_the_plain_t_test_but_not_the_corrected_one():
    rng = np.random.default_rng(0)
    noise = rng.normal(0, np.sqrt(0.2), (1000, 1)) + rng.normal(0, np.sqrt(0.8), (1000, 5))
    corrected = np.mean([fold_p_value(row, np.zeros(5)) < 0.05 for row in noise])
    plain = np.mean(stats.ttest_1samp(noise, 0, axis=1).pvalue < 0.05)
    assert 0.03 < corrected < 0.07 < 0.1 < plain


@pytest.mark.parametrize("a, b", [([], []), ([1, 2], [1]), ([1, np.nan], [1, 2])])
def test_unusable_scores_are_refused(a, b):
    with pytest.raises(ValueError, match=r"[Ss]cores"):
        paired_p_value(a, b)

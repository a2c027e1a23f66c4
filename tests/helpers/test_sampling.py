"""Groups, weights, and the differences between two models."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from helpers import bootstrap_intervals, compare_models, threshold_table

pytestmark = pytest.mark.filterwarnings("error")


def sample(rows, decimals=9):
    rng = np.random.default_rng(rows)
    y = rng.random(rows) < 0.3
    a = rng.normal(1.2 * y)
    weights = rng.lognormal(size=rows) * (rng.random(rows) > 0.05)
    return y, a.round(decimals), (a + rng.normal(size=rows)).round(decimals), weights


def by_library(y, scores, threshold, weights=None):
    flags, weighted = scores >= threshold, {"sample_weight": weights}
    specificity = metrics.recall_score(~y, ~flags, **weighted)
    return pd.Series({
        "roc_auc": metrics.roc_auc_score(y, scores, **weighted),
        "average_precision": metrics.average_precision_score(y, scores, **weighted),
        "precision": metrics.precision_score(y, flags, **weighted),
        "recall": metrics.recall_score(y, flags, **weighted),
        "f1": metrics.f1_score(y, flags, **weighted),
        "fpr": 1 - specificity,
        "specificity": specificity,
        "accuracy": metrics.accuracy_score(y, flags, **weighted),
    })  # fmt: skip


def widths(table):
    return table["high"] - table["low"]


@pytest.mark.parametrize(("rows", "decimals"), [(60, 9), (400, 0), (9000, 9)])
@pytest.mark.parametrize("grouped", [False, True])
def test_estimates_equal_scikit_learns(rows, decimals, grouped):
    y, a, b, weights = sample(rows, decimals)
    options = {
        "sample_weight": weights,
        "groups": np.arange(rows) // 3 if grouped else None,
    }
    alone = bootstrap_intervals(y, a, threshold=1, **options)
    gaps = compare_models(y, a, b, threshold=(1, 0), **options)
    expected = by_library(y, a, 1, weights)
    np.testing.assert_allclose(alone["estimate"], expected, atol=1e-12)
    expected -= by_library(y, b, 0, weights)
    np.testing.assert_allclose(gaps["difference"], expected, atol=1e-12)
    assert gaps.eval("low < difference < high").all()


def test_a_weighted_table_equals_scikit_learns():
    y, a, _, weights = sample(200, decimals=1)
    tn, fp, fn, tp, cuts = metrics.confusion_matrix_at_thresholds(
        y, a, sample_weight=weights
    )
    table = threshold_table(y, a, sample_weight=weights)
    assert table.index.tolist() == [*cuts[::-1], np.inf]
    np.testing.assert_allclose(
        table.loc[cuts].iloc[:, :4], np.c_[tp, fp, fn, tn], atol=1e-9
    )


@pytest.mark.parametrize("groups", [None, np.arange(300) // 5])
@pytest.mark.parametrize("factor", [10, 1e-4])
def test_only_the_ratios_of_weights_matter(groups, factor):
    y, a, b, weights = sample(300)

    def tables(w):
        options = {"threshold": 1, "groups": groups, "sample_weight": w}
        return bootstrap_intervals(y, a, **options), compare_models(y, a, b, **options)

    np.testing.assert_allclose(tables(factor * weights), tables(weights), atol=1e-9)
    np.testing.assert_allclose(tables(np.full(300, factor)), tables(None), atol=1e-9)


@pytest.mark.parametrize("rows", [200, 5000])
def test_copies_of_a_row_add_nothing_once_they_are_grouped(rows):
    y, a, b, _ = sample(rows)
    copies = np.random.default_rng(0).permutation(np.repeat(np.arange(rows), 4))
    for measure, scores in [(bootstrap_intervals, [a]), (compare_models, [a, b])]:
        once = measure(y, *scores, threshold=1)
        copied = [y[copies], *(s[copies] for s in scores)]
        grouped = measure(*copied, threshold=1, groups=copies.astype(str))
        np.testing.assert_allclose(widths(grouped), widths(once), rtol=0.2)
        assert (widths(measure(*copied, threshold=1)) < 0.65 * widths(once)).all()


def test_groups_of_unrelated_rows_cost_little():
    y, a, _, _ = sample(3000)
    grouped = bootstrap_intervals(y, a, threshold=1, groups=np.arange(3000) // 50)
    assert (
        widths(grouped) < 1.4 * widths(bootstrap_intervals(y, a, threshold=1))
    ).all()


def test_pairing_cancels_the_luck_that_two_models_share():
    y, a, b, _ = sample(2000)
    gaps = compare_models(y, a, 0.9 * a + 0.1 * b)
    assert (widths(gaps) < widths(bootstrap_intervals(y, a)) / 2).all()
    same = compare_models(y, a, a, threshold=1)
    assert same.eval("low < 0 == difference < high").all()


def test_a_model_can_be_compared_with_predicted_classes():
    y, a, b, _ = sample(300)
    labels, said = (np.where(flags, "spam", "ham") for flags in (y, b >= 0))
    gaps = compare_models(labels, a, said, pos_label="spam", threshold=1, metrics="f1")
    expected = by_library(y, a, 1) - by_library(y, b, 0)
    assert gaps["difference"]["f1"] == pytest.approx(expected["f1"])

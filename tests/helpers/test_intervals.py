import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from helpers import auc_interval, bootstrap_intervals, compare_aucs, threshold_table
from tests.support.book import ROOT


def sample(rows, seed=0, decimals=9):
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % 3 == 0
    a = rng.normal(1.2 * y)
    return y, a.round(decimals), (a + rng.normal(size=rows)).round(decimals)


def test_hanley_and_mcneil_1982():
    counts = pd.read_csv(ROOT / "tests/helpers/published/hanley_mcneil1982.csv").melt(
        "rating"
    )
    cases = counts.loc[counts.index.repeat(counts["value"])]
    result = auc_interval(
        cases["variable"], cases["rating"], pos_label="abnormal", method="delong"
    )
    assert result.estimate == pytest.approx(2642 / 2958)
    assert result.standard_error == pytest.approx(0.0307244, abs=5e-8)
    assert [result.low, result.high] == pytest.approx([0.832952, 0.953390], abs=5e-7)
    table = bootstrap_intervals(
        cases["variable"], cases["rating"], pos_label="abnormal"
    )
    assert table.loc["roc_auc", "estimate"] == pytest.approx(2642 / 2958)


def test_fawcett_2006():
    cases = pd.read_csv(ROOT / "tests/helpers/published/fawcett2006.csv")
    table = bootstrap_intervals(cases["label"], cases["score"], threshold=0.54)
    estimates = table.loc[["roc_auc", "average_precision", "accuracy"], "estimate"]
    assert estimates.tolist() == pytest.approx([0.68, 0.735748, 0.70], abs=5e-7)


def test_the_wilson_call_that_the_chapters_teach_matches_newcombe_1998():
    for k, n, *limits in pd.read_csv(
        ROOT / "tests/helpers/published/newcombe1998.csv"
    ).to_numpy():
        interval = stats.binomtest(int(k), int(n)).proportion_ci(method="wilson")
        assert list(interval) == pytest.approx(limits, abs=5e-5)


@pytest.mark.parametrize("decimals", [9, 0])
def test_the_paired_test_equals_delongs_definition(decimals):
    y, a, b = sample(90, decimals=decimals)
    wins = np.array([(np.sign(s[y, None] - s[~y]) + 1) / 2 for s in (a, b)])
    covariance = np.cov(wins.mean(2)) / y.sum() + np.cov(wins.mean(1)) / (~y).sum()
    difference = metrics.roc_auc_score(y, a) - metrics.roc_auc_score(y, b)
    z = difference / np.sqrt([1, -1] @ covariance @ [1, -1])
    result = compare_aucs(y, a, b, method="delong")
    assert (result.difference, result.z) == pytest.approx((difference, z))
    assert result.p_value == pytest.approx(2 * stats.norm.sf(abs(z)))
    assert result.high == pytest.approx(difference + 1.959964 * difference / z)
    assert compare_aucs(y, b, a, method="delong").z == pytest.approx(-z)


def test_the_interval_for_a_difference_agrees_with_its_test():
    y, a, b = sample(90)
    result = compare_aucs(y, a, b)
    assert result.low < result.difference < result.high
    touching = compare_aucs(y, a, b, confidence=1 - result.p_value)
    assert touching.low == pytest.approx(0, abs=1e-9)
    turned = compare_aucs(y, -a, -b)
    assert (turned.low, turned.high) == pytest.approx((-result.high, -result.low))


def test_a_better_model_never_has_a_much_lower_limit():
    y, noise = np.arange(1000) < 50, np.random.default_rng(0).normal(size=1000)
    results = [auc_interval(y, noise + shift * y) for shift in np.arange(0, 5, 0.02)]
    steps = np.diff([[result.low, result.high] for result in results], axis=0)
    assert -0.001 < steps.min() <= steps.max() < 0.01


@pytest.mark.parametrize("rows", [30, 3000])
def test_the_formula_is_the_bootstrap_in_closed_form(rows):
    y, scores, _ = sample(rows)
    formula = auc_interval(y, scores)
    drawn = bootstrap_intervals(y, scores, metrics="roc_auc", n_resamples=10_000).iloc[
        0
    ]
    gaps = drawn[["low", "high"]] - [formula.low, formula.high]
    assert gaps.abs().max() < 0.05 * (formula.high - formula.low)


def test_average_precision_is_not_vague_with_a_thousand_rare_positives():
    y, rng = np.arange(200_000) < 1000, np.random.default_rng(0)
    estimate, low, high = bootstrap_intervals(y, rng.normal(size=len(y))).iloc[1]
    assert low < 0.005 < high < 1.25 * estimate


@pytest.mark.parametrize("rows", [4, 300])
def test_a_model_does_not_differ_from_itself(rows):
    y, a, _ = sample(rows)
    for same in (a, np.exp(a)):
        result = compare_aucs(y, a, same)
        assert (result.z, result.p_value) == (0, 1)


def test_a_comparison_is_never_certain_or_made_on_too_few():
    y, a, b = sample(27)
    assert np.isnan(compare_aucs(y, a, b).p_value)
    assert "9 positive" in compare_aucs(y, a, b).note
    y = np.arange(20) % 2
    result = compare_aucs(y, y + 0.5, np.full(20, 0.5))
    assert 1e-6 < result.p_value < 0.01
    assert np.isnan(compare_aucs(y, y + 0.5, 0 * y + 0.5, method="delong").p_value)
    assert compare_aucs(*sample(600)).note == ""


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("positives", "negatives"), [(1, 1), (1, 500), (2, 500), (5, 5)]
)
@pytest.mark.parametrize("gap", [0.8, 0, -0.8], ids=["perfect", "tied", "backwards"])
def test_a_few_cases_never_give_a_confident_interval(positives, negatives, gap):
    y = np.repeat([1, 0], [positives, negatives])
    scores = 0.5 + gap * (y - 0.5)
    result, table = auc_interval(y, scores), bootstrap_intervals(y, scores).dropna()
    assert 0 <= result.low <= result.estimate <= result.high <= 1
    assert result.high - result.low > 0.2
    assert table.eval("0 <= low <= estimate <= high <= 1 and low < high").all()
    assert table.eval("high - low")[["roc_auc", "recall"]].min() > 0.2


@pytest.mark.parametrize("decimals", [9, 0])
def test_on_many_rows_the_fast_bootstrap_agrees_with_the_plain_one(decimals):
    y, scores, _ = sample(1500, decimals=decimals)
    ours = bootstrap_intervals(y, scores, threshold=1, n_resamples=2000)

    def measure(rows):
        return {
            "roc_auc": metrics.roc_auc_score(y[rows], scores[rows]),
            "average_precision": metrics.average_precision_score(y[rows], scores[rows]),
            **threshold_table(y[rows], scores[rows], 1).iloc[0, 4:],
        }

    assert ours["estimate"].to_dict() == pytest.approx(measure(slice(None)))
    draws = np.random.default_rng(0).integers(1500, size=(600, 1500))
    plain = pd.DataFrame(map(measure, draws)).quantile([0.025, 0.975]).T
    gaps = abs(ours[["low", "high"]] - plain.to_numpy()).max(axis=1)
    # Average precision's lower limit is moved down on purpose, as the estimate is high.
    assert gaps.drop("average_precision").max() < 0.008
    assert gaps["average_precision"] < 0.012


@pytest.mark.parametrize("positives", [3, 400, 12_000])
def test_blocks_give_the_same_intervals_as_single_rows(positives, monkeypatch):
    y = np.arange(25_000) < positives
    scores = np.random.default_rng(0).normal(1.5 * y)
    in_blocks = bootstrap_intervals(y, scores, n_resamples=2000)
    monkeypatch.setattr("helpers.tallies.LEVELS", 25_000)
    by_row = bootstrap_intervals(y, scores, n_resamples=2000)
    assert in_blocks["estimate"].equals(by_row["estimate"])
    gaps = (in_blocks - by_row).abs().max(axis=1) / by_row.eval("high - low")
    assert gaps.max() < 0.1


def test_bootstrap_options():
    y, scores, _ = sample(300)
    table = bootstrap_intervals(y, scores)
    assert table.index.tolist() == ["roc_auc", "average_precision"]
    assert table.equals(bootstrap_intervals(y, scores))
    assert table.iloc[:1].equals(bootstrap_intervals(y, scores, metrics="roc_auc"))
    assert not table.equals(bootstrap_intervals(y, scores, random_state=1))
    assert (bootstrap_intervals(y, scores, confidence=0.5)["low"] > table["low"]).all()
    assert auc_interval(y, scores, confidence=0.5).low > auc_interval(y, scores).low
    assert bootstrap_intervals(y, scores, threshold=99).loc["precision"].isna().all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metrics": ["recall"]}, "no default threshold"),
        ({"metrics": ["auc"]}, "names from: roc_auc"),
        ({"confidence": 95}, "such as 0.95"),
        ({"n_resamples": 5}, "100 or more"),
        ({"threshold": [0.1, 0.2]}, "one number"),
        ({"threshold": np.nan}, "must be numbers"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        bootstrap_intervals(*sample(30)[:2], **options)


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="'beta' or 'delong', not 'wilson'"):
        auc_interval(*sample(30)[:2], method="wilson")


def test_one_class_has_the_rates_that_need_only_it():
    scores = np.arange(20) / 20
    table = bootstrap_intervals([0] * 20, scores, metrics=["fpr", "recall"])
    assert table.loc["fpr"].tolist() == pytest.approx([0.5, 0.29, 0.71], abs=0.03)
    assert table.loc["recall"].isna().all()
    named = bootstrap_intervals(["ham"] * 20, scores, metrics="fpr", pos_label="spam")
    assert named.equals(table.head(1))


def test_a_comparison_names_the_scores_at_fault():
    y, a, b = sample(30)
    with pytest.raises(ValueError, match="score_b has missing"):
        compare_aucs(y, a, np.r_[b[1:], np.nan])
    with pytest.raises(ValueError, match="score_a and score_b have different indexes"):
        compare_aucs(y, pd.Series(a), pd.Series(b)[::-1])


def test_memory_does_not_grow_with_rows_times_resamples():
    y, scores, _ = sample(20_000)
    peaks = []
    for count in (100, 2000):
        tracemalloc.start()
        bootstrap_intervals(y, scores, n_resamples=count)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    # Each extra resample keeps a few numbers, and nothing like a weight for each row.
    assert (peaks[1] - peaks[0]) / 1900 < 1000

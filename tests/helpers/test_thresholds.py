import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from helpers import threshold_table
from tests.support.book import ROOT

# negative, positive, the pos_label to pass, and a container
LABELS = {
    "0/1": (0, 1, None, np.array),
    "floats": (0.0, 1.0, None, np.array),
    "-1/1": (-1, 1, None, list),
    "booleans": (False, True, None, np.array),
    "nullable": (False, True, None, lambda v: pd.Series(v, dtype="boolean")),
    "objects": (False, True, None, lambda v: np.array(v, dtype=object)),
    "zero is positive": (1, 0, 0, tuple),
    "1/2": (2, 1, 1, np.array),
    "words": ("legit", "fraud", "fraud", pd.Series),
    "categories": ("ham", "spam", "spam", pd.Categorical),
    "one column": (0, 1, None, lambda v: np.array(v)[:, None]),
}
SCORES = {
    "distinct": lambda rng, n: rng.random(n),
    "ties": lambda rng, n: rng.integers(1, 6, n) / 10,
    "float32": lambda rng, n: (rng.integers(1, 10, n) / 10).astype(np.float32),
    "logits": lambda rng, n: rng.normal(0, 30, n),
    "ratings": lambda rng, n: rng.integers(2, 7, n),
}


@pytest.mark.parametrize("scale", SCORES)
@pytest.mark.parametrize("kind", LABELS)
def test_agrees_with_scikit_learn(kind, scale):
    negative, positive, pos_label, container = LABELS[kind]
    rng = np.random.default_rng([list(LABELS).index(kind), list(SCORES).index(scale)])
    for size in (2, 9, 200):
        truth = rng.permutation([True, False, *(rng.random(size - 2) < rng.random())])
        scores = SCORES[scale](rng, size)
        labels = container([positive if case else negative for case in truth])
        table = threshold_table(labels, scores, pos_label=pos_label)

        fpr, tpr, cuts = metrics.roc_curve(truth, scores, drop_intermediate=False)
        np.testing.assert_array_equal(table.index[::-1], cuts)
        np.testing.assert_allclose(table[["fpr", "recall"]][::-1].T, [fpr, tpr])
        precision = metrics.precision_recall_curve(truth, scores)[0]
        np.testing.assert_allclose(table["precision"], [*precision[:-1], np.nan])

        row = table.iloc[rng.integers(len(table))]
        flagged = scores >= row.name
        counts = metrics.confusion_matrix(truth, flagged).ravel()
        assert row[["tn", "fp", "fn", "tp"]].tolist() == counts.tolist()
        assert row[["f1", "accuracy", "specificity"]].tolist() == pytest.approx(
            [
                metrics.f1_score(truth, flagged),
                metrics.accuracy_score(truth, flagged),
                metrics.recall_score(truth, flagged, pos_label=False),
            ]
        )


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, "Float32"])
def test_a_score_passes_its_own_threshold(dtype):
    hundredths = np.arange(101) / 100
    scores = pd.Series(hundredths).astype(dtype)
    table = threshold_table(np.arange(101) % 2, scores, hundredths)
    assert (table["tp"] + table["fp"]).tolist() == list(range(101, 0, -1))
    assert len(threshold_table(np.arange(101) % 2, scores)) == 102


def test_rows_keep_the_order_given_and_counts_are_whole():
    table = threshold_table([0, 1], [0.2, 0.8], [0.9, 0.1, 0.5])
    assert table.index.tolist() == [0.9, 0.1, 0.5]
    assert table["tp"].tolist() == [0, 1, 1]
    assert table["tp"].dtype.kind == "i"
    assert threshold_table([0, 1], [0.2, 0.8], 0.5).loc[0.5, "accuracy"] == 1


@pytest.mark.parametrize("thresholds", ["spam", [np.nan], [[0.1, 0.2]], [None]])
def test_bad_thresholds(thresholds):
    with pytest.raises(ValueError, match="Thresholds must be numbers"):
        threshold_table([0, 1], [0.2, 0.8], thresholds)


def area(table):
    return -np.trapezoid(table["recall"], table["fpr"])


def test_fawcett_2006():
    cases = pd.read_csv(ROOT / "tests/helpers/published/fawcett2006.csv")
    table = threshold_table(cases["label"], cases["score"])
    assert (table["accuracy"].idxmax(), table["accuracy"].max()) == (0.54, 0.70)
    assert area(table) == pytest.approx(0.68)
    average_precision = -np.diff(table["recall"]) @ table["precision"].iloc[:-1]
    assert average_precision == pytest.approx(0.735748, abs=5e-7)


def test_hanley_and_mcneil_1982():
    counts = pd.read_csv(ROOT / "tests/helpers/published/hanley_mcneil1982.csv").melt(
        "rating"
    )
    cases = counts.loc[counts.index.repeat(counts["value"])]
    table = threshold_table(cases["variable"], cases["rating"], pos_label="abnormal")
    assert area(table) == pytest.approx(2642 / 2958)

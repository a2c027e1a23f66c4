import numpy as np
import pandas as pd
import pytest

from helpers import (
    auc_interval,
    bootstrap_intervals,
    threshold_explorer,
    threshold_table,
)

Y, S = [0, 1, 1], [0.2, 0.9, 0.4]


@pytest.mark.parametrize(
    "helper", [threshold_table, threshold_explorer, auc_interval, bootstrap_intervals]
)
@pytest.mark.parametrize(
    ("labels", "scores", "message"),
    [
        (Y, [0.2, np.nan, 0.4], "y_score has missing.*position 1.*drop those rows"),
        (Y, [0.2, None, 0.4], "y_score has missing"),
        (Y, np.ma.array(S, mask=[0, 0, 1]), "y_score has missing"),
        (["a", np.nan, "b"], S, "y_true has missing"),
        (pd.Series([0, pd.NA, 1], dtype="Int64"), S, "y_true has missing"),
        ([1, 1, 1], S, "only one class, 1.*stratify"),
        (Y, S[:2], "3 labels and 2 scores"),
        (pd.Series(Y, [5, 6, 7]), pd.Series(S, [7, 6, 5]), "different indexes.*loc"),
        # After a shuffle, .loc would scramble a Series that was numbered afresh.
        (pd.Series(Y, [2, 0, 1]), pd.Series(S), r"^(?!.*\.loc).*y_score.to_numpy"),
        (pd.Series(Y), pd.DataFrame({"s": S}, index=[5, 6, 7]), "different indexes"),
        (Y, np.c_[np.subtract(1, S), S], r"two columns.*\[:, 1\]"),
        (Y, [[2, -1], [0, 3], [1, 1]], r"^(?!.*\[:, 1\]).*their difference.*softmax"),
        (Y, np.ones((3, 3)), "one column"),
        (Y, 0.5, "one column"),
        (Y, [[0.1], [0.2, 0.3], [0.4]], "must hold numbers"),
        (["legit", "fraud", "fraud"], S, "'legit', 'fraud'.*pos_label"),
        ([1, 2, 2], S, "1, 2.*pos_label"),
        (["0", "1", "1"], S, "'0', '1'.*pos_label"),
        (S, Y, "it has 3.*labels come first"),
        (Y, ["0.2", "0.9", "0.4"], "must hold numbers.*'0.2'"),
        (Y, [0.2, np.inf, 0.4], "infinite"),
        ([], [], "empty"),
    ],
)
def test_bad_input_names_its_cause(helper, labels, scores, message):
    with pytest.raises(ValueError, match=message):
        helper(labels, scores)


def test_an_unknown_pos_label_lists_the_labels():
    with pytest.raises(ValueError, match=r"'Spam' is not.*'ham', 'spam'"):
        threshold_table(["ham", "spam", "spam"], S, pos_label="Spam")


@pytest.mark.parametrize("hard", [[0, 1, 0], [False, True, True]])
def test_hard_predictions_warn_at_the_callers_line(hard):
    with pytest.warns(UserWarning, match="hard predictions") as caught:
        threshold_table(Y, hard)
    assert caught[0].filename == __file__


def test_inputs_are_never_changed():
    labels, scores, cuts = np.array(Y), np.array(S), np.array([0.9, 0.1])
    threshold_table(labels, scores, cuts)
    threshold_explorer(labels, scores)
    assert (labels.tolist(), scores.tolist(), cuts.tolist()) == (Y, S, [0.9, 0.1])


def test_a_shuffled_series_pairs_with_an_array_by_position():
    table = threshold_table(pd.Series(Y, index=[7, 3, 5]), np.array(S), 0.3)
    assert table.loc[0.3, "accuracy"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sample_weight": [1, -1, 1]}, "none can be negative"),
        ({"sample_weight": [1, np.inf, 1]}, "finite numbers"),
        ({"sample_weight": [1, np.nan, 1]}, "sample_weight has missing"),
        ({"sample_weight": [0, 1, 1]}, "only one class"),
        ({"sample_weight": [1, 1]}, "3 labels and 2 values"),
        ({"groups": ["a", None, "b"]}, "groups has missing"),
        ({"groups": ["a", "a", "a"]}, "only one value"),
        (
            {"groups": pd.Series([1, 1, 2], [3, 4, 5])},
            "y_true and groups have different",
        ),
    ],
)
def test_bad_groups_and_weights(options, message):
    with pytest.raises(ValueError, match=message):
        bootstrap_intervals(pd.Series(Y), S, **options)


def test_huge_whole_scores_are_kept_apart():
    y, scores = np.arange(40) >= 20, 2**60 + np.arange(40)
    assert auc_interval(y, scores).estimate == 1
    table = bootstrap_intervals(y, scores, threshold=2**60 + 21)
    assert table["estimate"][["roc_auc", "recall"]].tolist() == pytest.approx([1, 0.95])
    assert threshold_table(y, scores).index.tolist() == [*scores.tolist(), np.inf]
    with pytest.raises(ValueError, match="too many digits"):
        threshold_explorer(y, scores)

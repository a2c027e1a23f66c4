"""Each reference solution agrees with a library, or with a value worked out on paper.

The comparison is NumPy's, so a fault in the checker cannot hide one in a reference.
"""

import copy

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import f_classif
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, cross_val_score

from helpers import threshold_table
from tests.support.exercises import every_exercise


def cases_of(matrix):
    """Return true and predicted classes that have this confusion matrix."""
    return np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel()), len(matrix))


def thresholds_where(y, scores, condition):
    return threshold_table(y, scores, np.unique(scores)).query(condition).index


def baseline_accuracy(y_train, y_test):
    return DummyClassifier().fit(y_train, y_train).score(y_test, y_test)


def recall_within(y, scores, limit):
    table = threshold_table(y, scores, [*np.unique(scores), scores.max() + 1])
    return table.query(f"fpr <= {limit}")["recall"].max()


def within_scatter(X, y):
    fitted = LinearDiscriminantAnalysis(store_covariance=True).fit(X, y)
    return fitted.covariance_ * len(X)


def selected_accuracy(X, y):
    accuracies = []
    for train, test in StratifiedKFold(3).split(X, y):
        best = X[:, np.argsort(f_classif(X[train], y[train])[0])[-2:]]
        nearest = metrics.pairwise_distances_argmin(best[test], best[train])
        accuracies.append(np.mean(y[train][nearest] == y[test]))
    return np.mean(accuracies)


def counts_for(matrix, k):
    (_, fp), (fn, tp) = metrics.multilabel_confusion_matrix(*cases_of(matrix))[k]
    return tp, fp, fn


def recall_gap(y, flagged, groups):
    return np.ptp(
        [metrics.recall_score(y[groups == g], flagged[groups == g]) for g in groups]
    )


def supplier_auc(ids, labels, scored_ids, scores):
    paired, positive = pd.Series(scores, scored_ids)[ids], np.array(labels) == 1
    wins = stats.mannwhitneyu(paired[positive], paired[~positive]).statistic
    return wins / positive.sum() / (~positive).sum()


# Another way to the same result, tried on all of the exercise's cases.
BY_LIBRARY = {
    "accuracy": metrics.accuracy_score,
    "baseline_accuracy": baseline_accuracy,
    "confusion_counts": metrics.confusion_matrix,
    "sensitivity": lambda y, pred, name: metrics.recall_score(y, pred, pos_label=name),
    "false_positive_rate": lambda m: (
        1 - metrics.recall_score(*cases_of(m), pos_label=0)
    ),
    "recall_by_class": lambda m: metrics.recall_score(*cases_of(m), average=None),
    "precision_of": lambda *case: metrics.precision_score(*case, zero_division=np.nan),
    "f_beta": lambda p, r, beta: stats.hmean([p, r], weights=[1, beta**2]),
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "scores_for": lambda p, classes, name: pd.DataFrame(p, columns=classes)[name],
    "threshold_for_recall": lambda y, s, t: thresholds_where(
        y, s, f"recall >= {t}"
    ).max(),
    "roc_point": lambda y, s, cut: metrics.confusion_matrix(
        y, s >= cut, normalize="true"
    )[:, 1],
    "auc_by_pairs": metrics.roc_auc_score,
    "recall_within": recall_within,
    "threshold_for_precision": lambda y, s, t: thresholds_where(
        y, s, f"precision >= {t}"
    ).min(),
    "fold_accuracies": lambda model, X, y, fold: cross_val_score(
        model, X, y, cv=PredefinedSplit(fold)
    ),
    "best_setting": lambda settings, s: pd.DataFrame(s, settings).T.mean().idxmax(),
    "variance_along": lambda X, d: d @ np.cov(X.T) @ d / (d @ d),
    "first_component": lambda X: PCA(svd_solver="full").fit(X).components_[0],
    "within_scatter": within_scatter,
    "selected_accuracy": selected_accuracy,
    "brier": metrics.brier_score_loss,
    "counts_for": counts_for,
    "group_fpr": lambda y, f, g: 1 - metrics.recall_score(~y[g], ~f[g]),
    "recall_gap": recall_gap,
    "threshold_for_fpr": lambda y, s, t: thresholds_where(y, s, f"fpr <= {t}").min(),
    "supplier_auc": supplier_auc,
    "top_k": lambda y, scores, k: metrics.top_k_accuracy_score(
        y, scores, k=k, labels=range(scores.shape[1])
    ),
}

a = np.array
# Arguments, and the result that they give on paper.
ON_PAPER = {
    "share_at_least": [((a([1, 4, 4, 9, 0]), 4), 3 / 5)],
    # Of 1,000 people, 70 of the 100 ill are found and 720 of the 900 healthy cleared.
    "accuracy_at": [((0.1, 0.7, 0.8), 790 / 1000)],
    "flag": [((a([0.2, 0.5, 0.7]), 0.5), [0, 1, 1])],
    # The positives are ranked first and third, with precisions of 1 and 2/3.
    "average_precision": [((a([2 / 3, 0.5, 1, 1]), a([1, 0.5, 0.5, 0])), 5 / 6)],
    # Of 1,000 people, 80 of the 100 ill are flagged, and 45 of the 900 healthy.
    "precision_at": [((0.1, 0.8, 0.05), 80 / 125)],
    "pooled_precision": [((a([1, 6]), a([0, 3])), 7 / 10)],
    "components_needed": [
        ((a([5.0, 3, 2]), share), count)
        for share, count in [(0.4, 1), (0.5, 1), (0.6, 2), (0.9, 3)]
    ],
    # The scatter takes (3, 4) to (10, 15), the gap between the means.
    "fisher_direction": [((a([[2, 1], [1, 3]]), a([1, 1]), a([11, 16])), [0.6, 0.8])],
    "most_directions": [
        ((np.eye(6)[:, :4], a([0, 0, 1, 1, 2, 2])), 2),
        ((np.eye(6)[:, :2], a([0, 1, 2, 3, 4, 4])), 2),
    ],
    "oversampled": [((a([1, 0, 1, 0]), a([3, 2, 1]), 3), [1, 2, 2, 2, 3])],
    "leaked_rows": [((a(list("abbbca")), a([0, 1]), a([2, 3, 4])), 2)],
    # Wilson's limits for 1 of 2 are 1/2 ± z / (2 * sqrt(2 + z²)), with z = 1.959964.
    "recall_interval": [((a([1, 1, 0]), a([1, 0, 1])), [0.0945312, 0.9054688])],
    "percentile_interval": [((np.arange(101), 0.9), [5, 95])],
    # 3.8416 * 0.16 / 0.0016 is 384.16 positives, who are one case in ten.
    "cases_needed": [((0.8, 0.04, 0.1), 3841.6)],
    "bin_point": [((a([1, 0, 0, 1]), a([0.2, 0.3, 0.4, 0.5]), 0.2, 0.5), [0.3, 1 / 3])],
    # Odds of 3 are multiplied by 1/9, and divided by 1/4, to give 4/3.
    "at_prevalence": [((a([0.75]), 0.2, 0.1), [4 / 7])],
    # At a risk of 0.2, flagging costs 0.8 * 2, and clearing 0.2 * 8.
    "cost_threshold": [((a([[0, 2], [8, 0]]),), 0.2)],
    # Validation picks 0.3, which in the test raises one false alarm and misses one.
    "reported_cost": [
        ((a([0, 1]), a([0.2, 0.4]), a([1, 0, 1]), a([0.2, 0.4, 0.6])), (1 + 5) / 3)
    ],
    "lift_at": [((a([1, 0, 0, 1, 0]), a([9, 8, 7, 1, 2]), 2), (1 / 2) / (2 / 5))],
    "average_recall": [((a([0, 0, 0, 0, 1, 1]), a([0, 0, 0, 1, 1, 0])), 5 / 8)],
    # Of 1,000 people, 120 of the 200 positives are flagged, and so 40 of the other 800.
    "forced_fpr": [((0.2, 0.6, 0.75), 40 / 800)],
    # Wilson's interval for 10 of 100 runs from 0.0552 to 0.1744.
    "verdict": [
        ((10, 90, limit), result)
        for limit, result in [(0.055, -1), (0.056, 0), (0.174, 0), (0.175, 1)]
    ],
}


@every_exercise
def test_the_reference_agrees_with_something_independent(task):
    if task.name in BY_LIBRARY:
        cases = [copy.deepcopy(list(case.values())) for case in task.cases]
        known = [(case, BY_LIBRARY[task.name](*case)) for case in cases]
    else:
        assert task.name in ON_PAPER, "Add it to BY_LIBRARY or to ON_PAPER."
        known = ON_PAPER[task.name]
    for arguments, right in known:
        ours = np.array(task.reference(*arguments), dtype=float)
        if task.either_sign:
            ours *= np.sign(ours @ right)
        assert ours.shape == np.shape(right)
        np.testing.assert_allclose(ours, right, rtol=1e-6, atol=1e-12)

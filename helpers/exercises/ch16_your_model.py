"""Exercises for chapter 16."""

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score, roc_curve

from helpers.exercises.cases import (
    ABOVE_ONE,
    BELOW_ZERO,
    CLOSE,
    SCORED,
    Array,
    digits,
)
from helpers.exercises.definition import Exercise


def threshold_for_fpr(y_true: Array, scores: Array, max_fpr: float) -> float:
    negatives = scores[y_true == 0]
    return min(cut for cut in scores if (negatives >= cut).mean() <= max_fpr)


def verdict(fp: int, tn: int, limit: float) -> int:
    low, high = binomtest(fp, fp + tn).proportion_ci(method="wilson")
    return 1 if high <= limit else -1 if low > limit else 0


def supplier_auc(
    ids: list[str], labels: list[int], scored_ids: list[str], scores: list[float]
) -> float:
    score_of = dict(zip(scored_ids, scores, strict=True))
    return roc_auc_score(labels, [score_of[case] for case in ids])


def _after_dropping(y_true: Array, scores: Array, max_fpr: float) -> float:
    fpr, _, thresholds = roc_curve(y_true, scores)
    return thresholds[fpr <= max_fpr].min()


def _by_exact_method(fp: int, tn: int, limit: float) -> int:
    low, high = binomtest(fp, fp + tn).proportion_ci()
    return 1 if high <= limit else -1 if low > limit else 0


def _flawed(
    ids: list[str], labels: list[int], scored_ids: list[str], scores: list[float]
) -> float:
    assert sorted(ids) == sorted(scored_ids)
    return roc_auc_score(labels, scores)


def _by_plus_or_minus(fp: int, tn: int, limit: float) -> int:
    rate = fp / (fp + tn)
    margin = 1.96 * np.sqrt(rate * (1 - rate) / (fp + tn))
    return 1 if rate + margin <= limit else -1 if rate - margin > limit else 0


def _by_the_low_end(fp: int, tn: int, limit: float) -> int:
    low, _ = binomtest(fp, fp + tn).proportion_ci(method="wilson")
    return 1 if low <= limit else -1


EXERCISES = [
    Exercise(
        threshold_for_fpr,
        cases=[
            {**SCORED[0], "max_fpr": 0.5},
            {**SCORED[2], "max_fpr": 0.3},
            {**SCORED[3], "max_fpr": 0.2},
            {**CLOSE, "max_fpr": 0.25},
            {**BELOW_ZERO, "max_fpr": 0.4},
            {**ABOVE_ONE, "max_fpr": 0.0},
            {**ABOVE_ONE, "max_fpr": 0.4},
            {
                "y_true": digits("100001"),
                "scores": digits("654321") / 8,
                "max_fpr": 0.5,
            },
        ],
        clue="Try each score as the threshold. Keep those that flag at most max_fpr of "
        "the negatives, and return the smallest.",
        mistakes={
            "This is the highest threshold, which catches the least. Take the lowest "
            "that keeps within the limit.": lambda y, scores, limit: scores.max(),
            "You flag with >. With >=, this threshold breaks the limit.": (
                lambda y, s, limit: min(c for c in s if np.mean(s[y == 0] > c) <= limit)
            ),
            "roc_curve dropped a point you needed. Pass drop_intermediate=False.": (
                _after_dropping
            ),
            "A rate equal to the limit is allowed: use <=.": (
                lambda y, scores, limit: threshold_for_fpr(y, scores, limit - 1e-9)
            ),
            "You divided the false alarms by all the cases. Divide by the real "
            "negatives.": (
                lambda y, s, limit: threshold_for_fpr(y, s, limit / np.mean(y == 0))
            ),
            "A quantile falls between two scores. Return a score that really occurs.": (
                lambda y, s, limit: np.quantile(s[y == 0], 1 - limit)
            ),
            "You try only the negatives' scores. A positive's score may be lower, "
            "and still keep within the limit.": (
                lambda y, s, limit: threshold_for_fpr(y[y == 0], s[y == 0], limit)
            ),
        },
    ),
    Exercise(
        verdict,
        cases=[
            {"fp": fp, "tn": tn, "limit": limit}
            for fp, tn, limit in [
                (0, 20, 0.05),
                (3, 27, 0.05),
                (30, 70, 0.1),
                (10, 990, 0.02),
                (20, 80, 0.3),
                (10, 90, 0.052),
                (10, 90, 0.054),
                (2, 98, 0.06),
                (5, 5, 0.85),
                (0, 80, 0.05),
                (4, 16, 0.09),
            ]
        ],
        clue="The rate is fp out of fp + tn. Compare the limit with each end of its "
        "interval.",
        mistakes={
            "You compared the estimate with the limit. Compare the interval's ends.": (
                lambda fp, tn, limit: 1 if fp / (fp + tn) <= limit else -1
            ),
            "If the limit is inside the interval, the test cannot tell: return 0.": (
                lambda fp, tn, limit: verdict(fp, tn, limit) or -1
            ),
            'Pass method="wilson": SciPy defaults to another.': _by_exact_method,
            "The total is all the negatives, fp + tn.": (
                lambda fp, tn, limit: verdict(fp, tn - fp, limit)
            ),
            "This is the simple plus-or-minus interval, which is too sure when false "
            "alarms are few. Use Wilson's.": _by_plus_or_minus,
            "You return 1 as soon as the low end is within the limit. The high end "
            "must be too.": _by_the_low_end,
            "1 and -1 are swapped. An interval below the limit meets the goal.": (
                lambda fp, tn, limit: -verdict(fp, tn, limit)
            ),
        },
    ),
    Exercise(
        supplier_auc,
        cases=[
            {
                "ids": list(ids),
                "labels": [int(label) for label in labels],
                "scored_ids": list(scored_ids),
                "scores": [int(score) / 10 for score in scores],
            }
            for ids, labels, scored_ids, scores in [
                ("abcd", "0011", "cadb", "8162"),
                ("daceb", "10100", "bcade", "26471"),
                ("fbdaec", "101001", "abcdef", "259418"),
                ("gcaefbd", "0110010", "dfgabce", "3758165"),
            ]
        ],
        clue="The assert shows that both lists hold the same ids. Does it show that "
        "they are in the same order?",
        flawed=_flawed,
        mistakes={
            "You put the scores in order of id, but not the labels.": (
                lambda ids, y, others, s: supplier_auc(sorted(ids), y, others, s)
            ),
            "You put the labels in order of id, but not the scores.": (
                lambda ids, y, others, s: supplier_auc(ids, y, sorted(others), s)
            ),
            "Every result is perfect, as happens when labels and scores are both "
            "sorted by value. Pair them by id.": (
                lambda ids, y, others, s: roc_auc_score(sorted(y), sorted(s))
            ),
            "The flaw is still there: the labels and scores are paired by position. "
            "scikit-learn does that with Series too, whatever their index.": _flawed,
            "The reordering goes the wrong way. For each of your ids, look up its "
            "place among the supplier's.": (
                lambda ids, y, others, s: supplier_auc(others, y, ids, s)
            ),
        },
    ),
]

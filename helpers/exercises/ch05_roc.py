"""Exercises for chapter 5."""

import numpy as np
from sklearn.metrics import roc_curve

from helpers.exercises.cases import (
    ABOVE_ONE,
    BELOW_ZERO,
    CLOSE,
    SCORED,
    Array,
    digits,
)
from helpers.exercises.definition import Exercise


def roc_point(y_true: Array, scores: Array, threshold: float) -> tuple[float, float]:
    flagged = scores >= threshold
    return flagged[y_true == 0].mean(), flagged[y_true == 1].mean()


def auc_by_pairs(y_true: Array, scores: Array) -> float:
    credits = [
        1 if positive > negative else 0.5 if positive == negative else 0
        for positive in scores[y_true == 1]
        for negative in scores[y_true == 0]
    ]
    return sum(credits) / len(credits)


def recall_within(y_true: Array, scores: Array, max_fpr: float) -> float:
    fpr, tpr, _ = roc_curve(y_true, scores, drop_intermediate=False)
    return tpr[fpr <= max_fpr].max()


def _gaps(y_true: Array, scores: Array) -> Array:
    return np.subtract.outer(scores[y_true == 1], scores[y_true == 0])


def _first_past(y_true: Array, scores: Array, max_fpr: float) -> float:
    fpr, tpr, _ = roc_curve(y_true, scores, drop_intermediate=False)
    return tpr[fpr >= max_fpr][0]


def _after_dropping(y_true: Array, scores: Array, max_fpr: float) -> float:
    fpr, tpr, _ = roc_curve(y_true, scores)
    return tpr[fpr <= max_fpr].max()


def _nearest(y_true: Array, scores: Array, max_fpr: float) -> float:
    fpr, tpr, _ = roc_curve(y_true, scores, drop_intermediate=False)
    return tpr[np.abs(fpr - max_fpr).argmin()]


EXERCISES = [
    Exercise(
        roc_point,
        cases=[
            {**SCORED[0], "threshold": 0.3},
            {**SCORED[1], "threshold": 0.5},
            {**SCORED[2], "threshold": 0.2},
            {**SCORED[0], "threshold": 0.45},
            {**SCORED[3], "threshold": 0.7},
            {**ABOVE_ONE, "threshold": 15.0},
            {**SCORED[0], "threshold": 0.95},
        ],
        clue="Make the mask of flagged cases. Its mean over the real negatives is "
        "one coordinate, and its mean over the real positives is the other.",
        mistakes={
            "The two rates are swapped. The false positive rate is x, so it comes "
            "first.": lambda y, s, cut: roc_point(y, s, cut)[::-1],
            "A score equal to the threshold should be flagged: use >=.": (
                lambda y, s, cut: roc_point(y, s, cut + 1e-9)
            ),
            "Your first number is the specificity. The x-axis is 1 minus it.": (
                lambda y, s, cut: (np.mean(s[y == 0] < cut), np.mean(s[y == 1] >= cut))
            ),
            "You divided by all the cases. Each rate divides by its own class.": (
                lambda y, s, cut: [np.mean((s >= cut) & (y == k)) for k in (0, 1)]
            ),
            "Your first number divides the false alarms by the flagged cases. Divide "
            "them by the real negatives.": (
                lambda y, s, cut: (np.mean(y[s >= cut] == 0), roc_point(y, s, cut)[1])
            ),
            "These are the counts. Divide each by the size of its class.": (
                lambda y, s, cut: [np.sum((s >= cut) & (y == k)) for k in (0, 1)]
            ),
            "y_true holds 0s and 1s, so in square brackets it picks positions 0 and "
            "1. Make masks, as in y_true == 1.": (
                lambda y, s, cut: (np.mean(s[~y] >= cut), np.mean(s[y] >= cut))
            ),
        },
    ),
    Exercise(
        auc_by_pairs,
        cases=[*SCORED, CLOSE, BELOW_ZERO],
        clue="Loop over the positives' scores, and inside that over the negatives'. "
        "Add 1 for a win and 0.5 for a tie, then divide by the number of pairs.",
        mistakes={
            "You give a tie nothing. It earns half.": (
                lambda y, s: np.mean(_gaps(y, s) > 0)
            ),
            "You count a tie as a win. It earns half.": (
                lambda y, s: np.mean(_gaps(y, s) >= 0)
            ),
            "You leave tied pairs out. Count each one, as half a win.": (
                lambda y, s: np.sum(_gaps(y, s) > 0) / np.sum(_gaps(y, s) != 0)
            ),
            "This is 1 minus the AUC: you count the pairs that the negative wins.": (
                lambda y, s: auc_by_pairs(y, -s)
            ),
            "You turned the scores into 0s and 1s first, which gives balanced "
            "accuracy. Compare the scores themselves.": (
                lambda y, s: auc_by_pairs(y, s >= 0.5)
            ),
            "You pair each positive with just one negative, as zip does. Compare it "
            "with every negative.": (
                lambda y, s: np.mean((np.sign(np.diag(_gaps(y, s))) + 1) / 2)
            ),
            "You divided by the number of cases. Divide by the number of pairs, "
            "which is positives times negatives.": (
                lambda y, s: auc_by_pairs(y, s) * _gaps(y, s).size / len(y)
            ),
            "This is the number of wins. Divide it by the number of pairs.": (
                lambda y, s: auc_by_pairs(y, s) * _gaps(y, s).size
            ),
            "y_true holds 0s and 1s, so in square brackets it picks positions 0 and "
            "1. Make masks, as in y_true == 1.": (
                lambda y, s: np.mean((np.sign(np.subtract.outer(s[y], s[~y])) + 1) / 2)
            ),
        },
    ),
    Exercise(
        recall_within,
        cases=[
            {**SCORED[0], "max_fpr": 0.5},
            {**SCORED[1], "max_fpr": 0.2},
            {**SCORED[2], "max_fpr": 0.3},
            {**SCORED[2], "y_true": digits("000101101"), "max_fpr": 0.0},
            {**SCORED[3], "max_fpr": 0.2},
            {**CLOSE, "max_fpr": 0.35},
            {**BELOW_ZERO, "max_fpr": 0.4},
            {**ABOVE_ONE, "max_fpr": 0.1},
            {**SCORED[3], "max_fpr": 0.25},
            {
                "y_true": digits("101010"),
                "scores": digits("332211") / 4,
                "max_fpr": 0.7,
            },
        ],
        clue="Get fpr and tpr from roc_curve with drop_intermediate=False. Use a mask "
        "to keep the points within the limit, then take the largest tpr.",
        mistakes={
            "You took the first point at or past the limit, which can break it. Keep "
            "the points within it, and take the best of those.": _first_past,
            "roc_curve dropped a point you needed. Pass drop_intermediate=False.": (
                _after_dropping
            ),
            "You read between two points of the curve, where no threshold lies. Use "
            "the points themselves.": (
                lambda y, s, limit: np.interp(limit, *roc_curve(y, s)[:2])
            ),
            "A false positive rate equal to the limit is allowed: use <=.": (
                lambda y, s, limit: recall_within(y, s, limit - 1e-9)
            ),
            "You took the point nearest to the limit, which may be past it or at the "
            "foot of a step. Take the best of the points within it.": _nearest,
        },
    ),
]

"""Exercises for chapter 3."""

import numpy as np

from helpers.exercises.cases import (
    NOTHING_FLAGGED,
    PREDICTIONS,
    Array,
    digits,
)
from helpers.exercises.definition import Exercise


def precision_of(y_true: Array, y_pred: Array) -> float:
    flagged = y_pred == 1
    if not flagged.any():
        return np.nan
    return (y_true[flagged] == 1).mean()


def f_beta(precision: float, recall: float, beta: float) -> float:
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def balanced_accuracy(y_true: Array, y_pred: Array) -> float:
    recall = (y_pred[y_true == 1] == 1).mean()
    specificity = (y_pred[y_true == 0] == 0).mean()
    return (recall + specificity) / 2


EXERCISES = [
    Exercise(
        precision_of,
        cases=[
            *PREDICTIONS,
            {"y_true": digits("00100100010000"), "y_pred": digits("00000000000000")},
            {"y_true": digits("00000000000000"), "y_pred": digits("10000000000001")},
            {"y_true": digits("00100100010000"), "y_pred": digits("00100000010000")},
            {"y_true": digits("1100"), "y_pred": digits("0010")},
            {"y_true": digits("000"), "y_pred": digits("100")},
            NOTHING_FLAGGED,
        ],
        clue="Keep the true labels of the flagged cases. If there are none, return "
        "np.nan. Otherwise, what share of them are 1?",
        mistakes={
            "This is recall: your denominator counts the real positives. Precision "
            "divides by the flagged cases.": lambda y, pred: precision_of(pred, y),
            "With nothing flagged you return 0, which says that every flag was "
            "wrong. There were no flags, so return np.nan.": (
                lambda y, pred: np.nan_to_num(precision_of(y, pred))
            ),
            "With nothing flagged you return 1, which rewards doing nothing. Return "
            "np.nan.": lambda y, pred: np.nan_to_num(precision_of(y, pred), nan=1),
            "This is accuracy. Precision looks only at the flagged cases.": (
                lambda y, pred: np.mean(y == pred)
            ),
            "When there are flags and all of them are wrong, precision is 0. It is "
            "undefined only when nothing is flagged.": (
                lambda y, pred: precision_of(y, pred) or np.nan
            ),
            "You divided by all the cases. Precision divides by the flagged ones.": (
                lambda y, pred: np.mean(y & pred)
            ),
            "Precision is undefined when nothing is flagged, not when there are no "
            "real positives.": (
                lambda y, pred: precision_of(y, pred) if y.any() else np.nan
            ),
        },
    ),
    Exercise(
        f_beta,
        cases=[
            {"precision": 1.0, "recall": 0.25, "beta": 1},
            {"precision": 0.9, "recall": 0.3, "beta": 2},
            {"precision": 0.4, "recall": 0.8, "beta": 0.5},
            {"precision": 0.6, "recall": 0.7, "beta": 3},
        ],
        clue="Beta is squared in both places, and in the denominator it multiplies "
        "precision. In Python a square is beta**2.",
        mistakes={
            "Beta is on the wrong side, so a large beta favours precision. In the "
            "denominator, beta squared multiplies precision.": (
                lambda p, r, beta: f_beta(r, p, beta)
            ),
            "Beta needs squaring, in both places.": (
                lambda p, r, beta: f_beta(p, r, beta**0.5)
            ),
            "This is always F1: beta has no effect.": lambda p, r, _: f_beta(p, r, 1),
            "This is the plain average, which lets one good number hide a bad one.": (
                lambda p, r, _: (p + r) / 2
            ),
            "In the denominator, beta squared multiplies precision alone, and not "
            "the sum of the two.": (
                lambda p, r, b: (1 + b**2) * p * r / (b**2 * (p + r))
            ),
            "The denominator needs brackets round the whole of it.": (
                lambda p, r, b: (1 + b**2) * p * r / b**2 * p + r
            ),
            "The factor in front is 1 + beta**2. You squared the whole of 1 + beta.": (
                lambda p, r, b: f_beta(p, r, b) * (1 + b) ** 2 / (1 + b**2)
            ),
            "The factor in front is 1 + beta**2. It is 2 only for F1.": (
                lambda p, r, b: f_beta(p, r, b) * 2 / (1 + b**2)
            ),
            "Beta squared is missing from the denominator, where it multiplies "
            "precision.": lambda p, r, b: (1 + b**2) * p * r / (p + r),
        },
    ),
    Exercise(
        balanced_accuracy,
        cases=[
            *PREDICTIONS,
            NOTHING_FLAGGED,
        ],
        clue="Work out the share of right answers among the real positives, then "
        "among the real negatives, and average the two.",
        mistakes={
            "This is plain accuracy, in which the larger class counts for more. "
            "Score each class on its own first.": lambda y, pred: np.mean(y == pred),
            "You grouped the cases by their prediction. Group them by their true "
            "class.": lambda y, pred: balanced_accuracy(pred, y),
            "You averaged recall with the false positive rate. Specificity is the "
            "share of negatives that are not flagged.": (
                lambda y, pred: (pred[y == 1].mean() + pred[y == 0].mean()) / 2
            ),
            "You averaged recall with precision. Its partner here is specificity.": (
                lambda y, pred: (precision_of(y, pred) + precision_of(pred, y)) / 2
            ),
            "This is the sum of the two rates. Halve it.": (
                lambda y, pred: 2 * balanced_accuracy(y, pred)
            ),
            "Only the specificity is halved. Put brackets round the sum.": (
                lambda y, pred: pred[y == 1].mean() + (1 - pred[y == 0]).mean() / 2
            ),
            "You divided each class's right answers by all the cases. Divide by the "
            "size of that class.": lambda y, pred: np.mean(y == pred) / 2,
        },
    ),
]

"""Exercises for chapter 11."""

import numpy as np
from scipy.stats import binomtest

from helpers.exercises.cases import PREDICTIONS, Array, digits
from helpers.exercises.definition import Exercise


def recall_interval(y_true: Array, y_pred: Array) -> tuple[float, float]:
    found, total = y_pred[y_true == 1].sum(), y_true.sum()
    return binomtest(found, total).proportion_ci(method="wilson")


def percentile_interval(values: Array, confidence: float) -> Array:
    tail = (1 - confidence) / 2
    return np.quantile(values, [tail, 1 - tail])


def cases_needed(recall: float, margin: float, prevalence: float) -> float:
    positives = 1.96**2 * recall * (1 - recall) / margin**2
    return positives / prevalence


def _wilson(count: float, total: int) -> tuple[float, float]:
    return binomtest(round(count), total).proportion_ci(method="wilson")


def _flawed(y_true: Array, y_pred: Array) -> tuple[float, float]:
    recall = y_pred[y_true == 1].mean()
    total = len(y_true)
    return binomtest(round(recall * total), total).proportion_ci(method="wilson")


def _plus_or_minus(share: float, total: int) -> Array:
    return share + np.array([-1.96, 1.96]) * np.sqrt(share * (1 - share) / total)


EXERCISES = [
    Exercise(
        recall_interval,
        cases=PREDICTIONS,
        clue="Recall is a count out of which total?",
        flawed=_flawed,
        mistakes={
            "This is the interval for precision. Recall's total is the real "
            "positives.": lambda y, pred: recall_interval(pred, y),
            "The count is right, but the total is still all the cases.": (
                lambda y, pred: _wilson(pred[y == 1].sum(), len(y))
            ),
            "The counts are right, but this is SciPy's default interval. Ask for "
            "method='wilson'.": (
                lambda y, pred: binomtest(pred[y == 1].sum(), y.sum()).proportion_ci()
            ),
            "The flaw is still there: the total is all the cases, though recall is a "
            "share of only some of them.": _flawed,
            "Your total is the number of flagged cases. Recall's total is the real "
            "positives.": (
                lambda y, pred: _wilson(pred[y == 1].mean() * pred.sum(), pred.sum())
            ),
            "This is the simple plus-or-minus interval. Keep Wilson's.": (
                lambda y, pred: _plus_or_minus(pred[y == 1].mean(), y.sum())
            ),
        },
        tolerance=1e-4,  # by hand, the chapter would use 1.96 for 1.959964
    ),
    Exercise(
        percentile_interval,
        cases=[
            {"values": digits("73105928463") / 10, "confidence": 0.8},
            {"values": np.sqrt(np.arange(21) / 20).round(2), "confidence": 0.9},
            {"values": np.cos(np.arange(50)).round(3), "confidence": 0.95},
            {"values": np.sin(np.arange(14)).round(2), "confidence": 0.5},
        ],
        clue="The share left out is 1 - confidence, and half of it goes at each end.",
        mistakes={
            "You cut the whole left-out share from each end. Cut half from each.": (
                lambda values, level: percentile_interval(values, 2 * level - 1)
            ),
            "This is always the 95% interval. Use the confidence argument.": (
                lambda values, level: percentile_interval(values, 0.95)
            ),
            "np.percentile counts from 0 to 100. np.quantile takes shares.": (
                lambda v, level: np.percentile(v, [(1 - level) / 2, (1 + level) / 2])
            ),
            "The low end is right. The high end is at 1 minus the same tail, not at "
            "the confidence itself.": (
                lambda v, level: np.quantile(v, [(1 - level) / 2, level])
            ),
            "You halved the confidence. Halve what it leaves out, 1 - confidence.": (
                lambda v, level: percentile_interval(v, 1 - level)
            ),
        },
    ),
    Exercise(
        cases_needed,
        cases=[
            {"recall": 0.5, "margin": 0.1, "prevalence": 0.5},
            {"recall": 0.9, "margin": 0.05, "prevalence": 0.1},
            {"recall": 0.7, "margin": 0.03, "prevalence": 0.02},
            {"recall": 0.8, "margin": 0.2, "prevalence": 0.3},
        ],
        clue="The formula gives the number of positives. How many cases does it take "
        "to collect that many?",
        mistakes={
            "This is the number of positives. Divide by the prevalence.": (
                lambda recall, margin, share: cases_needed(recall, margin, 1)
            ),
            "You multiplied by the prevalence. Rare positives take more cases.": (
                lambda recall, margin, share: cases_needed(recall, margin, 1 / share)
            ),
            "The margin is squared: halving it takes four times the cases.": (
                lambda recall, margin, share: cases_needed(recall, margin**0.5, share)
            ),
            "This is right but for rounding up. Return it unrounded.": (
                lambda recall, margin, p: np.ceil(cases_needed(recall, margin, p))
            ),
            "You round up the number of positives. Do not round anything.": (
                lambda recall, margin, p: np.ceil(cases_needed(recall, margin, 1)) / p
            ),
            "1.96 is squared too.": lambda recall, margin, share: (
                cases_needed(recall, margin, share) / 1.96
            ),
            "The margin is the distance on each side, so it needs no halving.": (
                lambda recall, margin, share: cases_needed(recall, margin / 2, share)
            ),
            "You divided by the share of negatives. Recall is measured on the "
            "positives.": (
                lambda recall, margin, share: cases_needed(recall, margin, 1 - share)
            ),
        },
        tolerance=1e-4,  # 1.959964 is as good as the chapter's 1.96
    ),
]

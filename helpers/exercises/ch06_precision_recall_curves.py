"""Exercises for chapter 6."""

import numpy as np
from sklearn.metrics import precision_recall_curve

from helpers.exercises.cases import (
    ABOVE_ONE,
    BELOW_ZERO,
    CLOSE,
    SCORED,
    Array,
    digits,
)
from helpers.exercises.definition import Exercise


def threshold_for_precision(y_true: Array, scores: Array, target: float) -> float:
    precision, _, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[precision[:-1] >= target].min()


def average_precision(precision: Array, recall: Array) -> float:
    gains = recall[:-1] - recall[1:]
    return (gains * precision[:-1]).sum()


def precision_at(prevalence: float, recall: float, fpr: float) -> float:
    true_alarms = prevalence * recall
    false_alarms = (1 - prevalence) * fpr
    return true_alarms / (true_alarms + false_alarms)


def _qualifying(y_true: Array, scores: Array, target: float, kept: slice) -> Array:
    precision, _, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[precision[kept] >= target]


def _before_the_first_dip(y_true: Array, scores: Array, target: float) -> float:
    precision, _, thresholds = precision_recall_curve(y_true, scores)
    dips = thresholds[precision[:-1] < target]
    return thresholds[thresholds > dips.max(initial=-np.inf)].min()


def _nearest(y_true: Array, scores: Array, target: float) -> float:
    precision, _, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[np.abs(precision[:-1] - target).argmin()]


_TIED = {"y_true": digits("101101"), "scores": digits("433321")}


EXERCISES = [
    Exercise(
        threshold_for_precision,
        cases=[
            {**SCORED[0], "target": 0.6},
            {**SCORED[1], "target": 0.5},
            {**SCORED[2], "target": 0.55},
            {
                "y_true": digits("0010110111"),
                "scores": np.arange(10) / 10,
                "target": 0.8,
            },
            {**CLOSE, "target": 0.62},
            {**BELOW_ZERO, "target": 0.6},
            {**ABOVE_ONE, "target": 0.75},
            {**ABOVE_ONE, "target": 0.5},
            {**SCORED[0], "target": 1.0},
            {**SCORED[0], "target": 0.5},
        ],
        clue="precision is one longer than thresholds, and its extra entry is the "
        "last. Drop that, mask the thresholds, and take the smallest.",
        mistakes={
            "precision has one more entry than thresholds, so it cannot be their "
            "mask. Use precision[:-1].": (
                lambda y, s, goal: _qualifying(y, s, goal, slice(None)).min()
            ),
            "You dropped the first precision, so each one is paired with the wrong "
            "threshold. The extra entry is the last.": (
                lambda y, s, goal: _qualifying(y, s, goal, slice(1, None)).min()
            ),
            "This is the highest threshold that qualifies, which finds the fewest "
            "positives. Take the lowest.": (
                lambda y, s, goal: _qualifying(y, s, goal, slice(-1)).max()
            ),
            "A precision equal to the target qualifies: use >=.": (
                lambda y, s, goal: threshold_for_precision(y, s, goal + 1e-9)
            ),
            "You stop where precision first dips below the target, but it can rise "
            "again at a lower threshold. Look at them all.": _before_the_first_dip,
            "You took the precision nearest to the target, which may be below it. "
            "Keep those that reach it, and take the lowest threshold.": _nearest,
        },
    ),
    Exercise(
        average_precision,
        cases=[
            {"precision": precision, "recall": recall}
            for precision, recall, _ in (
                precision_recall_curve(*case.values()) for case in [*SCORED, _TIED]
            )
        ],
        clue="Recall falls along the arrays, so recall[:-1] - recall[1:] is the "
        "recall that each threshold gains. Weight precision[:-1] by it.",
        mistakes={
            "This is the trapezoid rule, which joins the points with straight lines. "
            "Average precision uses flat steps.": lambda p, r: -np.trapezoid(p, r),
            "You dropped the last point, and with it the strip that starts at a recall "
            "of 0.": lambda p, r: average_precision(p[:-1], r[:-1]),
            "The sign is flipped, because recall runs from 1 down to 0.": (
                lambda p, r: -average_precision(p, r)
            ),
            "Each gain is paired with the next threshold's precision. Use the one "
            "that made the gain, precision[:-1].": lambda p, r: -np.diff(r) @ p[1:],
            "Tied positives make a wider strip. Weight each precision by the recall "
            "that it gains.": lambda p, r: p[:-1][np.diff(r) < 0].mean(),
            "This is the plain mean of the precisions. Weight each by the recall "
            "that it gains.": lambda p, r: p.mean(),
            "You multiplied each precision by the recall itself. Multiply it by the "
            "recall that it gains.": lambda p, r: p @ r,
        },
    ),
    Exercise(
        precision_at,
        cases=[
            {"prevalence": 0.1, "recall": 0.9, "fpr": 0.1},
            {"prevalence": 0.01, "recall": 0.8, "fpr": 0.05},
            {"prevalence": 0.6, "recall": 0.5, "fpr": 0.3},
        ],
        clue="As shares of everyone, the true alarms are prevalence times recall. "
        "What are the false alarms? Precision is true alarms over all alarms.",
        mistakes={
            "You left out the prevalence, which treats the classes as equally "
            "common.": lambda share, recall, fpr: recall / (recall + fpr),
            "The false positive rate applies only to the negatives: multiply it by "
            "1 - prevalence.": lambda share, r, fpr: share * r / (share * r + fpr),
            "You used the specificity where the false positive rate belongs.": (
                lambda share, recall, fpr: precision_at(share, recall, 1 - fpr)
            ),
            "The denominator needs brackets round the whole of it.": (
                lambda share, r, fpr: share * r / share * r + (1 - share) * fpr
            ),
            "The weights are swapped: the prevalence goes with recall.": (
                lambda share, r, fpr: precision_at(1 - share, r, fpr)
            ),
            "You divided the true alarms by the false ones. Divide by all the "
            "alarms.": (lambda share, r, fpr: share * r / ((1 - share) * fpr)),
        },
    ),
]

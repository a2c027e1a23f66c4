"""Exercises for chapter 14."""

import numpy as np
from sklearn.metrics import f1_score, recall_score

from helpers.exercises.cases import Array, digits
from helpers.exercises.definition import Exercise


def counts_for(matrix: Array, k: int) -> tuple[int, int, int]:
    tp = matrix[k, k]
    return tp, matrix[:, k].sum() - tp, matrix[k].sum() - tp


def average_recall(y_true: Array, y_pred: Array) -> float:
    return recall_score(y_true, y_pred, average="macro")


def top_k(y_true: Array, scores: Array, k: int) -> float:
    best = np.argsort(scores, axis=1)[:, -k:]
    return (best == y_true[:, None]).any(axis=1).mean()


_SCORES = np.array(
    [[5, 3, 2, 0], [1, 2, 3, 4], [0, 6, 1, 3], [2, 1, 7, 0], [4, 0, 1, 5]]
)


def _flawed(y_true: Array, y_pred: Array) -> float:
    recalls = recall_score(y_true, y_pred, average=None)
    _, support = np.unique(y_true, return_counts=True)
    return np.average(recalls, weights=support)


EXERCISES = [
    Exercise(
        counts_for,
        cases=[
            {"matrix": np.array([[8, 2], [1, 4]]), "k": 1},
            {"matrix": np.array([[5, 0, 2], [3, 6, 1], [0, 3, 1]]), "k": 0},
            {"matrix": np.arange(1, 17).reshape(4, 4), "k": 2},
        ],
        clue="TP is on the diagonal. The rest of its column was wrongly called this "
        "class, and the rest of its row was missed.",
        mistakes={
            "FP and FN are swapped. The column holds what was predicted.": (
                lambda m, k: counts_for(m.T, k)
            ),
            "The row and column totals include TP. Subtract it from each.": (
                lambda m, k: (m[k, k], m[:, k].sum(), m[k].sum())
            ),
            "These are the totals over all classes. Use only row and column k.": (
                lambda m, k: (m.trace(), m.sum() - m.trace(), m.sum() - m.trace())
            ),
            "These are the counts of every class. Return only those of class k.": (
                lambda m, k: np.transpose([counts_for(m, n) for n in range(len(m))])
            ),
            "Positions count from zero, so class k is in row k and column k.": (
                lambda m, k: counts_for(m, k - 1)
            ),
        },
    ),
    Exercise(
        average_recall,
        cases=[
            {"y_true": digits(truth), "y_pred": digits(guess)}
            for truth, guess in [
                ("00011", "00001"),
                ("00012", "00002"),
                ("0000112", "0001102"),
                ("0000001122", "0000020122"),
            ]
        ],
        clue="How much say does a rare diagnosis get in this average?",
        flawed=_flawed,
        mistakes={
            "This is the macro precision, which divides by each class's predictions. "
            "Recall divides by its true cases. Is y_true first?": (
                lambda y, pred: average_recall(pred, y)
            ),
            "This is the macro F1. The hospital asked for recall.": (
                lambda y, pred: f1_score(y, pred, average="macro")
            ),
            "These are the classes' own recalls. Return their mean.": (
                lambda y, pred: recall_score(y, pred, average=None)
            ),
            "The flaw is still there: each class counts in proportion to its size, "
            "which gives accuracy.": _flawed,
            "You weight by 1 over the size, so a rare class counts for more than a "
            "common one. Give each the same weight.": (
                lambda y, pred: np.average(
                    recall_score(y, pred, average=None), weights=1 / np.bincount(y)
                )
            ),
            "This is the sum of the recalls. Return their mean.": (
                lambda y, pred: recall_score(y, pred, average=None).sum()
            ),
        },
    ),
    Exercise(
        top_k,
        cases=[
            {"y_true": digits("102"), "scores": _SCORES[:3] / 10, "k": 2},
            {"y_true": digits("03120"), "scores": _SCORES / 10, "k": 1},
            {"y_true": digits("01301"), "scores": _SCORES / 10, "k": 3},
            {"y_true": digits("23013"), "scores": _SCORES / 10, "k": 2},
        ],
        clue="The last k columns of the argsort are each row's best classes. For each "
        "row, ask whether its true class is among them.",
        mistakes={
            "You took the k lowest scores. The highest are at the end.": (
                lambda y, scores, k: top_k(y, -scores, k)
            ),
            "This checks only the k-th guess. Take all of the last k, with -k:.": (
                lambda y, scores, k: np.mean(scores.argsort()[:, -k] == y)
            ),
            "This is ordinary accuracy: k has no effect.": (
                lambda y, scores, k: top_k(y, scores, 1)
            ),
            "You averaged over all k guesses. A case is right if any one of them is.": (
                lambda y, scores, k: top_k(y, scores, k) / k
            ),
            "Every result is 1, as happens when np.isin looks for a true class among "
            "the guesses of all the rows. Look only in its own row.": (
                lambda y, scores, k: np.isin(y, scores.argsort()[:, -k:]).mean()
            ),
            "This counts the cases that are right. Divide by the number of cases.": (
                lambda y, scores, k: top_k(y, scores, k) * len(y)
            ),
        },
    ),
]

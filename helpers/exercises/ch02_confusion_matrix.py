"""Exercises for chapter 2."""

import numpy as np

from helpers.exercises.cases import (
    ALL_FLAGGED,
    NOTHING_FLAGGED,
    PREDICTIONS,
    Array,
)
from helpers.exercises.definition import Exercise


def confusion_counts(y_true: Array, y_pred: Array) -> list[list[int]]:
    tn = ((y_true == 0) & (y_pred == 0)).sum()
    fp = ((y_true == 0) & (y_pred == 1)).sum()
    fn = ((y_true == 1) & (y_pred == 0)).sum()
    tp = ((y_true == 1) & (y_pred == 1)).sum()
    return [[tn, fp], [fn, tp]]


def sensitivity(y_true: Array, y_pred: Array, positive: str) -> float:
    return (y_pred[y_true == positive] == positive).mean()


def false_positive_rate(matrix: Array) -> float:
    (tn, fp), _ = matrix
    return fp / (fp + tn)


def recall_by_class(matrix: Array) -> Array:
    return np.diag(matrix) / matrix.sum(axis=1)


EXERCISES = [
    Exercise(
        confusion_counts,
        cases=[
            *PREDICTIONS,
            NOTHING_FLAGGED,
            ALL_FLAGGED,
        ],
        clue="Join two masks with &, each in its own brackets, and sum the result: "
        "((y_true == 0) & (y_pred == 1)).sum() counts one of the four cells.",
        mistakes={
            "FP and FN have changed places. The rows are the truth and the columns "
            "are the predictions.": lambda y, pred: confusion_counts(pred, y),
            "You put the positive class first. In scikit-learn's layout TN is top "
            "left and TP is bottom right.": (
                lambda y, pred: confusion_counts(1 - y, 1 - pred)
            ),
            "This is [[TP, FP], [FN, TN]], as many textbooks print it. Swap TP and "
            "TN for scikit-learn's layout.": (
                lambda y, pred: confusion_counts(1 - pred, 1 - y)
            ),
            "~ means 'not' only for True and False. Make masks first, as in y_true "
            "== 1.": lambda y, pred: [
                [(a & b).sum() for b in (~pred, pred)] for a in (~y, y)
            ],
            "The counts are right, but in one flat row. Return two rows of two.": (
                lambda y, pred: np.ravel(confusion_counts(y, pred))
            ),
            "A class that is never predicted has lost its column. Keep it, filled "
            "with zeros.": (
                lambda y, pred: np.array(confusion_counts(y, pred))[:, np.unique(pred)]
            ),
            "These are shares of the cases. Return the counts.": (
                lambda y, pred: np.array(confusion_counts(y, pred)) / len(y)
            ),
        },
    ),
    Exercise(
        sensitivity,
        cases=[
            {
                "y_true": np.array(truth.split()),
                "y_pred": np.array(guess.split()),
                "positive": positive,
            }
            for truth, guess, positive in [
                ("ill ill well well", "ill well well well", "ill"),
                ("spam ham spam spam ham", "spam spam ham spam spam", "spam"),
                ("fraud ok ok ok fraud ok", "fraud fraud ok ok fraud ok", "fraud"),
                ("no yes yes no yes yes", "no no yes yes no no", "yes"),
                ("well ill ill", "well well well", "ill"),
            ]
        ],
        clue="First keep the predictions for the cases where y_true == positive. "
        "What share of those predictions equal positive?",
        mistakes={
            "You took the label that sorts last as positive, as confusion_matrix "
            "does unless it is given labels=. Use the positive argument.": (
                lambda y, pred, positive: sensitivity(y, pred, max(y))
            ),
            "Every result is nan, as happens when no label matches. The labels are "
            "words: compare them with positive, not with 1.": (
                lambda y, pred, positive: np.mean(pred[y == 1] == 1)
            ),
            "This is the specificity, the share of the negative class that is "
            "cleared.": lambda y, pred, pos: np.mean(pred[y != pos] != pos),
            "You divided by the flagged cases. Sensitivity divides by the real "
            "positives.": lambda y, pred, positive: sensitivity(pred, y, positive),
            "You divided by all the cases. Sensitivity divides by the real "
            "positives.": (lambda y, pred, pos: np.mean((y == pos) & (pred == pos))),
            "This is accuracy. Sensitivity looks only at the real positives.": (
                lambda y, pred, positive: np.mean(y == pred)
            ),
            "You divided all the flags by the real positives. Count only the flags "
            "that are right.": (
                lambda y, pred, pos: np.sum(pred == pos) / np.sum(y == pos)
            ),
        },
    ),
    Exercise(
        false_positive_rate,
        cases=[
            {"matrix": np.array([[8, 2], [1, 4]])},
            {"matrix": np.array([[90, 30], [7, 13]])},
            {"matrix": np.array([[747, 6], [21, 17]])},
            {"matrix": np.array([[9, 0], [2, 5]])},
        ],
        clue="Only a real negative can become a false positive, and the real "
        "negatives are the top row.",
        mistakes={
            "You divided by the flagged cases, a column. The false positive rate "
            "divides by the real negatives, a row.": lambda m: m[0, 1] / m[:, 1].sum(),
            "You divided by all the cases. Divide by the real negatives only.": (
                lambda m: m[0, 1] / m.sum()
            ),
            "This is the specificity. The false positive rate is 1 minus it.": (
                lambda m: m[0, 0] / m[0].sum()
            ),
            "This is the false negative rate. The negatives are the top row.": (
                lambda m: m[1, 0] / m[1].sum()
            ),
            "You divided the bottom left cell by its column. In scikit-learn's "
            "layout FP is top right, and the real negatives are the top row.": (
                lambda m: m[1, 0] / m[:, 0].sum()
            ),
            "You divided by TN alone. The real negatives are TN and FP together.": (
                lambda m: m[0, 1] / m[0, 0]
            ),
            "You divided by the real positives. The negatives are the top row.": (
                lambda m: m[0, 1] / m[1].sum()
            ),
            "The denominator needs brackets: fp / (fp + tn).": (
                lambda m: m[0, 1] / m[0, 1] + m[0, 0]
            ),
        },
    ),
    Exercise(
        recall_by_class,
        cases=[
            {"matrix": np.array([[8, 2], [3, 3]])},
            {"matrix": np.array([[5, 0, 0], [3, 6, 1], [0, 3, 1]])},
            {"matrix": np.arange(1, 17).reshape(4, 4)},
            {"matrix": np.array([[4, 0, 1], [2, 0, 1], [1, 0, 6]])},
        ],
        clue="np.diag(matrix) gives the diagonal. matrix.sum(axis=1) gives the total "
        "of each row.",
        mistakes={
            "You divided by the column totals, the number of times each class was "
            "predicted. Row totals are axis=1.": lambda m: recall_by_class(m.T),
            "You divided by all the cases. Divide each class by its own row total.": (
                lambda m: np.diag(m) / m.sum()
            ),
            "This is the accuracy, one number for all classes. Return one recall "
            "for each class.": lambda m: np.trace(m) / m.sum(),
            "This is the whole matrix, with each row divided by its total. The "
            "recalls are its diagonal.": lambda m: m / m.sum(axis=1, keepdims=True),
            "You handle only two classes. The matrix may be of any size.": (
                lambda m: recall_by_class(m[:2, :2])
            ),
            "These are the counts of right answers. Divide each by its row total.": (
                lambda m: np.diag(m)
            ),
            "This is the mean of the recalls. Return one for each class.": (
                lambda m: recall_by_class(m).mean()
            ),
        },
    ),
]

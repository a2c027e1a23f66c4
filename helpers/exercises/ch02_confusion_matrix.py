"""Exercises for chapter 2."""

import numpy as np

from helpers.exercises.cases import PREDICTIONS, Array
from helpers.exercises.checker import Exercise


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
        cases=PREDICTIONS,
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
            "~ means 'not' only for True and False. Make masks first, as in "
            "y_true == 1.": lambda y, pred: [
                [(a & b).sum() for b in (~pred, pred)] for a in (~y, y)
            ],
            "NumPy's advice about any() and all() is no help here. Join masks with &, "
            "not 'and', and put each one in its own brackets.": (
                lambda y, pred: y == 0 and pred == 0
            ),
            "The counts are right, but in one flat row. Return two rows of two.": (
                lambda y, pred: np.ravel(confusion_counts(y, pred))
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
            ]
        ],
        clue="First keep the predictions for the cases where y_true == positive. "
        "What share of those predictions equal positive?",
        mistakes={
            "You took the label that sorts last as positive, as confusion_matrix "
            "does unless it is given labels=. Use the positive argument.": (
                lambda y, pred, positive: sensitivity(y, pred, max(y))
            ),
            "The labels are words, so none equals 1. Compare with positive.": (
                lambda y, pred, positive: np.mean(pred[y == 1] == 1)
            ),
            "This is the specificity, the share of the negative class that is "
            "cleared.": lambda y, pred, pos: np.mean(pred[y != pos] != pos),
            "You divided by the flagged cases. Sensitivity divides by the real "
            "positives.": lambda y, pred, positive: sensitivity(pred, y, positive),
        },
    ),
    Exercise(
        false_positive_rate,
        cases=[
            {"matrix": np.array([[8, 2], [1, 4]])},
            {"matrix": np.array([[90, 30], [7, 13]])},
            {"matrix": np.array([[747, 6], [21, 17]])},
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
        },
    ),
    Exercise(
        recall_by_class,
        cases=[
            {"matrix": np.array([[8, 2], [3, 3]])},
            {"matrix": np.array([[5, 0, 0], [3, 6, 1], [0, 3, 1]])},
            {"matrix": np.arange(1, 17).reshape(4, 4)},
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
        },
    ),
]

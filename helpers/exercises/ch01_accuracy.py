"""Exercises for chapter 1."""

import numpy as np

from helpers.exercises.cases import (
    NOTHING_FLAGGED,
    PREDICTIONS,
    Array,
    digits,
)
from helpers.exercises.definition import Exercise


def accuracy(y_true: Array, y_pred: Array) -> float:
    return (y_true == y_pred).mean()


def baseline_accuracy(y_train: Array, y_test: Array) -> float:
    most_common = 1 if y_train.mean() > 0.5 else 0
    return (y_test == most_common).mean()


def accuracy_at(prevalence: float, found: float, cleared: float) -> float:
    return prevalence * found + (1 - prevalence) * cleared


EXERCISES = [
    Exercise(
        accuracy,
        cases=[
            *PREDICTIONS,
            NOTHING_FLAGGED,
        ],
        clue="y_true == y_pred is True for each right answer. The mean of a mask is "
        "the share of it that is True.",
        mistakes={
            "This counts the right answers. Divide by the number of cases.": (
                lambda y, pred: (y == pred).sum()
            ),
            "This is the error rate, the share of answers that are wrong.": (
                lambda y, pred: (y != pred).mean()
            ),
            "This is a percentage. Return a share between 0 and 1.": (
                lambda y, pred: 100 * accuracy(y, pred)
            ),
            "You count only the positives that were found. Clearing a negative is a "
            "right answer too.": lambda y, pred: (y * pred).mean(),
            "This is the share of the positives that were found. Accuracy looks at "
            "every case.": lambda y, pred: pred[y == 1].mean(),
            "This is the mask itself. Its mean is the share that is True.": (
                lambda y, pred: y == pred
            ),
        },
    ),
    Exercise(
        baseline_accuracy,
        cases=[
            {"y_train": digits("00001"), "y_test": digits("0001")},
            {"y_train": digits("11110"), "y_test": digits("11100")},
            {"y_train": digits("0001100"), "y_test": digits("110110")},
            {"y_train": digits("01110"), "y_test": digits("00010")},
            {"y_train": digits("100"), "y_test": digits("111")},
            {"y_train": digits("01010101010"), "y_test": digits("0010")},
        ],
        clue="The mean of 0s and 1s is the share of 1s, so it tells you which class "
        "is more common in y_train. Then compare y_test with that one class.",
        mistakes={
            "You chose the class by looking at the test set. Even a baseline may "
            "learn only from the training set.": (
                lambda train, test: baseline_accuracy(test, test)
            ),
            "This is the accuracy on the training set. Score on y_test.": (
                lambda train, test: baseline_accuracy(train, train)
            ),
            "You always answer 0, but 1 can be the more common class.": (
                lambda train, test: np.mean(test == 0)
            ),
            "You always answer 1, but 0 can be the more common class.": (
                lambda train, test: np.mean(test == 1)
            ),
            "You answer with the rarer class. Choose the more common one.": (
                lambda train, test: 1 - baseline_accuracy(train, test)
            ),
            "This counts the right answers. Divide by the number of test cases.": (
                lambda train, test: baseline_accuracy(train, test) * len(test)
            ),
            "This is the more common label. Go on to score it on y_test.": (
                lambda train, test: train.mean() > 0.5
            ),
        },
    ),
    Exercise(
        accuracy_at,
        cases=[
            {"prevalence": 0.1, "found": 0.5, "cleared": 1.0},
            {"prevalence": 0.01, "found": 0.9, "cleared": 0.8},
            {"prevalence": 0.7, "found": 0.6, "cleared": 0.95},
        ],
        clue="Picture 1,000 people. How many are ill, and how many of those are "
        "found? How many are healthy, and how many of those are cleared?",
        mistakes={
            "A plain average treats the two classes as equally common. Weight each "
            "by its share of the people.": (
                lambda share, found, cleared: (found + cleared) / 2
            ),
            "The weights are swapped: the prevalence is the share who are ill, so it "
            "goes with found.": (
                lambda share, found, cleared: accuracy_at(share, cleared, found)
            ),
            "This is only the ill people who are found. Add the healthy people who "
            "are cleared.": lambda share, found, cleared: share * found,
            "You used 1 - cleared, the share of healthy people who are flagged. The "
            "right answers are those who are cleared.": (
                lambda share, found, cleared: accuracy_at(share, found, 1 - cleared)
            ),
            "cleared is a share of the healthy people only. Multiply it by 1 - "
            "prevalence.": lambda share, found, cleared: share * found + cleared,
            "You weighted both rates by the prevalence. The healthy are 1 - "
            "prevalence of the people.": (
                lambda share, found, cleared: share * (found + cleared)
            ),
            "1 - prevalence needs brackets, or the multiplication comes first.": (
                lambda share, found, cleared: share * found + 1 - share * cleared
            ),
        },
    ),
]

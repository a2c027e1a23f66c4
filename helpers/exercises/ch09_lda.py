"""Exercises for chapter 9."""

import numpy as np

from helpers.exercises.cases import CLOUDS, Array, digits, unit
from helpers.exercises.checker import Exercise


def within_scatter(X: Array, y: Array) -> Array:
    groups = [X[y == label] for label in np.unique(y)]
    centred = np.vstack([group - group.mean(axis=0) for group in groups])
    return centred.T @ centred


def fisher_direction(within: Array, mean_0: Array, mean_1: Array) -> Array:
    w = np.linalg.solve(within, mean_1 - mean_0)
    return w / np.linalg.norm(w)


def most_directions(X: Array, y: Array) -> int:
    return min(len(np.unique(y)) - 1, X.shape[1])


EXERCISES = [
    Exercise(
        within_scatter,
        cases=[
            {"X": X, "y": digits(labels)}
            for X, labels in zip(CLOUDS, ["0011", "010110", "0102122"], strict=True)
        ],
        clue="For each class, subtract its own mean(axis=0) from its rows. With all "
        "the centred rows in one array, the scatter is centred.T @ centred.",
        mistakes={
            "You centred on the overall mean, which gives the total scatter. Centre "
            "each class on its own mean.": lambda X, y: within_scatter(X, y * 0),
            "You added the classes' covariance matrices. Scatter is the sum of the "
            "products, with no dividing.": (
                lambda X, y: sum(np.cov(X[y == label].T) for label in np.unique(y))
            ),
            "You divided by the number of cases. Scatter is the plain sum.": (
                lambda X, y: within_scatter(X, y) / len(X)
            ),
            "The rows were not centred. Subtract each class's mean first.": (
                lambda X, y: X.T @ X
            ),
            "You used only the classes 0 and 1. There may be more.": (
                lambda X, y: within_scatter(X[y < 2], y[y < 2])
            ),
        },
    ),
    Exercise(
        fisher_direction,
        cases=[
            {"within": np.cov(X.T).round(), "mean_0": X[0], "mean_1": X[1]}
            for X in CLOUDS
        ],
        clue="np.linalg.solve(within, gap) gives the direction. Divide it by its "
        "np.linalg.norm.",
        mistakes={
            "This is the line between the means. Correct it for the scatter with "
            "np.linalg.solve.": lambda within, a, b: unit(b - a),
            "You multiplied by the scatter, which turns the direction towards the "
            "noise. np.linalg.solve does the opposite.": (
                lambda within, a, b: unit(within @ (b - a))
            ),
            "The direction is right. Divide it by its length.": (
                lambda within, a, b: np.linalg.solve(within, b - a)
            ),
        },
        either_sign=True,
    ),
    Exercise(
        most_directions,
        cases=[
            {"X": CLOUDS[0], "y": digits("0011")},
            {"X": CLOUDS[1], "y": digits("012301")},
            {"X": CLOUDS[2], "y": digits("1213233")},
            {"X": CLOUDS[2], "y": digits("0110010")},
        ],
        clue="There are two limits: one from the number of classes, len(np.unique(y)), "
        "and one from the number of features, X.shape[1].",
        mistakes={
            "There cannot be more directions than features, however many classes "
            "there are.": lambda X, y: len(np.unique(y)) - 1,
            "The limit is one fewer than the classes: two means span only a line.": (
                lambda X, y: min(len(np.unique(y)), X.shape[1])
            ),
            "This is PCA's limit. LDA is limited by the classes too.": (
                lambda X, y: X.shape[1]
            ),
        },
    ),
]

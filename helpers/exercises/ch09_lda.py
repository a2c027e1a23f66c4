"""Exercises for chapter 9."""

import numpy as np

from helpers.exercises.cases import CLOUDS, Array, digits, unit
from helpers.exercises.definition import Exercise


def within_scatter(X: Array, y: Array) -> Array:
    groups = [X[y == label] for label in np.unique(y)]
    centred = np.vstack([group - group.mean(axis=0) for group in groups])
    return centred.T @ centred


def fisher_direction(within: Array, mean_0: Array, mean_1: Array) -> Array:
    w = np.linalg.solve(within, mean_1 - mean_0)
    return w / np.linalg.norm(w)


def most_directions(X: Array, y: Array) -> int:
    return min(len(np.unique(y)) - 1, X.shape[1])


def _centred_on_one_number(X: Array, y: Array) -> Array:
    centred = np.vstack(
        [X[y == label] - X[y == label].mean() for label in np.unique(y)]
    )
    return centred.T @ centred


EXERCISES = [
    Exercise(
        within_scatter,
        cases=[
            *[
                {"X": X, "y": digits(labels)}
                for X, labels in zip(CLOUDS, ["0011", "010110", "0102122"], strict=True)
            ],
            {"X": CLOUDS[1], "y": digits("121122")},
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
            "This is the last class's scatter alone. Add up those of all the "
            "classes.": (lambda X, y: within_scatter(X[y == y.max()], y[y == y.max()])),
            "You centred each class on one number. Pass axis=0, for a mean of each "
            "feature.": _centred_on_one_number,
            "np.cov divides by one less than the number of cases, so multiplying by "
            "the number does not undo it.": (
                lambda X, y: sum(
                    np.cov(X[y == k].T) * np.sum(y == k) for k in np.unique(y)
                )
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
            "You made the gap a unit vector, but solving changes its length. Divide "
            "the result by its own length.": (
                lambda within, a, b: np.linalg.solve(within, unit(b - a))
            ),
            "You divided the direction by its sum. Divide it by its np.linalg.norm.": (
                lambda within, a, b: (w := fisher_direction(within, a, b)) / w.sum()
            ),
            "You added the two means. The gap is their difference.": (
                lambda within, a, b: fisher_direction(within, -a, b)
            ),
            "* multiplies cell by cell, and gives a matrix. Use np.linalg.solve, or "
            "@ with the inverse.": (
                lambda within, a, b: unit(np.linalg.inv(within) * (b - a))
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
            {"X": CLOUDS[2], "y": digits("0123401")},
            {"X": CLOUDS[1][:, :1], "y": digits("012012")},
            {"X": CLOUDS[2], "y": digits("1121222")},
            {"X": CLOUDS[1], "y": digits("012012")},
            {"X": CLOUDS[2], "y": digits("0120120")},
        ],
        clue="There are two limits: one from the number of classes, len(np.unique(y)), "
        "and one from the number of features, X.shape[1].",
        mistakes={
            "There cannot be more directions than features, however many classes "
            "there are. The number of features is X.shape[1].": lambda X, y: (
                len(np.unique(y)) - 1
            ),
            "The limit is one fewer than the classes: two means span only a line.": (
                lambda X, y: min(len(np.unique(y)), X.shape[1])
            ),
            "This is the number of features. LDA is limited by the number of classes "
            "too, len(np.unique(y)).": lambda X, y: X.shape[1],
            "One comes off the number of classes only. The features allow as many "
            "directions as there are features.": (
                lambda X, y: min(len(np.unique(y)), X.shape[1]) - 1
            ),
            "You took the larger of the two limits. Both must hold, so take the "
            "smaller.": (lambda X, y: max(len(np.unique(y)) - 1, X.shape[1])),
            "You took the classes to be numbered from 0. Count them with np.unique.": (
                lambda X, y: min(y.max(), X.shape[1])
            ),
        },
    ),
]

"""Exercises for chapter 8."""

import numpy as np

from helpers.exercises.cases import CLOUDS, Array
from helpers.exercises.definition import Exercise


def variance_along(X: Array, direction: Array) -> float:
    unit = direction / np.linalg.norm(direction)
    return (X @ unit).var(ddof=1)


def first_component(X: Array) -> Array:
    eigenvalues, eigenvectors = np.linalg.eigh(np.cov(X, rowvar=False))
    return eigenvectors[:, eigenvalues.argmax()]


def components_needed(variances: Array, share: float) -> int:
    held = variances.cumsum() / variances.sum()
    return (held < share).sum() + 1


def _eigenvectors(matrix: Array) -> Array:
    return np.linalg.eigh(matrix)[1]


EXERCISES = [
    Exercise(
        variance_along,
        cases=[
            {"X": X, "direction": np.array(direction, dtype=float)}
            for X, direction in zip(CLOUDS, [[3, 4], [1, -1], [1, 2, 2]], strict=True)
        ],
        clue="X @ unit gives every projection. Then take their .var(ddof=1).",
        mistakes={
            "The direction is not a unit vector yet, so it stretches the projections. "
            "Divide it by its length.": lambda X, d: (X @ d).var(ddof=1),
            "NumPy's var divides by the number of points. Pass ddof=1.": (
                lambda X, d: variance_along(X, d) * (len(X) - 1) / len(X)
            ),
            "This is the standard deviation. The variance is its square.": (
                lambda X, d: variance_along(X, d) ** 0.5
            ),
            "X * unit weights each feature but does not add them up. X @ unit gives "
            "one projection for each point.": (
                lambda X, d: (X * d / np.linalg.norm(d)).var(ddof=1)
            ),
            "You divided the direction by the sum of its squares. Its length is the "
            "square root of that.": (lambda X, d: (X @ d / (d @ d)).var(ddof=1)),
            "You divided the direction by its sum. Divide it by "
            "np.linalg.norm(direction).": (lambda X, d: (X @ d / d.sum()).var(ddof=1)),
        },
    ),
    Exercise(
        first_component,
        cases=[
            *[{"X": X} for X in CLOUDS],
            {
                "X": np.array(
                    [[1, 2, 9], [2, 7, 8], [1, 4, 2], [3, 9, 3], [2, 1, 6]], dtype=float
                )
            },
        ],
        clue="Give np.cov(X, rowvar=False) to np.linalg.eigh. The eigenvectors are the "
        "columns of its second result; take the one with the largest eigenvalue.",
        mistakes={
            "This is the last component, with the least variance. eigh puts the "
            "smallest eigenvalue first.": lambda X: _eigenvectors(np.cov(X.T))[:, 0],
            "You took a row of the eigenvectors. Each eigenvector is a column.": (
                lambda X: _eigenvectors(np.cov(X.T))[-1]
            ),
            "You put the eigenvectors in order, then took a row. Each is a column.": (
                lambda X: _eigenvectors(np.cov(X.T))[0, ::-1]
            ),
            "The data was not centred, so this points towards the cloud, not along "
            "it.": lambda X: _eigenvectors(X.T @ X)[:, -1],
            "np.cov took each row for a feature. Pass rowvar=False.": (
                lambda X: first_component(X.T)
            ),
            "You scaled the features first. That is often wise, but it changes the "
            "components, and here we want those of X as it is.": (
                lambda X: first_component(X / X.std(axis=0))
            ),
            "You took the second column of the eigenvectors, which is the last only "
            "when there are two features.": (
                lambda X: _eigenvectors(np.cov(X.T))[:, 1]
            ),
            "This is the largest eigenvalue. Return its eigenvector.": (
                lambda X: np.linalg.eigvalsh(np.cov(X.T))[-1]
            ),
        },
        either_sign=True,
    ),
    Exercise(
        components_needed,
        cases=[
            {"variances": np.array([6.0, 3.0, 1.0]), "share": 0.8},
            {"variances": np.array([4.0, 2.0, 1.0, 1.0]), "share": 0.75},
            {"variances": np.array([90.0, 5.0, 3.0, 2.0]), "share": 0.5},
            {"variances": np.array([0.5, 0.4, 0.3, 0.2, 0.1]), "share": 0.9},
            {"variances": np.array([8.0, 4.0, 2.0, 2.0]), "share": 0.5},
            {"variances": np.array([5.0, 4.0, 3.0]), "share": 0.99},
            {"variances": np.array([7.0, 2.0, 1.0]), "share": 0.72},
            {"variances": np.array([4.0, 3.0, 2.0, 1.0]), "share": 0.41},
        ],
        clue="variances.cumsum() gives the running total. Divide it by the whole, and "
        "find the first place where it reaches the share. Positions count from zero.",
        mistakes={
            "One too few: this is a position, and positions count from zero.": (
                lambda v, share: components_needed(v, share) - 1
            ),
            "The variances are not shares yet. Divide by their total.": (
                lambda v, share: (v.cumsum() < share).sum() + 1
            ),
            "Holding exactly the share is enough.": (
                lambda v, share: components_needed(v, share + 1e-9)
            ),
            "You counted the running totals that reach the share. Find the first one "
            "that does.": (lambda v, share: (v.cumsum() / v.sum() >= share).sum()),
            "You took the running total nearest to the share, which may fall short "
            "of it.": (
                lambda v, share: np.abs(v.cumsum() / v.sum() - share).argmin() + 1
            ),
        },
    ),
]

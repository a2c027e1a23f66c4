"""Exercises for chapter 10."""

import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from helpers.exercises.cases import Array, digits
from helpers.exercises.checker import Exercise


def selected_accuracy(X: Array, y: Array) -> float:
    model = make_pipeline(SelectKBest(k=2), KNeighborsClassifier(n_neighbors=1))
    return cross_val_score(model, X, y, cv=3).mean()


def oversampled(y: Array, train: Array, times: int) -> Array:
    return np.sort(np.repeat(train, np.where(y[train] == 1, times, 1)))


def leaked_rows(groups: Array, train: Array, test: Array) -> int:
    return np.isin(groups[test], groups[train]).sum()


def _nearest(X: Array, y: Array) -> float:
    return cross_val_score(KNeighborsClassifier(n_neighbors=1), X, y, cv=3).mean()


def _fitted_and_scored_on_all(X: Array, y: Array) -> float:
    model = make_pipeline(SelectKBest(k=2), KNeighborsClassifier(n_neighbors=1))
    return model.fit(X, y).score(X, y)


EXERCISES = [
    Exercise(
        selected_accuracy,
        cases=[
            {
                "X": np.random.default_rng(rows).normal(size=(rows, 40)).round(3),
                "y": np.arange(rows) % 2,
            }
            for rows in (12, 18, 30)
        ],
        clue="Which rows does the selector see? It should be a step of the pipeline, "
        "and cross_val_score should get X as it is.",
        flawed=lambda X, y: _nearest(SelectKBest(k=2).fit_transform(X, y), y),
        mistakes={
            "That closes the leak by dropping the selection. Keep it, inside the "
            "pipeline.": _nearest,
            "This scores the cases that the model was fitted on. Cross-validate it.": (
                _fitted_and_scored_on_all
            ),
            "You select on the first half of the rows, but those rows are still held "
            "out later. Select inside the pipeline.": lambda X, y: _nearest(
                SelectKBest(k=2).fit(X[: len(y) // 2], y[: len(y) // 2]).transform(X), y
            ),
        },
    ),
    Exercise(
        oversampled,
        cases=[
            {"y": digits("0101"), "train": np.array([0, 1, 2]), "times": 2},
            {"y": digits("100010"), "train": np.array([2, 4, 5]), "times": 3},
            {"y": digits("01001001"), "train": np.array([7, 0, 3, 1, 5]), "times": 4},
        ],
        clue="y[train] gives the training rows' labels. np.repeat(train, counts) "
        "repeats each row number by its own count.",
        mistakes={
            "Some of these positives are not training rows, so the test set would leak "
            "in. Look only at y[train].": lambda y, train, times: oversampled(
                y, np.union1d(train, np.flatnonzero(y)), times
            ),
            "Each positive appears once too often: the original counts as one.": (
                lambda y, train, times: oversampled(y, train, times + 1)
            ),
            "These are positions within train. Return the row numbers themselves.": (
                lambda y, train, n: oversampled(y[train], np.arange(len(train)), n)
            ),
            "The rows are right. Sort them.": (
                lambda y, train, n: np.repeat(train, np.where(y[train], n, 1))
            ),
        },
    ),
    Exercise(
        leaked_rows,
        cases=[
            {
                "groups": np.array(list(names)),
                "train": np.array(train),
                "test": np.array(test),
            }
            for names, train, test in [
                ("aabb", [0, 1], [2, 3]),
                ("abaacb", [0, 1, 4], [2, 3, 5]),
                ("aaabbcccdd", [0, 1, 5, 6], [2, 3, 4, 8, 9]),
            ]
        ],
        clue="groups[test] and groups[train] are the groups on each side. Ask which "
        "of the first are among the second, and count.",
        mistakes={
            "This counts the shared groups. Count the test rows that belong to them.": (
                lambda g, train, test: len(np.intersect1d(g[train], g[test]))
            ),
            "This counts training rows. Swap the two arguments of np.isin.": (
                lambda g, train, test: leaked_rows(g, test, train)
            ),
            "You compared the row numbers, which never overlap. Compare groups.": (
                lambda g, train, test: np.isin(test, train).sum()
            ),
        },
    ),
]

"""Exercises for chapter 10."""

import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from helpers.exercises.cases import Array, digits
from helpers.exercises.definition import Exercise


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


def _flawed(X: Array, y: Array) -> float:
    selector = SelectKBest(k=2).fit(X, y)
    model = make_pipeline(KNeighborsClassifier(n_neighbors=1))
    return cross_val_score(model, selector.transform(X), y, cv=3).mean()


EXERCISES = [
    Exercise(
        selected_accuracy,
        cases=[
            {
                "X": np.random.default_rng(rows).normal(size=(rows, 8)).round(2),
                "y": np.arange(rows) % 2,
            }
            for rows in (6, 9, 12, 15, 18)
        ],
        clue="Which rows does the selector see? It should be a step of the pipeline, "
        "and cross_val_score should get X as it is.",
        flawed=_flawed,
        mistakes={
            "That closes the leak by dropping the selection. Keep it, inside the "
            "pipeline.": _nearest,
            "Every result is perfect, as happens when a model is scored on the cases "
            "that it was fitted on. Cross-validate it.": _fitted_and_scored_on_all,
            "You select on the first half of the rows, but those rows are still held "
            "out later. Select inside the pipeline.": lambda X, y: _nearest(
                SelectKBest(k=2).fit(X[: len(y) // 2], y[: len(y) // 2]).transform(X), y
            ),
            "The flaw is still there: the features are chosen with the help of the "
            "rows that are held out.": _flawed,
        },
    ),
    Exercise(
        oversampled,
        cases=[
            {"y": digits("0101"), "train": np.array([0, 1, 2]), "times": 2},
            {"y": digits("100010"), "train": np.array([2, 4, 5]), "times": 3},
            {"y": digits("01001001"), "train": np.array([7, 0, 3, 1, 5]), "times": 4},
            {"y": digits("1010"), "train": np.array([3, 1]), "times": 3},
            {"y": digits("0110"), "train": np.array([3, 0, 2]), "times": 1},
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
            "The negative rows are missing. Each appears once.": (
                lambda y, train, times: oversampled(y, train[y[train] == 1], times)
            ),
            "You repeat every row. Repeat only the positives.": (
                lambda y, train, times: np.sort(np.repeat(train, times))
            ),
            "You repeat the negative rows. Repeat the positives.": (
                lambda y, train, times: oversampled(1 - y, train, times)
            ),
            "These are all the rows, so the test set would leak in. Use only those "
            "in train.": (
                lambda y, train, times: oversampled(y, np.arange(len(y)), times)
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
                ("abab", [3], [0, 1, 2]),
                ("aaaaab", [0, 1], [2, 3, 4, 5]),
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
            "Every result is 0, as happens when row numbers are compared, since they "
            "never overlap. Compare groups[test] with groups[train].": (
                lambda g, train, test: np.isin(test, train).sum()
            ),
            "This is a share of the test rows. Return how many there are.": (
                lambda g, train, test: leaked_rows(g, train, test) / len(test)
            ),
            "This counts pairs of a test row and a training row. Count each test row "
            "once.": lambda g, train, test: np.sum(g[test][:, None] == g[train]),
            "This counts the test rows whose group is new. Count the others.": (
                lambda g, train, test: len(test) - leaked_rows(g, train, test)
            ),
        },
    ),
]

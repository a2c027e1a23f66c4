"""Exercises for chapter 7."""

from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from helpers.exercises.cases import Array, digits
from helpers.exercises.definition import Exercise


def fold_accuracies(model: Any, X: Array, y: Array, fold: Array) -> list[float]:
    accuracies = []
    for number in range(fold.max() + 1):
        held_out = fold == number
        model.fit(X[~held_out], y[~held_out])
        accuracies.append(model.score(X[held_out], y[held_out]))
    return accuracies


def pooled_precision(tp: Array, fp: Array) -> float:
    return tp.sum() / (tp.sum() + fp.sum())


def best_setting(settings: list[float], scores: Array) -> float:
    return settings[scores.mean(axis=1).argmax()]


def _loop(fit_on: str, score_on: str) -> Any:
    """A cross-validation loop that fits and scores on the named rows."""

    def answer(model: Any, X: Array, y: Array, fold: Array) -> list[float]:
        accuracies = []
        for number in np.unique(fold):
            rows = {"fold": fold == number, "rest": fold != number, "all": fold >= 0}
            model.fit(X[rows[fit_on]], y[rows[fit_on]])
            accuracies.append(model.score(X[rows[score_on]], y[rows[score_on]]))
        return accuracies

    return answer


EXERCISES = [
    Exercise(
        fold_accuracies,
        cases=[
            {
                "model": DecisionTreeClassifier(random_state=0),
                "X": np.arange(len(labels))[:, None] ** 2,
                "y": digits(labels),
                "fold": digits(folds),
            }
            for labels, folds in [
                ("000111", "010101"),
                ("001001111", "012012012"),
                ("000100110111", "301201233012"),
            ]
        ],
        clue="For each fold number, make the mask fold == number. Fit on X[~mask] and "
        "y[~mask], then score on X[mask] and y[mask].",
        mistakes={
            "Every accuracy is perfect, as happens when this tree is scored on cases "
            "that it was fitted on. Fit on the other folds, and score on this one.": (
                _loop("all", "fold")
            ),
            "You fit on one fold and score on the rest. It goes the other way.": (
                _loop("fold", "rest")
            ),
            "You score on all the cases. Score on the held-out fold alone.": (
                _loop("rest", "all")
            ),
            "The last fold is missing. range stops one short of its end.": (
                lambda *case: fold_accuracies(*case)[:-1]
            ),
            "This is the mean. Return the accuracy of each fold.": (
                lambda *case: np.mean(fold_accuracies(*case))
            ),
            "The first fold is missing. Fold numbers count from zero.": (
                lambda *case: fold_accuracies(*case)[1:]
            ),
            "This is the first fold alone. Is your return statement inside the loop?": (
                lambda *case: fold_accuracies(*case)[:1]
            ),
            "This is the last fold alone. Keep each accuracy inside the loop.": (
                lambda *case: fold_accuracies(*case)[-1:]
            ),
        },
    ),
    Exercise(
        pooled_precision,
        cases=[
            {"tp": np.array([1, 3]), "fp": np.array([0, 4])},
            {"tp": np.array([4, 0, 5]), "fp": np.array([1, 2, 0])},
            {"tp": np.array([9, 2, 6, 1]), "fp": np.array([3, 2, 1, 6])},
            {"tp": np.array([2, 0, 1]), "fp": np.array([1, 0, 3])},
        ],
        clue="Pooling treats all the folds as one test set. Add up the counts first, "
        "and divide once.",
        mistakes={
            "This is the mean of the folds' precisions, in which a fold with one flag "
            "counts as much as a fold with many. Add up the counts first.": (
                lambda tp, fp: np.mean(tp / (tp + fp))
            ),
            "This is one precision for each fold. Add up the counts first.": (
                lambda tp, fp: tp / (tp + fp)
            ),
            "The denominator is all the flags, true and false.": (
                lambda tp, fp: tp.sum() / fp.sum()
            ),
            "The denominator needs brackets round the whole of it.": (
                lambda tp, fp: tp.sum() / tp.sum() + fp.sum()
            ),
            "This is the share of the flags that are false. Precision is the share "
            "that are true.": lambda tp, fp: pooled_precision(fp, tp),
        },
    ),
    Exercise(
        best_setting,
        cases=[
            {"settings": [0.1, 10], "scores": np.array([[0.9, 0.5], [0.7, 0.8]])},
            {
                "settings": [3, 5, 8],
                "scores": np.array([[0.7, 0.7, 1], [0.8, 0.8, 0.6], [0.7, 0.6, 0.6]]),
            },
            {
                "settings": [0.01, 1, 100],
                "scores": np.array([[6, 6, 7, 6], [9, 6, 7, 6], [8, 8, 7, 8]]) / 10,
            },
            {"settings": [2, 4], "scores": np.array([[9, 9, 9, 6], [7, 7, 7, 7]]) / 10},
            {
                "settings": [9, 1, 5],
                "scores": np.array([[-4, -6], [-5, -1], [-3.5, -3.5]]),
            },
            {
                "settings": [1, 7],
                "scores": np.array([[0.9, 0.9, 0.3], [0.8, 0.75, 0.8]]),
            },
        ],
        clue="scores.mean(axis=1) gives one mean for each setting, and argmax gives "
        "the position of the largest.",
        mistakes={
            "You chose the setting with the single best fold, which may be luck. "
            "Compare the means.": lambda names, s: names[s.max(axis=1).argmax()],
            "You compared the medians, which ignore how bad the bad folds are. "
            "Compare the means.": lambda names, s: names[np.median(s, axis=1).argmax()],
            "You averaged down the columns, which finds the easiest fold. Each "
            "setting is a row: use axis=1.": (
                lambda names, s: names[s.mean(axis=0).argmax()]
            ),
            "This is the winner's position. Return the setting at that position.": (
                lambda names, s: s.mean(axis=1).argmax()
            ),
            "This is the winner's score. Return the setting that earned it.": (
                lambda names, s: s.mean(axis=1).max()
            ),
            "You chose the lowest mean. Higher is better.": (
                lambda names, s: names[s.mean(axis=1).argmin()]
            ),
            "You chose the setting whose worst fold is best. Compare the means.": (
                lambda names, s: names[s.min(axis=1).argmax()]
            ),
        },
    ),
]

"""Exercises for chapter 4."""

import numpy as np

from helpers.exercises.cases import SCORED, Array
from helpers.exercises.checker import Exercise


def scores_for(probabilities: Array, classes: list[str], positive: str) -> Array:
    return probabilities[:, classes.index(positive)]


def flag(scores: Array, threshold: float) -> Array:
    return (scores >= threshold).astype(int)


def threshold_for_recall(y_true: Array, scores: Array, target: float) -> float:
    positives = scores[y_true == 1]
    return max(cut for cut in positives if (positives >= cut).mean() >= target)


_TWO = np.array([[0.9, 0.1], [0.3, 0.7], [0.6, 0.4]])

EXERCISES = [
    Exercise(
        scores_for,
        cases=[
            {"probabilities": _TWO, "classes": ["ham", "spam"], "positive": "spam"},
            {"probabilities": _TWO, "classes": ["fraud", "legit"], "positive": "fraud"},
            {
                "probabilities": np.array([[0.2, 0.3, 0.5], [0.7, 0.2, 0.1]]),
                "classes": ["Adelie", "Chinstrap", "Gentoo"],
                "positive": "Gentoo",
            },
        ],
        clue="classes.index(positive) is the number of the column that you want, and "
        "probabilities[:, number] takes that column.",
        mistakes={
            "You always take column 1. The columns follow the sorted classes, so the "
            "positive one can be anywhere.": lambda p, classes, positive: p[:, 1],
            "You always take column 0. Look up where the positive class is.": (
                lambda p, classes, positive: p[:, 0]
            ),
            "This is a row, which is one case. Put a colon first to take a column.": (
                lambda p, classes, positive: p[classes.index(positive)]
            ),
            "This is the probability of whichever class is likeliest, which is high "
            "for a confident negative too.": lambda p, classes, positive: p.max(axis=1),
        },
    ),
    Exercise(
        flag,
        cases=[
            {"scores": np.array([0.1, 0.4, 0.9]), "threshold": 0.3},
            {"scores": np.array([0.25, 0.5, 0.0, 0.75]), "threshold": 0.5},
            {"scores": np.array([-2.0, 1.5, -0.5, 0.0, -1.0]), "threshold": -1.0},
        ],
        clue="Compare the whole array with the threshold at once. A score that "
        "equals the threshold is flagged.",
        mistakes={
            "A score equal to the threshold should be flagged: use >=. Binarizer "
            "and predict use >.": lambda scores, cut: scores > cut,
            "You flag the low scores. A high score points to the positive class.": (
                lambda scores, cut: scores < cut
            ),
            "You always cut at 0.5. Use the threshold argument.": (
                lambda scores, cut: scores >= 0.5
            ),
        },
    ),
    Exercise(
        threshold_for_recall,
        cases=[
            {**SCORED[0], "target": 1.0},
            {**SCORED[1], "target": 0.5},
            {**SCORED[2], "target": 0.6},
            {**SCORED[2], "target": 0.75},
        ],
        clue="Recall changes only at a positive case's score, so try each of those as "
        "the threshold. Keep the ones whose recall is at least the target, and "
        "return the largest.",
        mistakes={
            "This is the lowest score of all. It meets the target by flagging "
            "everything; you want the highest threshold that meets it.": (
                lambda y, scores, target: scores.min()
            ),
            "This threshold always finds every positive. A higher one may meet the "
            "target with fewer false alarms.": (
                lambda y, scores, target: scores[y == 1].min()
            ),
            "You flag with >, which leaves out the case on the threshold. Use >=.": (
                lambda y, scores, target: max(
                    cut for cut in scores if np.mean(scores[y == 1] > cut) >= target
                )
            ),
            "A quantile falls between two scores, and can miss the target. Return a "
            "score that really occurs.": (
                lambda y, scores, target: np.quantile(scores[y == 1], 1 - target)
            ),
            "You flag the target share of all the cases. Recall is a share of the "
            "real positives.": (
                lambda y, scores, goal: threshold_for_recall(y * 0 + 1, scores, goal)
            ),
        },
    ),
]

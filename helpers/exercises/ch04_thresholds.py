"""Exercises for chapter 4."""

import numpy as np

from helpers.exercises.cases import (
    ABOVE_ONE,
    BELOW_ZERO,
    CLOSE,
    SCORED,
    Array,
)
from helpers.exercises.definition import Exercise


def scores_for(probabilities: Array, classes: list[str], positive: str) -> Array:
    return probabilities[:, classes.index(positive)]


def flag(scores: Array, threshold: float) -> Array:
    return (scores >= threshold).astype(int)


def threshold_for_recall(y_true: Array, scores: Array, target: float) -> float:
    positives = scores[y_true == 1]
    return max(cut for cut in positives if (positives >= cut).mean() >= target)


_TWO = np.array([[0.9, 0.1], [0.3, 0.7], [0.6, 0.4]])


def _meeting(y_true: Array, scores: Array, target: float, cuts: Array) -> list[float]:
    return [cut for cut in cuts if (scores[y_true == 1] >= cut).mean() >= target]


def _rounding_down(y_true: Array, scores: Array, target: float) -> float:
    positives = np.sort(scores[y_true == 1])[::-1]
    return positives[int(target * len(positives)) - 1]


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
            {
                "probabilities": np.array([[0.2, 0.3, 0.5], [0.7, 0.2, 0.1]]),
                "classes": ["low", "middle", "high"],
                "positive": "middle",
            },
            {
                "probabilities": np.array(
                    [[0.1, 0.2, 0.3, 0.4], [0.5, 0.25, 0.15, 0.1]]
                ),
                "classes": ["a", "b", "c", "d"],
                "positive": "c",
            },
        ],
        clue="classes.index(positive) is the number of the column that you want, and "
        "probabilities[:, number] takes that column.",
        mistakes={
            "You always take column 1. The positive class can be anywhere in "
            "classes.": lambda p, classes, positive: p[:, 1],
            "You always take column 0. Look up where the positive class is.": (
                lambda p, classes, positive: p[:, 0]
            ),
            "This is a row, which is one case. Put a colon first to take a column.": (
                lambda p, classes, positive: p[classes.index(positive)]
            ),
            "This is the probability of whichever class is likeliest, which is high "
            "for a confident negative too.": lambda p, classes, positive: p.max(axis=1),
            "You always take the last column. Look up where the positive class is.": (
                lambda p, classes, positive: p[:, -1]
            ),
            "You choose between the first two columns. There may be more classes.": (
                lambda p, classes, positive: p[:, int(positive != classes[0])]
            ),
            "Every result is empty, as happens with classes == positive: for a plain "
            "list that is a single False. Use classes.index(positive).": (
                lambda p, classes, positive: p[:, classes == positive]
            ),
        },
    ),
    Exercise(
        flag,
        cases=[
            {"scores": np.array([0.1, 0.4, 0.9]), "threshold": 0.3},
            {"scores": np.array([0.25, 0.5, 0.0, 0.75]), "threshold": 0.5},
            {"scores": np.array([-2.0, 1.5, -0.5, 0.0, -1.0]), "threshold": -1.0},
            {"scores": np.array([12.0, 3.0, 40.0, 10.0]), "threshold": 10.0},
            {"scores": np.array([0.2996, 0.3001]), "threshold": 0.3},
            {"scores": np.array([2.5, 1.0, 7.0]), "threshold": 2.0},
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
            "You overwrite the scores in two steps, so the second step compares your "
            "new 1s with the threshold. Compare once, and make a new array.": (
                lambda scores, cut: flag(np.where(scores >= cut, 1, scores), cut)
            ),
            "These are the flagged scores. Return a 1 or a 0 for every score.": (
                lambda scores, cut: scores[scores >= cut]
            ),
            "You flag the scores at or below the threshold. A high score points to "
            "the positive class.": lambda scores, cut: scores <= cut,
        },
    ),
    Exercise(
        threshold_for_recall,
        cases=[
            {**SCORED[0], "target": 1.0},
            {**SCORED[1], "target": 0.5},
            {**SCORED[2], "target": 0.6},
            {**SCORED[2], "target": 0.75},
            {**SCORED[3], "target": 0.5},
            {**CLOSE, "target": 0.6},
            {**CLOSE, "target": 0.9},
            {**BELOW_ZERO, "target": 0.5},
            {**BELOW_ZERO, "target": 1.0},
            {**ABOVE_ONE, "target": 0.3},
            {**ABOVE_ONE, "target": 0.25},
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
            "A recall equal to the target counts: use >=.": (
                lambda y, s, goal: threshold_for_recall(y, s, goal + 1e-9)
            ),
            "You try a grid of thresholds, which steps over the scores and misses "
            "those outside it. Try the scores themselves.": (
                lambda y, s, goal: max(_meeting(y, s, goal, np.arange(101) / 100))
            ),
            "You never return less than 0, but scores can be negative. If your "
            "search starts from 0, start it from -np.inf.": (
                lambda y, s, goal: max(0, threshold_for_recall(y, s, goal))
            ),
            "You round down the number of positives that are needed, which can miss "
            "the target. Round it up.": _rounding_down,
            "This is the first score in the list that meets the target. The scores "
            "are not in order, and you want the highest.": (
                lambda y, s, goal: _meeting(y, s, goal, s)[0]
            ),
            "This is the last score in the list that meets the target. The scores "
            "are not in order, and you want the highest.": (
                lambda y, s, goal: _meeting(y, s, goal, s)[-1]
            ),
            "This is the recall that is reached. Return the threshold that reaches "
            "it.": (
                lambda y, s, goal: np.mean(
                    s[y == 1] >= threshold_for_recall(y, s, goal)
                )
            ),
        },
    ),
]

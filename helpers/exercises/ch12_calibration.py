"""Exercises for chapter 12."""

import numpy as np

from helpers.exercises.cases import Array, digits
from helpers.exercises.checker import Exercise


def bin_point(y_true: Array, risk: Array, low: float, high: float) -> list[float]:
    inside = (risk >= low) & (risk < high)
    return [risk[inside].mean(), y_true[inside].mean()]


def brier(y_true: Array, risk: Array) -> float:
    return ((risk - y_true) ** 2).mean()


def at_prevalence(risk: Array, old: float, new: float) -> Array:
    odds = risk / (1 - risk) * (new / (1 - new)) / (old / (1 - old))
    return odds / (1 + odds)


_FORECASTS = [
    {"y_true": digits("0010"), "risk": np.array([0.1, 0.2, 0.3, 0.8])},
    {"y_true": digits("101101"), "risk": np.array([0.9, 0.7, 0.6, 0.2, 0.1, 0.7])},
    {
        "y_true": digits("0001001"),
        "risk": np.array([0.1, 0.4, 0.3, 0.9, 0.2, 0.6, 0.4]),
    },
]

EXERCISES = [
    Exercise(
        bin_point,
        cases=[
            {**forecast, "low": low, "high": low + 0.5}
            for forecast, low in zip(_FORECASTS, [0.0, 0.5, 0.0], strict=True)
        ],
        clue="A probability is a claim about how many cases are positive. Does a "
        "threshold come into that?",
        flawed=lambda y, risk, *edges: bin_point((risk >= 0.5) == y, risk, *edges),
        mistakes={
            "This is the share that the model flags. Use the true labels.": (
                lambda y, risk, *edges: bin_point(risk >= 0.5, risk, *edges)
            ),
            "This is the share positive among all the cases. Use only the bin's.": (
                lambda y, risk, *edges: [bin_point(y, risk, *edges)[0], y.mean()]
            ),
            "The two are swapped. The mean prediction comes first.": (
                lambda *case: bin_point(*case)[::-1]
            ),
        },
    ),
    Exercise(
        brier,
        cases=_FORECASTS,
        clue="Subtract each label from its probability, square, and take the mean.",
        mistakes={
            "Square the gaps. Without that, exaggerating would improve the score.": (
                lambda y, risk: np.abs(risk - y).mean()
            ),
            "This is the sum. Take the mean.": lambda y, risk: brier(y, risk) * len(y),
            "You applied a threshold first, which gives the error rate. Use the "
            "probabilities themselves.": lambda y, risk: brier(y, risk >= 0.5),
            "Square each gap before you average, or the gaps cancel.": (
                lambda y, risk: (risk - y).mean() ** 2
            ),
        },
    ),
    Exercise(
        at_prevalence,
        cases=[
            {"risk": np.array([0.5, 0.8]), "old": 0.5, "new": 0.2},
            {"risk": np.array([0.1, 0.3, 0.9]), "old": 0.3, "new": 0.05},
            {"risk": np.array([0.02, 0.4, 0.7]), "old": 0.1, "new": 0.4},
        ],
        clue="Turn the risks and both prevalences into odds, p / (1 - p). Multiply and "
        "divide, then turn the result back with odds / (1 + odds).",
        mistakes={
            "You scaled the probabilities, which can take them above 1. Scale the "
            "odds.": lambda risk, old, new: risk * new / old,
            "Turn the two prevalences into odds as well.": (
                lambda risk, old, new: 1 / (1 + (1 - risk) / risk * old / new)
            ),
            "The two prevalences are swapped.": (
                lambda risk, old, new: at_prevalence(risk, new, old)
            ),
            "These are odds. Turn them back into probabilities.": (
                lambda risk, old, new: 1 / (1 / at_prevalence(risk, old, new) - 1)
            ),
            "You assumed that the old prevalence is one half.": (
                lambda risk, old, new: at_prevalence(risk, 0.5, new)
            ),
        },
    ),
]

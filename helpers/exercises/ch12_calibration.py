"""Exercises for chapter 12."""

import numpy as np

from helpers.exercises.cases import Array, digits
from helpers.exercises.definition import Exercise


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


def _flawed(y_true: Array, risk: Array, low: float, high: float) -> tuple[float, float]:
    inside = (risk >= low) & (risk < high)
    y_pred = risk[inside] >= 0.5
    return risk[inside].mean(), (y_pred == y_true[inside]).mean()


EXERCISES = [
    Exercise(
        bin_point,
        cases=[
            {**_FORECASTS[number], "low": low, "high": high}
            for number, low, high in [
                (0, 0.0, 0.5),
                (1, 0.5, 1.0),
                (2, 0.0, 0.5),
                (1, 0.2, 0.7),
                (2, 0.3, 0.9),
            ]
        ],
        clue="A probability is a claim about how many cases are positive. Does a "
        "threshold come into that?",
        flawed=_flawed,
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
            "The flaw is still there: the second number says how often the model is "
            "right, not how often a case is positive.": _flawed,
            "Your second number is how often the model is wrong, which is the share "
            "positive only in bins below one half. Use the true labels alone.": (
                lambda y, risk, *edges: bin_point((risk >= 0.5) != y, risk, *edges)
            ),
            "Your second number is a count. Divide it by the number of cases in the "
            "bin.": (
                lambda y, risk, low, high: [
                    bin_point(y, risk, low, high)[0],
                    y[(risk >= low) & (risk < high)].sum(),
                ]
            ),
            "Your first number is the middle of the bin. Keep the mean prediction.": (
                lambda y, risk, low, high: [
                    (low + high) / 2,
                    bin_point(y, risk, low, high)[1],
                ]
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
            "This is the square root of the Brier score. Stop at the mean.": (
                lambda y, risk: brier(y, risk) ** 0.5
            ),
            "The gaps are not squared, so they cancel. Square each one.": (
                lambda y, risk: np.mean(risk - y)
            ),
            "Only the risk is squared. Put brackets round the gap.": (
                lambda y, risk: np.mean(y - risk**2)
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
            "You multiplied the probabilities by the change in odds. Turn them into "
            "odds first, and back afterwards.": (
                lambda risk, old, new: risk * (new / (1 - new)) / (old / (1 - old))
            ),
        },
    ),
]

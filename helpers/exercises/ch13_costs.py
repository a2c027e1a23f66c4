"""Exercises for chapter 13."""

import numpy as np

from helpers.exercises.cases import (
    BELOW_ZERO,
    CLOSE,
    SCORED,
    Array,
    digits,
)
from helpers.exercises.definition import Exercise


def cost_threshold(costs: Array) -> float:
    false_alarm, miss = costs[0, 1], costs[1, 0]
    return false_alarm / (false_alarm + miss)


def reported_cost(
    y_valid: Array, risk_valid: Array, y_test: Array, risk_test: Array
) -> float:
    def cost(y_true: Array, risk: Array, cut: float) -> float:
        return np.where(risk >= cut, 1 - y_true, 5 * y_true).mean()

    best = min([0.1, 0.3, 0.5], key=lambda cut: cost(y_valid, risk_valid, cut))
    return cost(y_test, risk_test, best)


def lift_at(y_true: Array, scores: Array, k: int) -> float:
    top = np.argsort(-scores)[:k]
    return y_true[top].mean() / y_true.mean()


def _flawed(
    y_valid: Array, risk_valid: Array, y_test: Array, risk_test: Array
) -> float:
    def cost(y_true: Array, risk: Array, cut: float) -> float:
        return np.where(risk >= cut, 1 - y_true, 5 * y_true).mean()

    cuts = [0.1, 0.3, 0.5]
    best = cuts[np.argmin([cost(y_test, risk_test, cut) for cut in cuts])]
    return cost(y_test, risk_test, best)


EXERCISES = [
    Exercise(
        cost_threshold,
        cases=[
            *[
                {"costs": np.array([[0, false_alarm], [miss, 0]])}
                for false_alarm, miss in [(1, 4), (3, 2), (20, 480)]
            ],
            {"costs": np.array([[0, 0.5], [1.5, 0]])},
        ],
        clue="The rows are the truth, so a false alarm's price is top right and a "
        "miss's is bottom left.",
        mistakes={
            "The two prices are swapped. Dear misses should lower the threshold.": (
                lambda costs: cost_threshold(costs.T)
            ),
            "This is the threshold as odds. Divide by the sum of both prices.": (
                lambda costs: costs[0, 1] / costs[1, 0]
            ),
            "You assumed that a false alarm costs 1.": (
                lambda costs: 1 / (1 + costs[1, 0])
            ),
            "This is how many false alarms one miss is worth. The threshold is the "
            "false alarm's price over the sum of both.": (
                lambda costs: costs[1, 0] / costs[0, 1]
            ),
            "The denominator needs brackets round the whole of it.": (
                lambda costs: costs[0, 1] / costs[0, 1] + costs[1, 0]
            ),
        },
    ),
    Exercise(
        reported_cost,
        cases=[
            {
                "y_valid": digits(y_valid),
                "risk_valid": digits(risk_valid) / 10,
                "y_test": digits(y_test),
                "risk_test": digits(risk_test) / 10,
            }
            # Each threshold wins on some validation set, and none is tied for best.
            for y_valid, risk_valid, y_test, risk_test in [
                ("001", "246", "011", "245"),
                ("011001", "246246", "00101", "24623"),
                ("011", "236", "111000001", "246246246"),
                ("101", "146", "00110", "01624"),
                ("00101", "34516", "10100", "24635"),
                ("1101", "1216", "0011", "2456"),
            ]
        ],
        clue="Two of the four arguments are never used. What are they for?",
        flawed=_flawed,
        mistakes={
            "You now choose and report on the validation set, which is the same flaw. "
            "Report on the test set.": (
                lambda y_v, risk_v, y_t, risk_t: reported_cost(y_v, risk_v, y_v, risk_v)
            ),
            "The two sets have swapped jobs. Choose on the validation set.": (
                lambda y_v, risk_v, y_t, risk_t: reported_cost(y_t, risk_t, y_v, risk_v)
            ),
            "You choose on both sets together, so the test set still has a say.": (
                lambda y_v, risk_v, y_t, risk_t: reported_cost(
                    np.r_[y_v, y_t], np.r_[risk_v, risk_t], y_t, risk_t
                )
            ),
            "The flaw is still there: the threshold is chosen on the cases that it "
            "is scored on.": _flawed,
            "This is the threshold from the formula. Keep the three thresholds, and "
            "mend how one of them is chosen.": (
                lambda y_v, risk_v, y, risk: np.where(
                    risk >= 1 / 6, 1 - y, 5 * y
                ).mean()
            ),
        },
    ),
    Exercise(
        lift_at,
        cases=[
            {**SCORED[0], "k": 1},
            {**SCORED[2], "k": 3},
            {**SCORED[2], "k": 6},
            {**CLOSE, "k": 4},
            {**BELOW_ZERO, "k": 2},
        ],
        clue="np.argsort(-scores)[:k] gives the top rows. Divide their share of "
        "positives by the share among all the rows.",
        mistakes={
            "This is the precision at k. Divide it by the prevalence.": (
                lambda y, scores, k: lift_at(y, scores, k) * y.mean()
            ),
            "This is the gain, the share of all positives that are found.": (
                lambda y, scores, k: lift_at(y, scores, k) * k / len(y)
            ),
            "You took the lowest scores. np.argsort puts the smallest first.": (
                lambda y, scores, k: lift_at(y, -scores, k)
            ),
            "You divided the share of all positives that are found by the "
            "prevalence. Divide the top k's own share of positives by it.": (
                lambda y, scores, k: lift_at(y, scores, k) * k / y.sum()
            ),
            "You took the first k rows as they come. Put them in order of score "
            "first.": lambda y, scores, k: y[:k].mean() / y.mean(),
            "You subtracted the prevalence. Lift is a ratio.": (
                lambda y, scores, k: (lift_at(y, scores, k) - 1) * y.mean()
            ),
            "You divided the count of positives in the top k by the prevalence. Use "
            "their share.": lambda y, scores, k: lift_at(y, scores, k) * k,
        },
    ),
]

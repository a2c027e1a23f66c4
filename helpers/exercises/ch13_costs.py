"""Exercises for chapter 13."""

import numpy as np

from helpers.exercises.cases import SCORED, Array, digits
from helpers.exercises.checker import Exercise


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


EXERCISES = [
    Exercise(
        cost_threshold,
        cases=[
            {"costs": np.array([[0, false_alarm], [miss, 0]])}
            for false_alarm, miss in [(1, 4), (3, 2), (20, 480)]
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
        },
    ),
    Exercise(
        reported_cost,
        cases=[
            {
                "y_valid": digits(valid),
                "risk_valid": np.resize([0.2, 0.4, 0.6], len(valid)),
                "y_test": digits(test),
                "risk_test": np.resize([0.2, 0.4, 0.6], len(test)),
            }
            for valid, test in [
                ("001", "011"),
                ("011001", "0010"),
                ("011", "111000001"),
            ]
        ],
        clue="Two of the four arguments are never used. What are they for?",
        flawed=lambda y_v, risk_v, y_t, risk_t: reported_cost(y_t, risk_t, y_t, risk_t),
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
        },
    ),
    Exercise(
        lift_at,
        cases=[{**SCORED[0], "k": 1}, {**SCORED[2], "k": 3}, {**SCORED[2], "k": 6}],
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
        },
    ),
]

"""Small inputs that several chapters' exercises share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def digits(text: str) -> Array:
    """Turn "102" into the array [1, 0, 2]."""
    return np.array([int(digit) for digit in text])


# TN, FP, FN and TP are all different in the last two, so that no mix-up goes unseen.
PREDICTIONS = [
    {"y_true": digits("1000"), "y_pred": digits("1100")},
    {"y_true": digits("1110000000"), "y_pred": digits("1001110000")},
    {"y_true": digits("0110101101011"), "y_pred": digits("0100101110010")},
]

# The second and the last have ties, within a class and between the classes.
SCORED = [
    {"y_true": digits("0101"), "scores": np.array([0.1, 0.4, 0.6, 0.9])},
    {"y_true": digits("10010"), "scores": np.array([0.5, 0.5, 0.2, 0.8, 0.3])},
    {
        "y_true": digits("100101001"),
        "scores": np.array([2.5, -1.0, 0.7, 1.2, -2.0, -0.5, 1.6, 0.0, 0.4]),
    },
    {
        "y_true": digits("1110101000"),
        "scores": np.array([9, 9, 7, 7, 5, 5, 3, 3, 4, 1]) / 10,
    },
]

# Scores that a grid of thresholds, or a search that starts from 0 or 1, would miss.
CLOSE = {
    "y_true": digits("0100110101"),
    "scores": np.array([312, 2147, 2149, 4403, 5831, 5836, 7034, 8265, 8268, 9618])
    / 1e4,
}
BELOW_ZERO = {
    "y_true": digits("110010"),
    "scores": np.array([-3.25, -0.4, -2.5, -0.75, -1.5, -2.75]),
}
ABOVE_ONE = {
    "y_true": digits("0010111"),
    "scores": np.array([2.5, 14.0, 35.5, 8.0, 120.0, 11.25, 64.0]),
}
NOTHING_FLAGGED = {"y_true": digits("01001"), "y_pred": digits("00000")}
ALL_FLAGGED = {"y_true": digits("01001"), "y_pred": digits("11111")}

# Off centre, and on unequal scales, so that centring and scaling both matter.
CLOUDS = [
    np.array([[1, 5], [3, 6], [4, 9], [8, 8]], dtype=float),
    np.array([[9, 1], [8, 4], [10, 0], [7, 9], [9, 5], [6, 8]], dtype=float),
    np.array(
        [[2, 0, 7], [1, 3, 1], [4, 1, 9], [0, 5, 2], [3, 3, 4], [5, 2, 8], [1, 6, 0]],
        dtype=float,
    ),
]


def unit(vector: Array) -> Array:
    return vector / np.linalg.norm(vector)

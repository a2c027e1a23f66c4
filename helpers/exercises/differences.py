"""Say how a result differs from the right one: in type, shape, order, scale or value.

Each sentence describes the results, and none guesses at the code behind them.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from helpers.exercises.values import Numbers, in_brief

Same = Callable[[Numbers, Numbers], bool]


def of_type(value: Any, expected: Numbers) -> str:
    """Describe a value that is not made of numbers alone."""
    wanted = f"Return {_shape_in_words(expected)}."
    if isinstance(value, str):
        return f"Yours is text, and numbers are wanted. {wanted}"
    if isinstance(value, set | frozenset):
        return f"Yours is a set, which has no order and no repeats. {wanted}"
    if isinstance(value, complex):
        return f"Yours is a complex number. {wanted}"
    if callable(value):
        return f"Yours is a function that has not been called: add brackets. {wanted}"
    if isinstance(value, list | tuple | dict) or hasattr(value, "__array__"):
        return f"Yours holds something besides numbers, or uneven parts. {wanted}"
    return f"Yours is of the type {type(value).__name__}. {wanted}"


def of_shape(got: Numbers, expected: Numbers, same: Same) -> str:
    shapes = f"{_shape_in_words(got)}, where {_shape_in_words(expected)} is wanted."
    if min(got.shape, default=0) > 1 and same(got.T, expected):
        return f"The rows and columns have changed places: yours is {shapes}"
    if got.size == expected.size and same(got.ravel(), expected.ravel()):
        remedy = [".item()", ".ravel()", f".reshape{expected.shape}"]
        return (
            f"The values are right, but yours is {shapes} On an array, "
            f"{remedy[min(expected.ndim, 2)]} gives that."
        )
    return f"Yours is {shapes}"


def in_every_case(
    got: Sequence[Numbers], expected: Sequence[Numbers], same: Same
) -> str:
    """Describe a pattern that holds in all the cases, or return ""."""
    patterns: dict[str, Callable[[Numbers], Numbers]] = {
        "The rows and columns have changed places.": np.transpose,
        "The values are right, but in reverse order.": np.flip,
        "Yours is 100 times too large, like a percentage.": lambda x: 100 * x,
        "Yours has the wrong sign.": np.negative,
        "Yours is 1 minus the right result.": lambda x: 1 - x,
        "Yours is too high by 1.": lambda x: x + 1,
        "Yours is too low by 1.": lambda x: x - 1,
        "Yours is twice the right result.": lambda x: 2 * x,
        "Yours is half the right result.": lambda x: x / 2,
        "Yours is 1 divided by the right result.": np.reciprocal,
        "Yours is the square of the right result.": np.square,
        "Yours is the square root of the right result.": np.sqrt,
        "Yours is rounded down to a whole number. Return it unrounded.": np.floor,
        "Yours is rounded up to a whole number. Return it unrounded.": np.ceil,
    }
    if len(got) > 1 and all(same(result, got[0]) for result in got):
        return "Yours is the same for every case, whatever the arguments."
    for sentence, change in patterns.items():
        with np.errstate(all="ignore"):
            if all(map(same, got, map(change, expected))):
                return sentence
    for decimals in range(6):
        if all(map(same, got, (right.round(decimals) for right in expected))):
            return "Yours is the right result, rounded. Return it unrounded."
    if all(
        ours.shape == right.shape and same(np.sort(ours, None), np.sort(right, None))
        for ours, right in zip(got, expected, strict=True)
    ):
        return "The values are right, but in another order."
    return ""


def of_value(got: Numbers, expected: Numbers, same: Same) -> str:
    """Point to the first number that differs, in results of the same shape."""
    place = next(p for p in np.ndindex(got.shape) if not same(got[p], expected[p]))
    ours, right = got[place], expected[place]
    where = f"At position {list(place)}, yours" if place else "Yours"
    sentence = f"{where} is {in_brief(ours)}, and should be {in_brief(right)}."
    if not np.isfinite(ours):
        return f"{sentence} Look for a division by zero, or the mean of an empty array."
    return sentence


def _shape_in_words(numbers: Numbers) -> str:
    if numbers.ndim == 0:
        return "a single number"
    if numbers.ndim == 1:
        return f"a flat sequence of {numbers.size:,} number{'s' * (numbers.size != 1)}"
    return f"a table of shape {numbers.shape}"

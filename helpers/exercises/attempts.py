"""Call a learner's function on a case, and say what went wrong if it gives nothing."""

import copy
import inspect
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.exercises.values import Numbers, as_numbers, unpacked

Function = Callable[..., Any]
Case = Mapping[str, Any]  # arguments by name, in the order that they are passed

# For errors whose own words send a beginner the wrong way, or nowhere.
ADVICE = {
    "truth value of an array with more": (
        "That advice seldom helps here. The words 'if', 'and' and 'or' need a single "
        "True or False, not a whole array. Use the comparison itself as a mask, and "
        "join masks with &, each in its own brackets."
    ),
    "'bitwise_xor' not supported": "In Python a power is written **, not ^.",
    "for ^:": "In Python a power is written **, not ^.",
    "'builtin_function_or_method'": "Is a method missing its brackets, as in .sum()?",
}


@dataclass(frozen=True)
class Attempt:
    """What a function gave for one case: a value, or an error."""

    value: Any = None
    numbers: Numbers | None = None  # the value, if it is made of numbers
    error: Exception | None = None

    @property
    def is_stub(self) -> bool:
        return self.value is ... or isinstance(self.error, NotImplementedError)

    def recorded(self) -> Any:
        """Return plain data: numbers in lists, the words of an error, or None."""
        if self.error is not None:
            return error_words(self.error)
        return None if self.numbers is None else self.numbers.tolist()


def attempt(function: Function, case: Case) -> Attempt:
    try:
        # A copy, so that an answer which alters its input spoils no later try.
        value = unpacked(function(*copy.deepcopy(list(case.values()))))
    except Exception as error:
        return Attempt(error=error)
    return Attempt(value, as_numbers(value))


def is_defined(numbers: Numbers | None) -> bool:
    return numbers is not None and bool(np.isfinite(numbers).all())


def error_words(error: BaseException) -> str:
    words = " ".join(str(error).split())
    return f"{type(error).__name__}: {words:.300}".removesuffix(": ")


def explain(error: BaseException) -> str:
    """Give an error's own words as a sentence, and any advice that goes with them."""
    words = error_words(error)
    advice = next((text for key, text in ADVICE.items() if key in words), "")
    return f"{words.rstrip('.')}. {advice}".strip()


def file_of(function: Function) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_filename if code else ""


def own_line(error: BaseException, file: str) -> str:
    """Quote the last line of the learner's code that ran, or return ""."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == file]
    return f"Line {own[-1].lineno}: {own[-1].line}".removesuffix(": ") if own else ""

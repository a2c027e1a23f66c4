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
_POWER = "In Python a power is written **, not ^."
_TIMES = "Is a * missing before a bracket?"
_LINE_UP = (
    "The lines of one block must start in the same column, four spaces further in "
    "than the line with the colon above them."
)
ADVICE = {
    "truth value of an array with more": (
        "That advice seldom helps here. To join two masks, write (a == 1) & (b == 1), "
        "with both pairs of brackets and no 'and'. In place of 'if' on a whole array, "
        "use the comparison itself as a mask."
    ),
    "'bitwise_xor' not supported": _POWER,
    "for ^:": _POWER,
    "'int' object is not callable": _TIMES,
    "'float' object is not callable": _TIMES,
    "'builtin_function_or_method'": "Is a method missing its brackets, as in .sum()?",
    "'ellipsis'": "Delete the three dots.",
    "name 'numpy' is not defined": "NumPy is called np here.",
    "unexpected indent": _LINE_UP,
    "unindent does not match": _LINE_UP,
    "expected an indented block": _LINE_UP,
    "inconsistent use of tabs": "Indent every line with spaces alone.",
    "character U+00A0": "Type that line again: it holds a special kind of space.",
    "'return' outside function": "It must be indented, under the def line.",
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
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    words = " ".join(text.split())
    return f"{type(error).__name__}: {words:.300}".removesuffix(": ")


def explain(error: BaseException) -> str:
    """Give an error's own words as a sentence, and any advice that goes with them."""
    words = error_words(error)
    advice = next((text for key, text in ADVICE.items() if key in words), "")
    return f"{words.rstrip('.')}. {advice}".strip()


def file_of(function: Function) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_filename if code else ""


def own_lines(error: BaseException, file: str) -> list[str]:
    """Quote, as comments, the learner's lines that led to an error: the last last."""
    frames = traceback.extract_tb(error.__traceback__)
    own = (frame for frame in frames if frame.filename == file)
    quoted = (
        f"# Line {frame.lineno}: {frame.line}".removesuffix(": ") for frame in own
    )
    return list(dict.fromkeys(quoted))  # once each, however deep a recursion went

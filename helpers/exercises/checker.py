"""Run a learner's function on some cases, and name the mistake if it is a known one."""

import copy
import inspect
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers.exercises.feedback import Feedback, Note

Function = Callable[..., Any]
Case = Mapping[str, Any]  # arguments by name, in the order that they are passed

TOLERANCE = 1e-6
ROUNDED = 5.1e-3  # as far as rounding to two decimals can move a number
_SIGNATURE = re.compile(r"def (\w+)\((.*?)\) -> .*?:\n", re.DOTALL)


@dataclass(frozen=True)
class Key:
    """Cases, smallest first, and the outputs that are right for them.

    `mistakes` pairs each diagnosis with the outputs that deserve it. With
    `either_sign`, an answer is a direction, and its negative counts as the same.
    """

    name: str
    cases: Sequence[Case]
    expected: Sequence[Any]
    mistakes: Iterable[tuple[str, Sequence[Any]]] = ()
    either_sign: bool = False
    flawed: Sequence[Any] = ()  # the outputs of the code that the learner starts from

    def judge(self, answer: Function) -> Feedback:
        if not callable(answer):
            return Feedback(
                "error",
                "Pass the function itself, with no brackets after its name: "
                f".check({self.name}).",
            )
        got, expected = outputs(answer, self.cases), self.expected
        if all(_is_stub(output) for output in got):
            stub = "the dots" if got[0] is ... else "raise NotImplementedError()"
            message = f"In the notebook, put your code in place of {stub}."
            return Feedback("not attempted", message)
        failed = [n for n in range(len(got)) if not self._same(got[n], expected[n])]
        if not failed:
            return Feedback("correct", f"All {len(got)} cases agree.")

        if self.flawed and all(map(self._same, got, self.flawed)):
            message = (
                "Or not mended yet: this gives the same result as the flawed code."
            )
            return Feedback("not attempted", message)

        output, wanted = got[failed[0]], expected[failed[0]]
        shown = {**self.cases[failed[0]], "expected": wanted, "yours": output}
        example = "\n".join(f"{name}: {_show(value)}" for name, value in shown.items())
        for diagnosis, mistaken in self.mistakes:
            if all(map(self._same, got, mistaken)):
                return Feedback("mistake", diagnosis, example)
        if isinstance(output, Exception):
            message = (
                f"Your function raised {type(output).__name__} on a case. To see "
                f"the line, call {self.name}({', '.join(self.cases[0])}) yourself "
                "with the values that the check shows."
            )
            return Feedback("error", message, example)
        if output is None:
            message = (
                "Your function returned None. End it with a return statement: "
                "printing a value does not hand it back."
            )
            return Feedback("error", message, example)
        if all(self._same(got[n], expected[n], ROUNDED) for n in failed):
            message = "Very close. If you round the result, return it unrounded."
            return Feedback("wrong", message, example)
        message = f"{len(failed)} of {len(got)} cases differ. The check shows one."
        return Feedback("wrong", message, example)

    def _same(self, got: Any, expected: Any, tolerance: float = TOLERANCE) -> bool:
        reversible = self.either_sign and isinstance(expected, np.ndarray)
        forms = [expected, -expected] if reversible else [expected]
        return any(matches(got, form, tolerance) for form in forms)


@dataclass(frozen=True)
class Exercise:
    """A reference solution, cases to try (smallest first), a hint and known mistakes.

    `mistakes` maps each diagnosis to a wrong solution that deserves it. `flawed` is
    the code that a find-the-flaw exercise starts from, in place of a stub.
    """

    reference: Function
    cases: Sequence[Case]
    clue: str
    mistakes: Mapping[str, Function]
    either_sign: bool = False
    flawed: Function | None = None

    @property
    def name(self) -> str:
        return self.reference.__name__

    def __repr__(self) -> str:
        return f"Exercise {self.name!r}: use .check(answer), .hint() or .solution()."

    def hint(self) -> Note:
        """Show a nudge in the right direction."""
        return Note(self.clue)

    def solution(self) -> Note:
        """Show the reference solution, without the type annotations of its source."""
        code = re.sub(_SIGNATURE, _plain_signature, inspect.getsource(self.reference))
        return Note(code.rstrip(), is_code=True)

    def check(self, answer: Function) -> Feedback:
        """Try `answer`, a function, on every case and say what was found."""
        feedback = Key(
            self.name,
            self.cases,
            self._outputs(self.reference),
            # Lazily, since some of them fit models.
            ((text, self._outputs(wrong)) for text, wrong in self.mistakes.items()),
            self.either_sign,
            self._outputs(self.flawed) if self.flawed else (),
        ).judge(answer)
        solution = ("Our solution" if feedback else "Solution", self.solution())
        hint = () if feedback else (("Hint", self.hint()),)
        return replace(feedback, folded=(*hint, solution))

    def _outputs(self, function: Function) -> list[Any]:
        with warnings.catch_warnings(action="ignore"):  # ours, not the learner's
            return outputs(function, self.cases)


def outputs(function: Function, cases: Sequence[Case]) -> list[Any]:
    """Return what the function gives, or raises, for each case."""
    found = []
    for case in cases:
        try:
            # A copy, so that an answer which alters its input spoils no later try.
            found.append(function(*copy.deepcopy(list(case.values()))))
        except Exception as error:
            found.append(error)
    return found


def matches(got: Any, expected: Any, tolerance: float) -> bool:
    """Compare numbers, whatever list, tuple, array or Series they come in."""
    if isinstance(expected, Exception):
        return repr(got) == repr(expected)
    try:
        ours, theirs = np.asarray(expected, dtype=float), np.asarray(got)
    except ValueError:  # ragged
        return False
    # Text and None would convert to numbers and NaN, and pass unearned.
    if theirs.dtype.kind not in "biufc" or theirs.shape != ours.shape:
        return False
    return bool(np.allclose(theirs, ours, TOLERANCE, tolerance, equal_nan=True))


def _plain_signature(match: re.Match[str]) -> str:
    arguments = re.findall(r"(\w+):", match[2])
    return f"def {match[1]}({', '.join(arguments)}):\n"


def _is_stub(output: Any) -> bool:
    return output is ... or isinstance(output, NotImplementedError)


def _show(value: Any) -> str:
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, np.ndarray) and value.ndim > 1 and value.size > 50:
        return f"an array of shape {value.shape}"
    if isinstance(value, np.ndarray | np.generic):
        return _show(value.tolist())
    if isinstance(value, list | tuple):
        items = [_show(item) for item in value[:24]] + ["..."] * (len(value) > 24)
        return f"[{', '.join(items)}]"
    return repr(round(value, 6) if isinstance(value, float) else value)

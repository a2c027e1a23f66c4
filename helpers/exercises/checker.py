"""Judge a learner's function against recorded outputs, and name its mistake if we can.

This runs in the notebook, in the grader and in the web page, so it and the modules
that it imports use only NumPy.
"""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers.exercises import differences, source
from helpers.exercises.attempts import (
    Attempt,
    Case,
    Function,
    attempt,
    explain,
    file_of,
    own_lines,
)
from helpers.exercises.diagnosis import Mistakes, diagnose
from helpers.exercises.feedback import Feedback
from helpers.exercises.values import Numbers, as_code, in_brief

TOLERANCE = 1e-6  # enough for float32, and for any order of the arithmetic


@dataclass(frozen=True)
class Key:
    """Cases, and the outputs that are right for them.

    `mistakes` pairs each diagnosis with the outputs that deserve it, in the form of
    `Attempt.recorded`. With `either_sign`, an answer is a direction, and its negative
    counts as the same. `flawed` is the source that a find-the-flaw exercise starts
    from.
    """

    name: str
    cases: Sequence[Case]
    expected: Sequence[Any]
    mistakes: Mistakes = ()
    either_sign: bool = False
    tolerance: float = TOLERANCE
    flawed: str = ""

    def judge(self, answer: Function) -> Feedback:
        if not callable(answer):
            return Feedback(
                "error",
                "Pass the function itself, with no brackets after its name: "
                f".check({self.name}).",
            )
        if self.flawed and source.has_body_of(self.flawed, answer):
            return Feedback("not attempted", "Find the flaw in this code, and mend it.")
        attempts = [attempt(answer, case) for case in self.cases]
        if all(each.is_stub for each in attempts):
            stub = "raise NotImplementedError()" if attempts[0].error else "the dots"
            if len(source.statements_of(answer)) > 1:
                message = (
                    f"Your function still ends at {stub}. Return your result there."
                )
                return Feedback("error", message)
            return Feedback("not attempted", f"Put your code in place of {stub}.")
        passed = map(self._equal, (each.numbers for each in attempts), self.expected)
        failed = [n for n, passes in enumerate(passed) if not passes]
        if not failed:
            return Feedback("correct", f"All {len(attempts)} cases agree.")

        failed.sort(key=lambda n: sum(map(np.size, self.cases[n].values())))
        diagnosed = diagnose(
            attempts, failed, self.expected, self.mistakes, self._equal
        )
        if diagnosed:
            diagnosis, shown = diagnosed
            feedback = Feedback("mistake", diagnosis)
        else:
            shown = failed[0]
            feedback = self._describe(attempts, failed, answer)
        example = self._example(shown, attempts[shown], answer)
        return replace(feedback, example=example, error=attempts[shown].error)

    def _same(self, got: Numbers, wanted: Numbers) -> bool:
        return got.shape == wanted.shape and np.allclose(
            got, wanted, self.tolerance, self.tolerance, equal_nan=True
        )

    def _facing(self, wanted: Any, got: Numbers | None) -> Numbers:
        """Return `wanted` as numbers; a direction is turned the same way as `got`."""
        numbers = np.asarray(wanted, dtype=float)
        if self.either_sign and got is not None and got.size == numbers.size:
            return -numbers if np.vdot(got, numbers) < 0 else numbers
        return numbers

    def _equal(self, got: Numbers | None, wanted: Any) -> bool:
        if got is None or wanted is None:
            return False
        return self._same(got, self._facing(wanted, got))

    def _describe(
        self, attempts: list[Attempt], failed: list[int], answer: Function
    ) -> Feedback:
        """Say what is wrong in the smallest failing case, when the cause is unknown."""
        first = attempts[failed[0]]
        if first.error is not None:
            message = f"Your function raised {explain(first.error)}"
            if isinstance(first.error, TypeError) and not self._can_call(answer):
                message += f" It must take {', '.join(self.cases[0])}, in that order."
            return Feedback("error", message)
        if all(each.value is None and not each.error for each in attempts):
            return Feedback(
                "error",
                "Your function returned None for every case. Does it reach a return "
                "statement, with a value after it? Printing a value does not hand it "
                "back.",
            )
        if first.value is None:
            return Feedback(
                "error",
                "Your function returned None for some cases, but not for all. Follow "
                "one through your code: it may reach no return statement, or return a "
                "variable that is still None.",
            )
        verb = "differs" if len(failed) == 1 else "differ"
        count = f"{len(failed)} of {len(attempts)} cases {verb}."
        message = f"{count} {self._difference(attempts, failed[0])}"
        if source.returns_on_first_turn(answer):
            message += " Your return is inside a loop, so that loop runs only once."
        return Feedback("wrong", message)

    def _difference(self, attempts: list[Attempt], case: int) -> str:
        results = [each.numbers for each in attempts]
        expected = list(map(self._facing, self.expected, results))
        got, wanted = results[case], expected[case]
        if got is None:
            return differences.of_type(attempts[case].value, wanted)
        if got.shape != wanted.shape:
            return differences.of_shape(got, wanted, self._same)
        numeric = [result for result in results if result is not None]
        if len(numeric) == len(results) and (
            pattern := differences.in_every_case(numeric, expected, self._same)
        ):
            return pattern
        return differences.of_value(got, wanted, self._same)

    def _can_call(self, answer: Function) -> bool:
        try:
            inspect.signature(answer).bind(*self.cases[0])
        except (TypeError, ValueError):
            return False
        return True

    def _example(self, case: int, tried: Attempt, answer: Function) -> str:
        """Write a call that can be pasted and run, and that rebinds no variable."""
        arguments = "".join(
            f"{as_code(value)},  # {name}\n" for name, value in self.cases[case].items()
        )
        lines = [f"{self.name}(\n{textwrap.indent(arguments, '    ')})"]
        lines.append(f"# expected: {in_brief(self.expected[case])}")
        if tried.error is None:
            lines.append(f"# yours:    {in_brief(tried.value)}")
        else:
            lines.append(f"# yours:    {type(tried.error).__name__}")
            lines[:0] = own_lines(tried.error, file_of(answer))
        return "\n".join(lines)

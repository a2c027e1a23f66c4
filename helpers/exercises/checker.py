"""Judge a learner's function against recorded outputs, and name its mistake if we can.

This runs in the notebook, in the grader and in the web page, so it and the modules
that it imports use only NumPy.
"""

import inspect
import textwrap
from collections.abc import Iterable, Sequence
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
    is_defined,
    own_lines,
)
from helpers.exercises.feedback import Feedback
from helpers.exercises.values import Numbers, as_code, as_numbers, in_brief

Results = list[Numbers | None]  # for each case; None where it gave no numbers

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
    mistakes: Iterable[tuple[str, Sequence[Any]]] = ()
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
        if diagnosed := self._diagnose(attempts, failed):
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

    def _diagnose(
        self, attempts: list[Attempt], failed: list[int]
    ) -> tuple[str, int] | None:
        """Return the known mistake that fits best, and the first case that shows it."""
        results, fits = [each.numbers for each in attempts], []
        recorded = [each.recorded() for each in attempts]
        for diagnosis, outputs in self.mistakes:
            mistaken = list(map(as_numbers, outputs))
            if recorded == list(outputs) or all(map(self._equal, results, mistaken)):
                # An error or NaN shows a mistake less well than a wrong number does.
                return diagnosis, min(failed, key=lambda n: not is_defined(results[n]))
            if fit := self._near_fit(results, mistaken, failed):
                fits.append((*fit, diagnosis))
        if not fits:
            return None
        _, shown, diagnosis = min(fits, key=lambda fit: fit[0])
        return diagnosis, shown

    def _near_fit(
        self, results: Results, mistaken: Results, failed: list[int]
    ) -> tuple[int, int] | None:
        """Return how many cases do not fit a mistake, and the first that shows it.

        Two people who make one mistake may handle an awkward case differently. So a
        few cases may disagree, if in each of them one side has no defined result.
        """
        fitting = list(map(self._resembles, results, mistaken))
        odd = [n for n, fits in enumerate(fitting) if not fits]
        if any(is_defined(results[n]) and is_defined(mistaken[n]) for n in odd):
            return None
        # It is no disagreement if neither side has any result.
        odd = [n for n in odd if results[n] is not None or mistaken[n] is not None]
        right = list(map(as_numbers, self.expected))
        showing = [
            n
            for n in failed
            if fitting[n] and not self._resembles(results[n], right[n])
        ]
        if showing and len(odd) <= len(results) / 3:
            return len(odd), showing[0]
        return None

    def _resembles(self, got: Numbers | None, wanted: Numbers | None) -> bool:
        """Are they equal, but for spare brackets or rounding?"""
        if got is None or wanted is None:
            return False
        if got.size == wanted.size == 0:
            return True
        forms = [wanted, *(wanted.round(decimals) for decimals in range(2, 6))]
        return any(self._equal(got.squeeze(), form.squeeze()) for form in forms)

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

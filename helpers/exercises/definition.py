"""What an author writes for an exercise, and what a learner can ask of it."""

import inspect
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from helpers.exercises.attempts import Case, Function, attempt
from helpers.exercises.checker import TOLERANCE, Key
from helpers.exercises.feedback import Feedback, Note

_SIGNATURE = re.compile(r"def (\w+)\((.*?)\) -> .*?:\n", re.DOTALL)


@dataclass(frozen=True)
class Exercise:
    """A reference solution, cases to try, a hint and known mistakes.

    `mistakes` maps each diagnosis to a wrong solution that deserves it. `flawed` is
    the code that a find-the-flaw exercise starts from, in place of a stub. Widen
    `tolerance` where the wording allows methods that differ a little.
    """

    reference: Function
    cases: Sequence[Case]
    clue: str
    mistakes: Mapping[str, Function]
    either_sign: bool = False
    tolerance: float = TOLERANCE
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
        feedback = self.key.judge(answer)
        solution = ("Our solution" if feedback else "Solution", self.solution())
        hint = () if feedback else (("Hint", self.hint()),)
        return feedback.for_a_notebook(*hint, solution)

    @property
    def key(self) -> Key:
        """A key for one use, which records the mistakes' outputs only if need be."""
        return Key(
            self.name,
            self.cases,
            self._outputs(self.reference),
            # Lazily, since some of them fit models.
            ((text, self._outputs(wrong)) for text, wrong in self.mistakes.items()),
            self.either_sign,
            self.tolerance,
            inspect.getsource(self.flawed) if self.flawed else "",
        )

    def _outputs(self, function: Function) -> list[Any]:
        with warnings.catch_warnings(action="ignore"):  # ours, not the learner's
            return [attempt(function, case).recorded() for case in self.cases]


def _plain_signature(match: re.Match[str]) -> str:
    arguments = re.findall(r"(\w+):", match[2])
    return f"def {match[1]}({', '.join(arguments)}):\n"

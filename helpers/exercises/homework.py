"""Homework questions, which know their cases' outputs but hold no solution."""

import io
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.exercises.attempts import Case, Function
from helpers.exercises.checker import Key
from helpers.exercises.feedback import Feedback, Note


class NotPassedError(AssertionError):
    """Its first line is for the student. The rest may show a hidden case."""


class Question:
    """Public cases with their right outputs, and the outputs of known mistakes.

    Lists in a case reach the answer as NumPy arrays.
    """

    def __init__(
        self,
        name: str,
        *,
        cases: Sequence[Case],
        expected: Sequence[Any],
        clue: str,
        mistakes: Mapping[str, Sequence[Any]],
    ) -> None:
        self.key = replace(_key(name, cases, expected), mistakes=mistakes.items())
        self.clue = clue

    def check(self, answer: Function) -> Feedback:
        """Try `answer` on the public cases, as a chapter's exercise does."""
        if "NBGRADER_EXECUTION" in os.environ:  # which counts only an error as a fail
            return _insist(self.key, answer)
        feedback = self.key.judge(answer)
        hint = () if feedback else (("Hint", Note(self.clue)),)
        return feedback.for_a_notebook(*hint)

    def require(
        self, answer: Function, *, cases: Sequence[Case], expected: Sequence[Any]
    ) -> None:
        """Raise unless `answer` passes the public cases, and these hidden ones."""
        _insist(self.key, answer)
        _insist(
            _key(self.key.name, cases, expected),
            answer,
            "It passes the public cases, but not the hidden ones. It must work for "
            "any input that the question allows.",
        )


@contextmanager
def once_written() -> Iterator[None]:
    """Let Run All get past a cell that calls a function which is still a stub."""
    try:
        yield
    except NotImplementedError:
        print("Write the functions that this cell calls, then run it again.")


def _key(name: str, cases: Sequence[Case], expected: Sequence[Any]) -> Key:
    if not cases or len(cases) != len(expected):
        raise ValueError(f"{name} needs some cases, and one expected output for each.")
    arrays = [
        {k: np.array(v) if isinstance(v, list) else v for k, v in case.items()}
        for case in cases
    ]
    return Key(name, arrays, expected)


def _insist(key: Key, answer: Function, message: str = "") -> Feedback:
    # nbgrader gives 0 for anything on stderr, even a harmless warning.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        feedback = key.judge(answer)
    if not feedback:
        raise NotPassedError(f"{message or feedback.message}\n{feedback.example}")
    return feedback

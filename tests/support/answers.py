"""Answers to the exercises, as text, and what the notebook says of one."""

import ast
import inspect
import linecache
import tomllib
import warnings
from typing import NamedTuple

import numpy as np

from helpers import exercise
from helpers.exercises import cases
from tests.support.book import ROOT


class Answer(NamedTuple):
    batch: str  # "first" or "second"
    name: str
    kind: str  # "right" or "slip"
    about: str
    code: str


MODEL_WRITTEN = [
    Answer(path.parent.name, name, kind, **answer)
    for path in sorted(ROOT.glob("tests/helpers/exercises/answers/*/*.toml"))
    for name, kinds in tomllib.loads(path.read_text(encoding="utf-8")).items()
    for kind, answers in kinds.items()
    for answer in answers
]


def run_answer(code):
    """Run code as a cell, in a notebook that has imported NumPy. Return its names."""
    file, names = "<cell>", {"np": np}
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), names)
    return names


def judge(name, code):
    with warnings.catch_warnings(action="ignore"):  # slips divide by zero
        return exercise(name).check(run_answer(code)[name])


def known_mistakes(task):
    """Yield each of an exercise's wrong solutions as an answer that stands alone."""
    module = ast.parse(inspect.getsource(inspect.getmodule(task.reference)))
    (call,) = (
        node
        for node in ast.walk(module)
        if isinstance(node, ast.Call)
        and ast.unparse(node).startswith(f"Exercise({task.name},")
    )
    shared = [*ast.parse(inspect.getsource(cases)).body, *module.body]
    functions = [node for node in shared if isinstance(node, ast.FunctionDef)]
    (mistakes,) = (word.value for word in call.keywords if word.arg == "mistakes")
    for mistake in mistakes.values:
        # In a scope of its own, since a mistake may call the reference by its name.
        scope = ast.parse("def make(): pass")
        scope.body[0].body = [*functions, ast.Return(mistake)]
        yield (
            f"from __future__ import annotations\n{ast.unparse(scope)}\n"
            f"wrong = make()\ndef {task.name}(*case):\n    return wrong(*case)"
        )

"""Run a reader's code and check it, as the notebook would. Pyodide runs this file.

It may import only NumPy and the checker. The build calls `pack`, and the page `check`.
"""

import ast
import io
import json
import linecache
import re
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

from helpers.exercises.attempts import explain, own_lines
from helpers.exercises.checker import Key
from helpers.exercises.feedback import Feedback
from helpers.exercises.values import as_code

# The line that ends an exercise's cell in the notebook.
CHECK = re.compile(r"""^exercise\(["'](\w+)["']\)\.check\(\w+\)[ \t]*$""", re.MULTILINE)
_IMPORT = re.compile(r"^from helpers import exercise[ \t]*$", re.MULTILINE)
LIBRARIES = {
    "sklearn": "scikit-learn",
    "scipy": "SciPy",
    "pandas": "pandas",
    "matplotlib": "matplotlib",
}
FILE = "<your answer>"
SECONDS = 5
MOST_PRINTED = 5000  # characters
INSTEAD = "Use plain Python and NumPy here, or do this exercise in the notebook."


def pack(key: Key, imports: Sequence[str], notebook_names: Sequence[str]) -> str:
    """Record all that `check` needs to know about an exercise.

    `imports` are the chapter's import statements that work in the page, and
    `notebook_names` whatever else it has imported or defined by then.
    """
    cases = [{name: as_code(v) for name, v in case.items()} for case in key.cases]
    plain = vars(key) | {"cases": cases, "mistakes": list(key.mistakes)}
    return json.dumps({"key": plain, "imports": imports, "absent": notebook_names})


def check(packed: str, code: str, *above: str) -> str:
    """Return the feedback, and what the code printed, as JSON.

    `above` is the code in the page's earlier boxes, whose functions it may call.
    """
    task = json.loads(packed)
    cases = [
        {name: eval(value, {"np": np}) for name, value in case.items()}
        for case in task["key"]["cases"]
    ]
    key = Key(**task["key"] | {"cases": cases})
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np}
    for earlier in (*task["imports"], *above):
        _define(earlier, namespace)

    namespace.pop(key.name, None)  # only this box's own will do
    printed = _Printed()
    with redirect_stdout(printed), redirect_stderr(printed):
        feedback = _run_and_judge(key, _IMPORT.sub("", CHECK.sub("", code)), namespace)
    if missing := _missing(feedback.error, task["absent"]):
        feedback = Feedback("not checked", f"{missing} {INSTEAD}")
    parts = ("status", "heading", "message", "example")
    shown = {part: getattr(feedback, part) for part in parts}
    return json.dumps(shown | {"printed": printed.text(), "elsewhere": bool(missing)})


def _define(code: str, namespace: dict[str, Any]) -> None:
    """Run only the imports and definitions, so that no other box can spoil this one."""
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        for statement in ast.parse(code).body:
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef):
                with suppress(Exception):
                    module = ast.Module([statement], [])
                    exec(compile(module, "<an earlier answer>", "exec"), namespace)


def _run_and_judge(key: Key, code: str, namespace: dict[str, Any]) -> Feedback:
    # So that errors can quote a line, and the checker can see untouched code.
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    try:
        with _deadline():
            _run_cell(code, namespace)
            if not callable(answer := namespace.get(key.name)):
                wanted = f"def {key.name}({', '.join(key.cases[0])}):"
                message = f"There is no function called {key.name}. Begin with this."
                return Feedback("error", message, wanted)
            return key.judge(answer)
    except SyntaxError as error:
        message = f"Python cannot read your code. {explain(error)}"
        line = linecache.getline(FILE, error.lineno or 1).strip()
        return Feedback("error", message, f"# Line {error.lineno or 1}: {line}")
    except _TooSlow as error:
        message = (
            f"Your code was stopped after {SECONDS} seconds. Is there a loop that "
            "never ends? This is where it had got to."
        )
        return Feedback("not checked", message, "\n".join(own_lines(error, FILE)))
    except BaseException as error:  # exit() too
        message = f"Your code stopped before the check was over, with {explain(error)}"
        if len(lines := own_lines(error, FILE)) > 1 and isinstance(error, Exception):
            message += (
                " It began at a call of your own. Does that pass the same kinds of "
                "value as the exercise describes, such as NumPy arrays and not lists?"
            )
        return Feedback("error", message, "\n".join(lines), error=error)


def _run_cell(code: str, namespace: dict[str, Any]) -> None:
    """Run code, and show the value of a last expression, such as a pasted case."""
    module = ast.parse(code, FILE)
    if module.body and isinstance(last := module.body[-1], ast.Expr):
        exec(compile(ast.Module(module.body[:-1], []), FILE, "exec"), namespace)
        value = eval(compile(ast.Expression(last.value), FILE, "eval"), namespace)
        if value is not None:
            print(repr(value))
    else:
        exec(compile(module, FILE, "exec"), namespace)


def _missing(error: BaseException | None, notebook_names: Sequence[str]) -> str:
    """Explain an error that the notebook would not have raised, or return ""."""
    if isinstance(error, ImportError):
        package = (error.name or "").partition(".")[0]
        if package in (*LIBRARIES, "helpers"):
            return f"This page cannot load {LIBRARIES.get(package, package)}."
    if isinstance(error, NameError) and error.name in notebook_names:
        return f"{error.name} comes from the chapter's cells, which do not run here."
    return ""


class _TooSlow(BaseException):
    """Not an Exception, so that neither the checker nor the answer catches it."""


@contextmanager
def _deadline() -> Iterator[None]:
    """Stop the reader's code between two lines. The page ends what this cannot."""
    end = time.monotonic() + SECONDS

    def watch(frame: Any, *_: object) -> Any:
        if frame.f_code.co_filename != FILE:
            return None
        if time.monotonic() > end:
            raise _TooSlow
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(None)


class _Printed(io.StringIO):
    """Keeps only the start, since a loop can print without end."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED + 1 - self.tell()])
        return len(text)

    def text(self) -> str:
        kept = self.getvalue()
        too_long = len(kept) > MOST_PRINTED
        return f"{kept[:MOST_PRINTED]}\n[The rest is not shown.]" if too_long else kept

"""Rebuild a submission, whatever has happened to it, into steps that can be graded.

Nothing here relies on the submission's metadata or on its copy of the tests. Its code
is run one statement at a time, so that a stray error takes nothing else with it.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

from classifier_course.homework.assignment import Assignment, Question, role
from classifier_course.homework.submissions import Cell, UngradableError

_IMPORT = ("import ", "from ")
_DEFINITION = ("def ", "class ", "@", *_IMPORT)
_NEW_BLOCK = re.compile(r"^(?=[^\s)\]}#])(?!else|elif|except|finally)", re.MULTILINE)
_TIMER = re.compile(r"\A\s*%%(time|timeit|capture)\b.*")


@dataclass(frozen=True)
class Test:
    question: Question
    last_resort: bool = False


@dataclass(frozen=True)
class Plan:
    setup: list[str]  # the source's own, in case the student deleted it
    steps: list[str | Test]  # statements, and tests


def plan(assignment: Assignment, cells: Sequence[Cell]) -> Plan:
    """Test each answer where it is defined, where it is checked, and at the end.

    So it may be in any cell and use a helper from further down, and a later cell that
    spoils it does no harm. As a last resort, the definitions are tried on their own.
    """
    given = assignment.released.cells
    code = [cell for cell in given if cell.cell_type == "code"]
    first = next(n for n, cell in enumerate(code) if role(cell).get("solution"))
    setup = [cell.source for cell in code[:first]]
    names = {
        question: _names(assignment, question) for question in assignment.automatic
    }
    _require_this_assignment(assignment, cells, "|".join(names.values()))

    # An untouched stub would replace an answer above it, and our tests replace theirs.
    unwanted = {
        statement
        for cell in code
        for statement in statements(cell.source)
        if (role(cell).get("grade") and not statement.startswith(_IMPORT))
        or (role(cell).get("solution") and "raise NotImplementedError" in statement)
    }
    steps: list[str | Test] = []
    tested: set[Question] = set()  # since the last statement that could matter
    for statement in (s for source in _code(cells) for s in statements(source)):
        if statement not in unwanted:
            steps.append(statement)
            if "import Question" not in statement:
                tested.clear()
        for question, name in names.items():
            wanted = rf"^(def |class )?({name})( =|[(:])|\.check\(({name})\)"
            stub = statement in unwanted and statement.startswith("def ")
            if (
                question not in tested
                and not stub
                and re.search(wanted, statement, re.M)
            ):
                steps.append(Test(question))
                tested.add(question)
    bare = [s for s in steps if isinstance(s, str) and s.startswith(_DEFINITION)]
    steps += [Test(question) for question in names if question not in tested]
    steps += ["get_ipython().reset(new_session=False)", *setup, *bare]
    return Plan(setup, steps + [Test(question, last_resort=True) for question in names])


def statements(source: str) -> list[str]:
    """Split a cell into top-level statements, as plain Python in one standard form."""
    source = _TIMER.sub("", source)
    # If the whole will not parse, a stray line need not sink its neighbours.
    return _parse(source) or [
        statement for block in _NEW_BLOCK.split(source) for statement in _parse(block)
    ]


def _parse(source: str) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about the student's escapes
            tree = ast.parse(TransformerManager().transform_cell(source))
        return [ast.unparse(node) for node in tree.body]
    except (SyntaxError, ValueError, RuntimeError):
        return []


def _code(cells: Sequence[Cell]) -> Iterator[str]:
    previous = ""
    for cell in cells:
        # One key press turns a cell into Markdown, and another splits it in two.
        if cell.is_code or re.search(r"^def \w+\(", cell.source, re.MULTILINE):
            yield cell.source
            if re.match(r"\n*[ \t]+\S", cell.source):
                yield (previous := f"{previous}\n{cell.source}")
            else:
                previous = cell.source


def _names(assignment: Assignment, question: Question) -> str:
    """Return a pattern for the names that the answer cell above this test defines."""
    above = reversed(assignment.source.cells[: question.place])
    answer = next((cell.source for cell in above if role(cell).get("solution")), "")
    found = re.findall(r"^(?:def |class )?(\w+) *[(=:]", answer, re.MULTILINE)
    return "|".join(found) or "(?!)"


def _require_this_assignment(
    assignment: Assignment, cells: Sequence[Cell], names: str
) -> None:
    title = re.escape(assignment.source.cells[0].source.strip().partition("\n")[0])
    sign = re.compile(rf"^{title}|^ *def +({names})\b", re.MULTILINE)
    if not any(sign.search(cell.source) for cell in cells):
        reason = (
            f"It has neither the title of {assignment.name} nor any of its answers."
        )
        raise UngradableError("wrong notebook", reason)

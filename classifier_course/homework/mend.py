"""Rebuild a submission, whatever has happened to it, into steps that can be graded.

Nothing here relies on the submission's metadata or on its copy of the tests. Its code
is run one statement at a time, so that a stray error takes nothing else with it.
"""

import ast
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

from classifier_course.homework.assignment import Assignment, Question, role
from classifier_course.homework.submissions import Cell, UngradableError

# A definition or an import, with its indented lines and closing brackets.
_BLOCK = re.compile(r"^(?:def|class|import|from) .*(?:\n(?:[ \t)#].*|$))*", re.M)


@dataclass(frozen=True)
class Plan:
    setup: list[str]  # the source's own, in case the student deleted it
    steps: list[str | Question]  # statements to run, and questions to test


def plan(assignment: Assignment, cells: Sequence[Cell]) -> Plan:
    """Test each question wherever its answer is defined, and again at the end.

    So the answer may be in any cell, and may use a helper from further down, and a
    later cell that spoils it does no harm.
    """
    given = assignment.released.cells
    code = [cell for cell in given if cell.cell_type == "code"]
    first = next(n for n, cell in enumerate(code) if role(cell).get("solution"))
    tests = [given[question.place] for question in assignment.automatic]
    # An untouched stub would replace an answer above it, and our tests replace theirs.
    unwanted = {
        statement
        for cell in code
        for statement in statements(cell.source)
        if (cell in tests and not statement.startswith(("from ", "import ")))
        or (role(cell).get("solution") and "raise NotImplementedError" in statement)
    }
    defines = {q: _definition(assignment, q) for q in assignment.automatic}

    steps: list[str | Question] = []
    recognised = False
    for cell in cells:
        answered = [q for q in defines if defines[q].search(cell.source)]
        recognised |= bool(answered) or (
            cell.source.startswith("# ")
            and _first_line(cell.source) == _first_line(given[0].source)
        )
        # One key press turns an answer into a Markdown cell.
        if cell.is_code or answered:
            kept = [s for s in statements(cell.source) if s not in unwanted]
            steps += [*kept, *answered] if kept else []
    if not recognised:
        reason = f"This notebook has none of the questions of {assignment.name}."
        raise UngradableError("wrong notebook", reason)
    return Plan([cell.source for cell in code[:first]], steps + assignment.automatic)


def statements(source: str) -> list[str]:
    """Split a cell into top-level statements, as plain Python in one standard form."""
    try:
        return _parse(source)
    except (SyntaxError, ValueError, RecursionError):
        blocks = _BLOCK.findall(source)  # a stray line need not sink its neighbours
        if blocks == [source] or len(blocks) > 200:
            return []
        return [statement for block in blocks for statement in statements(block)]


def written_answers(assignment: Assignment, cells: Sequence[Cell]) -> dict[str, str]:
    """Collect the student's own lines between each prompt and the next given cell."""
    given = assignment.released.cells
    by_id = {role(cell).get("grade_id"): n for n, cell in enumerate(given)}
    by_line = {_first_line(cell.source): n for n, cell in enumerate(given)}
    ours = {line.strip() for cell in given for line in cell.source.splitlines()} - {""}
    owners = {
        place: question.name
        for question in assignment.written
        for place in (question.place - 1, question.place)
    }
    found: dict[str, list[str]] = {q.name: [] for q in assignment.written}
    elsewhere: list[str] = []
    place = 0
    for cell in cells:
        place = by_line.get(_first_line(cell.source), by_id.get(cell.grade_id, place))
        lines = [line for line in cell.source.splitlines() if line.strip() not in ours]
        text = "\n".join(lines).strip()
        if text and (place in owners or not cell.is_code):
            (found[owners[place]] if place in owners else elsewhere).append(text)
    fallback = ["[From elsewhere in the notebook]", *elsewhere] if elsewhere else []
    return {
        name: "\n\n".join(dict.fromkeys(texts or fallback))
        for name, texts in found.items()
    }


def _parse(source: str) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # about the student's escapes
        tree = ast.parse(TransformerManager().transform_cell(source))
    return [ast.unparse(node) for node in tree.body]


def _definition(assignment: Assignment, question: Question) -> re.Pattern[str]:
    """Match a line that defines a name from the answer cell above this test."""
    above = reversed(assignment.source.cells[: question.place])
    answer = next((cell.source for cell in above if role(cell).get("solution")), "")
    names = "|".join(re.findall(r"^(?:def |class )?(\w+) *[(=:]", answer, re.M))
    return re.compile(rf"^ *(?:(?:def|class) +)(?:{names})\b|^(?:{names}) *=", re.M)


def _first_line(source: str) -> str:
    return source.strip().partition("\n")[0].strip()

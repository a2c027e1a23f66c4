"""Join automatic and hand marks, and write grades.csv and the pages."""

import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import jinja2
import mistune

from classifier_course.homework.assignment import Assignment, Question
from classifier_course.homework.folder import as_csv, digest, file_name, replace_text
from classifier_course.homework.grading import Result
from classifier_course.homework.marks import Marks

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True
)
_PAGES.filters["mark"] = lambda value: "not marked" if value is None else f"{value:g}"
_PAGES.filters["guide"] = lambda text: mistune.html(
    re.sub(
        r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*$|^#+ .*$|^\*\*Your .*", "", text
    )
)


@dataclass(frozen=True)
class Line:
    """One question of one student."""

    question: Question
    points: float | None
    comment: str
    answer: str


def write_gradebook(
    assignment: Assignment, results: Mapping[str, Result], out: Path
) -> list[str]:
    """Write everything that the instructor reads. Return what needs their notice."""
    marks = Marks(out / "marks.csv", assignment, results)
    marks.update()
    max_score = sum(question.points for question in assignment.automatic)
    max_total = sum(question.points for question in assignment.questions)
    names = [question.name for question in assignment.questions]
    header = ["student", "status", "score", "max_score", *names, "total", "max_total"]
    rows, unmarked = [], 0
    for student, result in sorted(results.items()):
        lines = [_line(student, result, q, marks) for q in assignment.questions]
        score = _sum(line for line in lines if line.question.automatic)
        points, total = [line.points for line in lines], _sum(lines)
        rows.append(
            [student, result.status, score, max_score, *points, total, max_total]
        )
        unmarked += sum(
            line.points is None
            for line in lines
            if line.question.name in result.answers
        )
        page = _PAGES.get_template("feedback.html").render(
            name=assignment.name, student=student, result=result, lines=lines,
            score=score, max_score=max_score, total=total, max_total=max_total,
        )  # fmt: skip
        replace_text(out / "feedback" / f"{file_name(student)}.html", page)
    page = _PAGES.get_template("marking.html").render(
        assignment=assignment, results=sorted(results.items())
    )
    replace_text(out / "marking.html", page)

    notices = _write_grades(out, as_csv([header, *rows]))
    if unmarked:
        notices.append(
            f"{unmarked} written answers need a mark. Read {out / 'marking.html'}, "
            f"fill in {marks.path}, and run this command again."
        )
    if marks.changed:
        notices.append(
            f"{marks.changed} answers changed after they were marked. Their marks "
            f"stand: see the notes in {marks.path}."
        )
    return notices


def _line(student: str, result: Result, question: Question, marks: Marks) -> Line:
    name = question.name
    mark, comment = marks.get(student, name)
    if mark is None:
        mark, comment = (
            result.points.get(name),
            comment or result.messages.get(name, ""),
        )
    return Line(question, mark, comment, result.answers.get(name, ""))


def _sum(lines: Iterable[Line]) -> float | None:
    points = [line.points for line in lines]
    return None if None in points else sum(filter(None, points))


def _write_grades(out: Path, text: str) -> list[str]:
    """Replace grades.csv, but first set aside a copy that someone has edited."""
    path, stamp = out / "grades.csv", out / "results" / "grades.digest"
    notices = []
    known = stamp.read_text() if stamp.exists() else ""
    if path.exists() and digest(path.read_bytes().hex(), 16) != known:
        spare = (out / f"grades-edited-{n}.csv" for n in itertools.count(1))
        kept = path.rename(next(name for name in spare if not name.exists()))
        notices.append(
            f"grades.csv had been edited, and is kept as {kept}. To make a mark "
            "last, put it in marks.csv."
        )
    replace_text(path, text)
    replace_text(stamp, digest(path.read_bytes().hex(), 16))
    return notices

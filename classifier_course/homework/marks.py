"""marks.csv: the marks and comments that are given by hand. No run removes one."""

import csv
import io
import math
from collections.abc import Mapping
from pathlib import Path

import charset_normalizer

from classifier_course.homework.assignment import Assignment
from classifier_course.homework.folder import as_csv, digest, replace_text
from classifier_course.homework.grading import Result

COLUMNS = ["student", "question", "out_of", "mark", "comment", "note", "ref"]
CHANGED = "The answer changed after it was marked. Check it and delete this note."

Row = dict[str, str]


class Marks:
    """Rows are matched by `ref`, since a spreadsheet may turn student 007 into 7.

    A ref digests the student's name, and the answer or score that was marked.
    """

    def __init__(
        self, path: Path, assignment: Assignment, results: Mapping[str, Result]
    ) -> None:
        self.path, self.results = path, results
        self.out_of = {q.name: q.points for q in assignment.questions}
        self.columns = list(COLUMNS)
        self.rows: dict[tuple[str, str], Row] = {}  # by student's ref, and question
        if path.exists():
            try:
                self._read()
            except csv.Error as error:
                raise ValueError(
                    f"{path} has a stray quotation mark: {error}."
                ) from None

    def get(self, student: str, question: str) -> tuple[float | None, str]:
        """Return the mark, if one was given, and the comment."""
        row = self.rows.get((_who(student), question), {})
        return _number(row.get("mark", "")), row.get("comment", "").removeprefix("'")

    @property
    def changed(self) -> int:
        return sum(row["note"] == CHANGED for row in self.rows.values())

    def update(self) -> None:
        """Add a row for each new written answer, and note any that has changed."""
        before = repr(self.rows)
        for question in self.out_of:
            for student, result in sorted(self.results.items()):
                key = _who(student), question
                if question in result.answers:
                    self.rows.setdefault(key, dict.fromkeys(self.columns, ""))
                basis = (result.points | result.answers).get(question)
                if basis is None or key not in self.rows:
                    continue
                row, ref = self.rows[key], f"{key[0]}-{digest(str(basis), 6)}"
                if row["mark"] and row["ref"] not in ("", ref):
                    row["note"] = CHANGED
                if row["ref"] != ref:
                    row.update(student=student, question=question, ref=ref)
                    row["out_of"] = f"{self.out_of[question]:g}"
        if repr(self.rows) != before:
            rows = [[row[name] for name in self.columns] for row in self.rows.values()]
            # The byte-order mark makes Excel read, and save, the names as UTF-8.
            replace_text(self.path, "\ufeff" + as_csv([self.columns, *rows]))

    def _read(self) -> None:
        # A guess among the older encodings would garble comments, such as a pound sign.
        unicode = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
        found = charset_normalizer.from_path(
            self.path, threshold=1, cp_isolation=unicode
        )
        text = str(found.best() or "")
        separator = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, strict=True
        )
        header = [name.strip().lower() for name in next(reader, [])]
        if missing := [name for name in COLUMNS if name not in header]:
            raise ValueError(
                f"{self.path} is not UTF-8, or has no column {missing[0]!r}. Save it "
                f"as CSV UTF-8, with the header: {','.join(COLUMNS)}."
            )
        self.columns = [name or f"column {n}" for n, name in enumerate(header, 1)]
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells):
                row = dict(zip(self.columns, cells + [""] * len(header), strict=False))
                if problem := self._add(row, spilt=any(cells[len(header) :])):
                    raise ValueError(f"{self.path}, line {reader.line_num}: {problem}.")

    def _add(self, row: Row, spilt: bool) -> str:
        """Keep the row, or say what is wrong with it."""
        student, question = row["student"].removeprefix("'"), row["question"].lower()
        question = next((q for q in self.out_of if q.lower() == question), "")
        key = row["ref"].lower().partition("-")[0] or _who(student), question
        if spilt:
            return "it has too many columns; put quotes around a comment with a comma"
        if not question:
            return f"{row['question']!r} is not one of: {', '.join(self.out_of)}"
        if not row["ref"] and student not in self.results:
            return f"no student is called {student!r}; copy the name from grades.csv"
        if len(key[0]) != len(_who("")):
            return f"{row['ref']!r} is not the ref that was there; restore or clear it"
        if student in self.results and key[0] != _who(student):
            return f"its ref is not that of {student!r}; clear the ref in a copied row"
        if key in self.rows:
            return f"{student!r} already has a row for {question}"
        mark = _number(row["mark"])
        if mark is not None and not 0 <= mark <= self.out_of[question]:
            return f"{row['mark']!r} is not a mark from 0 to {self.out_of[question]:g}"
        self.rows[key] = row
        return ""


def _who(student: str) -> str:
    return f"s{digest(student, 10)}"


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", ".")) if text else None
    except ValueError:
        return math.nan

"""Write into the grading folder without losing a file or trusting a student's name."""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from classifier_course.files import replace_file


def digest(text: str, length: int) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:length]


def file_name(student: str) -> str:
    """Return a name that is safe, and unique even where letter case is ignored."""
    safe = re.sub(r"[^\w-]+", "_", student).strip("_")[:50]
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", safe)  # on Windows
    if safe == student.lower() == student and not reserved:
        return student
    return f"{safe}.{digest(student, 6)}".lstrip(".")


def replace_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, text.encode(errors="replace"))


def as_csv(rows: Iterable[Sequence[str | float | None]]) -> str:
    """Format a table so that a spreadsheet runs none of its text as a formula."""

    def cell(value: str | float | None) -> str:
        if isinstance(value, str):
            formula = value.lstrip().startswith(("=", "+", "-", "@"))
            return f"'{value}" if formula else value
        return "" if value is None else f"{value:g}"

    stream = io.StringIO()
    csv.writer(stream).writerows(map(cell, row) for row in rows)
    return stream.getvalue()

"""Find each student's notebook in a folder, or in a zip from Canvas or Moodle.

Archives are read in memory and never unpacked, so an entry cannot land anywhere.
"""

import io
import json
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

MOST_IN_ZIP = 2_000_000_000  # bytes, once unzipped
MOST_ENTRIES = 50_000
MOST_IN_NOTEBOOK = 250_000_000

_MOODLE = re.compile(r"(.+_\d+)_assignsubmission_.*")
_CANVAS = re.compile(r"(\D+?)(?:_LATE|_late)?(_\d+)_\d+_.+")
# Browsers and mail programs add to a file's name.
_NOTEBOOK = re.compile(r"(?i)(.*)\.ipynb( ?\(\d+\))?(\.txt|\.json)?")
_CLUTTER = re.compile(r"\.(?!ipynb$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


class UngradableError(Exception):
    """A submission that gets a status, and no score."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Cell:
    """All that is taken from a submitted cell. Its outputs count for nothing."""

    is_code: bool
    source: str
    grade_id: str = ""


@contextmanager
def open_submissions(path: Path) -> Iterator[dict[str, list[File]]]:
    """Yield each student's files, by the student's name."""
    if path.is_dir():
        empty = [child.name for child in path.iterdir() if child.is_dir()]
        yield _by_student(path, files_under(path), empty)
        return
    path.stat()  # a missing file gets its own error
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise ValueError(
            f"{path} is not a folder or a whole zip. For one notebook, give the "
            "folder that holds it."
        ) from None
    with archive:
        files = _files_in(archive, path.name)
        inner = [File(file.parts[1:], file.size, file.read) for file in files]
        # Zipping a folder of students puts that folder around them.
        wrapped = len({file.parts[0] for file in files}) == 1 and (
            not _MOODLE.fullmatch(files[0].parts[0])
            and len({_student(file.parts) for file in inner if _is_work(file)}) > 1
        )
        yield _by_student(path, inner if wrapped else files, [])


def files_under(folder: Path) -> list[File]:
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    files = [
        File(path.relative_to(folder).parts, path.stat().st_size, path.read_bytes)
        for path in paths
    ]
    return [file for file in files if not _is_clutter(file.parts)]


def read_cells(files: Sequence[File]) -> list[Cell]:
    """Return the cells of the one notebook among a student's files."""
    try:
        file = _the_notebook(files)
        if file.size > MOST_IN_NOTEBOOK:
            raise UngradableError("too large", _too_large(file.size, MOST_IN_NOTEBOOK))
        return [_cell(cell) for cell in json.loads(file.read())["cells"]]
    except UngradableError:
        raise
    except Exception as error:  # a file can be damaged in any number of ways
        reason = f"The file could not be read as a notebook: {error!r:.200}"
        raise UngradableError("corrupt file", reason) from None


def _cell(cell: dict[str, Any]) -> Cell:
    role = (cell.get("metadata") or {}).get("nbgrader") or {}
    source = "".join(cell.get("source") or "").replace("\r\n", "\n")
    return Cell(cell["cell_type"] == "code", source, str(role.get("grade_id", "")))


def _the_notebook(files: Sequence[File]) -> File:
    files = [inner for file in files for inner in _unzipped(file)]
    found = [file for file in files if _NOTEBOOK.fullmatch(file.parts[-1])] or [
        file
        for file in files
        if file.size <= MOST_IN_NOTEBOOK and b'"cell_type"' in file.read()
    ]
    names = ", ".join("/".join(file.parts) for file in (found or files)[:5])
    if not found:
        reason = f"No notebook was handed in. Files: {names or 'none'}."
        raise UngradableError("no notebook", reason)
    if len(found) > 1:
        raise UngradableError("several notebooks", f"Keep just one of: {names}.")
    return found[0]


def _unzipped(file: File) -> list[File]:
    if not file.parts[-1].lower().endswith(".zip"):
        return [file]
    try:
        if file.size > MOST_IN_NOTEBOOK:
            raise ValueError(_too_large(file.size, MOST_IN_NOTEBOOK))
        return _files_in(zipfile.ZipFile(io.BytesIO(file.read())), file.parts[-1])
    except ValueError as error:
        raise UngradableError("too large", str(error)) from None


def _files_in(archive: zipfile.ZipFile, name: str) -> list[File]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    size = sum(entry.file_size for entry in entries)
    if size > MOST_IN_ZIP:
        raise ValueError(
            f"{name} is too large to unzip. {_too_large(size, MOST_IN_ZIP)}"
        )
    if len(entries) > MOST_ENTRIES:
        raise ValueError(
            f"{name} holds {len(entries):,} files, and the limit is {MOST_ENTRIES:,}."
        )
    files = []
    for entry in entries:
        parts = re.split(r"[/\\]", entry.filename)
        kept = tuple(part for part in parts if part not in ("", ".", ".."))
        if kept and not _is_clutter(kept):
            files.append(File(kept, entry.file_size, partial(_read, archive, entry)))
    return files


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size)  # and no more, whatever it expands to


def _too_large(size: int, limit: int) -> str:
    return f"It holds {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} MB."


def _is_work(file: File) -> bool:
    return bool(file.parts) and bool(re.search(r"(?i)\.ipynb|\.zip$", file.parts[-1]))


def _is_clutter(parts: Sequence[str]) -> bool:
    return any(_CLUTTER.fullmatch(part) for part in parts)


def _student(parts: Sequence[str]) -> str:
    """Name the student from a file's path. An export's id keeps namesakes apart."""
    name = unicodedata.normalize("NFC", parts[0])
    if match := _MOODLE.fullmatch(name):
        return match[1]
    if len(parts) > 1:
        return name
    if match := _CANVAS.fullmatch(name):
        return match[1] + match[2]
    stem, *ending = re.split(r"(?i)(?<=.)\.ipynb", name)
    return stem if ending else PurePosixPath(name).stem


def _by_student(
    path: Path, files: Sequence[File], folders: Sequence[str]
) -> dict[str, list[File]]:
    students: dict[str, list[File]] = defaultdict(list)
    for folder in folders:
        if not _is_clutter([folder]):
            students[_student([folder, ""])] = []
    for file in files:
        students[_student(file.parts)].append(file)
    if not students:
        raise ValueError(f"There are no submissions in {path}.")
    return dict(sorted(students.items()))

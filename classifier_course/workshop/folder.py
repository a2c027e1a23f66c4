"""Fill a learner's folder, and keep it up to date without altering their work."""

import hashlib
import itertools
import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from classifier_course.files import replace_file

# What each file was like when it was handed out, to tell whether it has been touched.
RECORD = ".handed-out.json"
# The same for any folder made by version 0.2.0, which kept no record.
FIRST_RECORD = Path(__file__).with_name("handed-out-0.2.0.json")


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    newer: dict[str, str] = field(default_factory=dict)  # the learner's file: ours


def update_folder(folder: Path, files: Mapping[str, bytes]) -> Changes:
    """Add what is missing, and replace what is untouched and out of date.

    A newer version of a file that has been touched is put beside it.
    """
    record, changes = _read_record(folder), Changes()
    for name, content in files.items():
        newest = fingerprint(content)
        if name not in record and os.path.lexists(folder / name):
            if _is_unchanged(folder / name, newest):
                record[name] = newest
            continue  # or it is their own, such as an instructor's version of hw1
        place = next(
            place
            for place in _places(name)
            if record.get(place) == newest
            or not os.path.lexists(folder / place)
            or _is_unchanged(folder / place, record.get(place), newest)
        )
        path = folder / place
        if place == name and not os.path.lexists(path):
            _write(path, content)
            changes.added.append(name)
        elif record.get(place) != newest and not _is_unchanged(path, newest):
            _write(path, content)
            if place == name:
                changes.updated.append(name)
        record[place] = newest
        if place != name and path.exists():  # one that they deleted stays deleted
            changes.newer[name] = place
    _write(folder / RECORD, json.dumps({"format": 1, "files": record}).encode())
    return changes


def fingerprint(content: bytes) -> str:
    """Sum up a file. Opening and saving a notebook leaves this the same."""
    try:
        cells = [
            (cell["cell_type"], "".join(cell["source"]), _printed(cell))
            for cell in json.loads(content)["cells"]
        ]
        content = json.dumps(cells).encode()
    except (ValueError, KeyError, TypeError):  # it is not a notebook
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()[:16]


def _printed(cell: Mapping[str, Any]) -> list[object]:
    """Text may be saved whole or as lines, so join it."""
    return [
        {kind: "".join(text) for kind, text in sorted(output.get("data", {}).items())}
        or "".join(output.get("text", output["output_type"]))
        for output in cell.get("outputs", [])
    ]


def _places(name: str) -> Iterator[str]:
    """In the same folder, so that the links of a newer version work too."""
    stem, suffix = os.path.splitext(name)
    yield from (name, f"{stem}-new{suffix}")
    yield from (f"{stem}-new-{number}{suffix}" for number in itertools.count(2))


def _is_unchanged(path: Path, *fingerprints: str | None) -> bool:
    is_plain_file = path.is_file() and not path.is_symlink()
    return is_plain_file and fingerprint(path.read_bytes()) in fingerprints


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return dict(json.loads(FIRST_RECORD.read_bytes())["files"])


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, content)

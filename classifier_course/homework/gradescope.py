"""Pack the grader for Gradescope, and run it there on one submission."""

import io
import json
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat

from classifier_course.homework.assignment import CHECKOUT, Assignment, load_assignment
from classifier_course.homework.grading import GRADED, Result, grade
from classifier_course.homework.kernel import Limits
from classifier_course.homework.submissions import (
    UngradableError,
    files_under,
    read_cells,
)
from helpers.locations import DATA

LIBRARIES = [
    *("anywidget", "ipykernel", "ipywidgets", "lazy-loader", "matplotlib"),
    *("nbclient", "nbgrader", "numpy", "pandas", "psutil", "scikit-learn", "scipy"),
]
# Gradescope's images may have an older Python than the libraries need. uv fetches one.
SETUP = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
python3 -m pip install --target .uv uv
.uv/bin/uv venv --python ">=3.11,<3.14" .venv
.uv/bin/uv pip install --python .venv --compile-bytecode --requirement requirements.txt
"""
# Gradescope copies this script to /autograder, above the rest of the zip.
RUN = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/source"
.venv/bin/python -m classifier_course.homework.gradescope
"""


def autograder_zip(assignment: Assignment) -> bytes:
    """Pack this very copy of the course's code, so that both routes grade alike."""
    name = assignment.name
    files = {
        "setup.sh": SETUP.encode(),
        "run_autograder": RUN.encode(),
        "requirements.txt": "".join(f"{n}=={version(n)}\n" for n in LIBRARIES).encode(),
        f"assignment/{name}/{name}.ipynb": nbformat.writes(assignment.source).encode(),
        **{f"assignment/{name}/{n}": data for n, data in assignment.files.items()},
        **{f"helpers/data/{p.name}": p.read_bytes() for p in sorted(DATA.glob("*.*"))},
    }
    for package in ("helpers", "classifier_course"):
        for path in sorted((CHECKOUT / package).rglob("*")):
            if path.suffix in (".py", ".pyi", ".js", ".css"):
                files[path.relative_to(CHECKOUT).as_posix()] = path.read_bytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for place, content in files.items():
            entry = zipfile.ZipInfo(place)  # undated, so that equal zips are equal
            entry.external_attr = (0o100755 if content[:2] == b"#!" else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def run(root: Path) -> None:
    """Grade ``root/submission`` and write ``root/results/results.json``."""
    (folder,) = (root / "source" / "assignment").iterdir()
    assignment = load_assignment(folder.name, folder)
    try:
        cells = read_cells(files_under(root / "submission"))
        result = grade(assignment, cells, Limits())
    except UngradableError as error:
        result = Result(error.status, str(error))
    report: dict[str, Any] = {"output": f"Not graded: {result.status}. {result.reason}"}
    if result.status == GRADED:
        report = {
            "score": sum(result.points.values()),
            "output": "The written answers are marked by hand.",
            "tests": [
                {
                    "name": question.name,
                    "score": result.points[question.name],
                    "max_score": question.points,
                    "output": result.messages[question.name],
                }
                for question in assignment.automatic
            ],
        }
    print(report["output"])  # Gradescope shows this to the instructor
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(report, indent=1))


if __name__ == "__main__":
    run(CHECKOUT.parent)

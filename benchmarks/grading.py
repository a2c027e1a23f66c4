"""Grade one class with this course's grader and with ``otter run``: ``make benchmark``.

Both run the same notebooks against the same public and hidden tests. Otter is installed
into a temporary environment, beside the same pinned libraries.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat

from classifier_course.homework.assignment import CHECKOUT, load_assignment, role

WORKERS, STUDENTS = 2, 100
HOMEWORK = load_assignment("hw2")
OTTER_TEST = """from otter.test_files import test_case
OK_FORMAT = False
name = {name!r}
@test_case(points={points})
def test(env):
    exec({source!r}, env)
"""


def call(*command: str | Path, folder: Path) -> None:
    path = f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)


def write_class(folder: Path, students: int) -> list[Path]:
    """Each student leaves a different few questions undone."""
    folder.mkdir()
    pairs = list(zip(HOMEWORK.source.cells, HOMEWORK.released.cells, strict=True))
    for student in range(students):
        cells = [
            stub if (student + place) % 5 == 0 else source
            for place, (source, stub) in enumerate(pairs)
            if not role(source).get("grade")  # or Otter would run each check twice
        ]
        notebook = nbformat.v4.new_notebook(
            cells=cells, metadata=HOMEWORK.source.metadata
        )
        nbformat.write(notebook, folder / f"{student:03}.ipynb")
    return sorted(folder.iterdir())


def ours(root: Path, students: int) -> tuple[float, list[float]]:
    write_class(root / f"class{students}", students)
    start = time.perf_counter()
    call(
        *(Path(sys.executable).with_name("classifier-course"), "homework", "grade"),
        *(HOMEWORK.name, f"class{students}", f"--out=out{students}"),
        f"--workers={WORKERS}",
        folder=root,
    )
    seconds = time.perf_counter() - start
    with (root / f"out{students}" / "grades.csv").open() as stream:
        return seconds, [float(row["score"]) for row in csv.DictReader(stream)]


def otter(root: Path) -> tuple[float, list[float]]:
    venv.create(root / "env", with_pip=True)
    tools = root / "env" / "bin"
    pins = f"--constraint={CHECKOUT / 'requirements.txt'}"
    call(tools / "pip", "install", pins, "otter-grader", CHECKOUT, folder=root)
    (root / "tests").mkdir()
    for question in HOMEWORK.automatic:
        source = HOMEWORK.source.cells[question.place].source
        test = OTTER_TEST.format(
            name=question.name, points=question.points, source=source
        )
        (root / "tests" / f"{question.name}.py").write_text(test)
    call(tools / "otter", "generate", folder=root)

    def one(path: Path) -> float:
        (out := root / f"otter{path.stem}").mkdir()
        call(
            tools / "otter", "run", "-a", "autograder.zip", "-o", out, path, folder=root
        )
        tests = json.loads((out / "results.json").read_text())["tests"]
        return float(sum(test.get("score", 0) for test in tests))

    paths = write_class(root / "otters", STUDENTS)
    start = time.perf_counter()
    with ThreadPoolExecutor(WORKERS) as pool:
        scores = list(pool.map(one, paths))
    return time.perf_counter() - start, scores


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        theirs, their_scores = otter(Path(folder))
        print("| Grader | Submissions | Seconds | Each |\n|---|--:|--:|--:|")
        print(f"| `otter run` | {STUDENTS} | {theirs:.0f} | {theirs / STUDENTS:.2f} |")
        for students in (STUDENTS // 4, STUDENTS // 2, STUDENTS):
            seconds, scores = ours(Path(folder), students)
            if scores != their_scores[:students]:
                raise RuntimeError(f"The scores differ: {scores}, {their_scores}")
            row = f"{students} | {seconds:.0f} | {seconds / students:.2f}"
            print(f"| `classifier-course` | {row} |")
    print(f"\nOn {STUDENTS} submissions: {theirs / seconds:.1f} times Otter's rate.")

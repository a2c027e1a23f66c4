"""Grade a class, keeping each result as it comes so that a run can resume."""

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

from classifier_course.homework.assignment import CHECKOUT, Assignment
from classifier_course.homework.folder import digest, file_name, replace_text
from classifier_course.homework.grading import GRADED, Result, grade
from classifier_course.homework.kernel import Limits, verify
from classifier_course.homework.submissions import (
    Cell,
    File,
    UngradableError,
    read_cells,
)

FORMAT = 1
WAITING = "not graded yet"


class Batch:
    """`results` is always true of the present submissions, even part-way through."""

    def __init__(
        self,
        assignment: Assignment,
        submissions: Mapping[str, Sequence[File]],
        out: Path,
        limits: Limits,
    ) -> None:
        self.assignment, self.limits = assignment, limits
        self.folder = out / "results"
        cells_and_files = [
            [(cell.source, cell.metadata) for cell in assignment.source.cells],
            assignment.files,
        ]
        self.version = digest(ascii(cells_and_files), 16)
        saved = self._load()
        gone = Result("no submission", "It is no longer among the submissions.")
        self.results = dict.fromkeys(saved, gone)
        self.waiting: dict[str, tuple[list[Cell], str]] = {}
        rules = _rules(self.version, limits)
        for student, files in submissions.items():
            try:
                cells = read_cells(files)
            except UngradableError as error:
                self.results[student] = Result(error.status, str(error))
                continue
            fingerprint = digest(rules + ascii(cells), 32)
            known, result = saved.get(student, ("", gone))
            if known == fingerprint and result.status == GRADED:
                self.results[student] = result
            else:
                self.results[student] = Result(WAITING, "Run the command again.")
                self.waiting[student] = cells, fingerprint

    def run(self, workers: int, report: Callable[[str, Result], None]) -> None:
        with ThreadPoolExecutor(workers) as pool:
            try:
                jobs = {
                    pool.submit(grade, self.assignment, cells, self.limits): student
                    for student, (cells, _) in self.waiting.items()
                }
                for job in as_completed(jobs):
                    self._save(jobs[job], job.result())
                    report(jobs[job], job.result())
            finally:
                self.limits.stop.set()  # after Ctrl-C, this ends the running kernels
                pool.shutdown(cancel_futures=True)

    def verify(self) -> None:
        if self.waiting:
            verify(self.assignment, self.limits)

    def _save(self, student: str, result: Result) -> None:
        record = {
            "format": FORMAT,
            "assignment": self.assignment.name,
            "source": str(self.assignment.folder),
            "version": self.version,
            "student": student,
            "fingerprint": self.waiting[student][1],
            "result": asdict(result),
        }
        path = self.folder / f"{file_name(student)}.json"
        replace_text(path, json.dumps(record, indent=1))
        self.results[student] = result

    def _load(self) -> dict[str, tuple[str, Result]]:
        saved = {}
        for path in self.folder.glob("*.json"):
            try:
                record = json.loads(path.read_bytes())
                name, source = record["assignment"], record["source"]
                result = Result(**record["result"])
            except (ValueError, KeyError, TypeError):
                continue  # it only saves time, so that student is graded again
            if name != self.assignment.name:
                raise ValueError(
                    f"{self.folder.parent} holds the grades of {name}. Give each "
                    "assignment an --out of its own."
                )
            if (
                record["version"] != self.version
                and Path(source) != self.assignment.folder
            ):
                raise ValueError(
                    f"These were graded with a different {name}, from {source}. Pass "
                    f"that as --source, or delete {self.folder} to use this one."
                )
            saved[record["student"]] = record["fingerprint"], result
        return saved


def _rules(version: str, limits: Limits) -> str:
    """Digest all that a score depends on, besides the submission."""
    folders = [CHECKOUT / "helpers", Path(__file__).parent]
    code = [path.read_bytes() for f in folders for path in sorted(f.rglob("*.py"))]
    return digest(ascii([version, limits, code]), 32)

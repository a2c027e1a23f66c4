"""What ``classifier-course homework`` does, and what it says while doing it."""

import itertools
import sys
from argparse import Namespace
from importlib.util import find_spec

from classifier_course.homework.assignment import load_assignment, write_files
from classifier_course.homework.kernel import Limits, verify
from classifier_course.homework.submissions import open_submissions


def release(options: Namespace) -> None:
    assignment = load_assignment(options.name, options.source)
    files = assignment.handout()
    verify(assignment, Limits())
    write_files(files, options.out)
    print("Hand out:", ", ".join(str(options.out / name) for name in files))


def gradescope(options: Namespace) -> None:
    _require_nbgrader()
    from classifier_course.homework.gradescope import autograder_zip

    assignment = load_assignment(options.name, options.source)
    verify(assignment, Limits())
    name = f"{assignment.name}-autograder.zip"
    write_files({name: autograder_zip(assignment)}, options.out)
    print(f"Upload {options.out / name}. It holds the solutions, so keep it private.")


def grade(options: Namespace) -> None:
    _require_nbgrader()
    from classifier_course.homework.batch import Batch
    from classifier_course.homework.gradebook import write_gradebook
    from classifier_course.homework.grading import GRADED, Result

    out, inside = options.out, options.submissions.resolve()
    if out.resolve().is_relative_to(inside) or any(
        inside.is_relative_to(out.resolve() / name) for name in ("feedback", "results")
    ):
        raise ValueError("--out must be apart from the submissions, which stay as is.")
    assignment = load_assignment(options.name, options.source)
    with open_submissions(options.submissions) as submissions:
        batch = Batch(
            assignment, submissions, out, Limits(options.timeout, options.memory)
        )
    batch.verify()
    counter = itertools.count(1)

    def progress(student: str, result: Result) -> None:
        score = f", {sum(result.points.values()):g}" * (result.status == GRADED)
        done = f"[{next(counter)}/{len(batch.waiting)}]"
        print(
            f"{done} {student!r}: {result.status}{score}", file=sys.stderr, flush=True
        )

    if batch.waiting:
        # Before as well as after, so that even a killed run leaves no old score.
        write_gradebook(assignment, batch.results, out)
        print(f"Grading {len(batch.waiting)} of {len(submissions)}...", file=sys.stderr)
    try:
        batch.run(options.workers, progress)
    finally:
        notices = write_gradebook(assignment, batch.results, out)
    failed = {s: r for s, r in sorted(batch.results.items()) if r.status != GRADED}
    graded = len(batch.results) - len(failed)
    print(f"Graded {graded} of {len(batch.results)}: see {out / 'grades.csv'}.")
    for student, result in failed.items():
        print(f"No score for {student!r}: {result.status}. {result.reason}")
    print(*notices, sep="\n")


def _require_nbgrader() -> None:
    if find_spec("nbgrader") is None:
        raise ValueError(
            "Grading needs nbgrader, which learners' installs leave out. Add it with: "
            "python -m pip install nbgrader"
        )

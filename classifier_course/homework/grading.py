"""Grade one submission: mend it, then let nbgrader run it and score its tests."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade

from classifier_course.homework.assignment import Assignment, Question
from classifier_course.homework.kernel import Limits, OverrunError, error_in, kernel
from classifier_course.homework.mend import Plan, Test, plan
from classifier_course.homework.submissions import Cell, UngradableError
from classifier_course.homework.written import written_answers

GRADED = "graded"
PATIENCE = 45  # a whole submission may take this many times one statement's limit


@dataclass
class Result:
    status: str
    reason: str = ""  # why there is no score
    points: dict[str, float] = field(default_factory=dict)
    messages: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)  # the written ones


def grade(assignment: Assignment, cells: Sequence[Cell], limits: Limits) -> Result:
    answers = {}
    try:
        steps = plan(assignment, cells)
        answers = written_answers(assignment, cells)
        result = Result(GRADED, answers=answers)
        give_up = time.monotonic() + PATIENCE * limits.seconds
        while not _attempt(assignment, steps, limits, result):
            if limits.stop.is_set() or time.monotonic() > give_up:
                raise UngradableError("too slow", "Too much of its code never ends.")
        return result
    except UngradableError as error:
        return Result(error.status, str(error), answers=answers)
    except DeadKernelError:
        reason = "Python itself crashed or quit while it ran this notebook."
        return Result("kernel died", reason, answers=answers)
    except Exception as error:  # one submission must never stop the batch
        return Result("grader error", f"{error!r:.300}", answers=answers)


def _attempt(
    assignment: Assignment, steps: Plan, limits: Limits, result: Result
) -> bool:
    """Run the steps in a fresh kernel. If one overruns, drop it and return False.

    Tests are dropped once they have run, so the next attempt replays only statements.
    """
    with kernel(Execute(), assignment, limits) as run:
        for source in steps.setup:
            if error := error_in(run(source)):
                raise RuntimeError(f"The setup cell raised {error.ename}.")
        for step in list(steps.steps):
            if all(result.points.get(q.name) == q.points for q in assignment.automatic):
                break
            try:
                if isinstance(step, Test):
                    steps.steps.remove(step)
                    if result.points.get(step.question.name, -1) < step.question.points:
                        _record(result, step, *_test(assignment, step.question, run))
                else:
                    run(f"{step}\npass")  # so that a huge value is not sent back
            except OverrunError as overrun:
                dropped = step
                if isinstance(step, Test):
                    _record(result, step, 0, f"Stopped. {overrun}")
                    dropped = Test(step.question, last_resort=True)
                steps.steps[:] = [other for other in steps.steps if other != dropped]
                return False
    return True


def _record(result: Result, test: Test, points: float, message: str) -> None:
    """Keep the best try, or the latest that ran with all of the student's code."""
    name = test.question.name
    best = result.points.get(name, -1)
    if points > best or (points == best and not test.last_resort):
        result.points[name], result.messages[name] = points, message


def _test(
    assignment: Assignment, question: Question, run: Callable[[str], NotebookNode]
) -> tuple[float, str]:
    """Return the points, and a message that tells nothing about a hidden case."""
    test = assignment.source.cells[question.place]
    cell = run(test.source)
    cell.metadata = test.metadata
    points, _ = determine_grade(cell)
    error = error_in(cell)
    if error is None:
        return float(points), "Correct." if points == question.points else ""
    if error.ename == "NotPassedError":
        return 0, error.evalue.partition("\n")[0][:400]
    if error.ename in ("NameError", "NotImplementedError"):
        return 0, "No answer was found under the name that the question gives."
    return 0, "It did not pass the tests."

import inspect
from dataclasses import replace

import numpy as np
import pytest

from helpers import exercise
from helpers.exercises import all_exercises
from tests.support.answers import judge
from tests.support.exercises import CELLS, SETTINGS, every_exercise


@every_exercise
def test_the_solution_passes_and_fits_its_cases(task):
    assert task.check(task.reference).status == "correct"
    arguments = list(inspect.signature(task.reference).parameters)
    for case in task.cases:
        assert list(case) == arguments
        task.reference(**case)  # an error here would be "expected" of learners too


@every_exercise
@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # some mistakes divide by zero
def test_each_known_mistake_gets_its_own_diagnosis(task):
    assert len(task.mistakes) >= 3
    for diagnosis, mistake in task.mistakes.items():
        # Wrapped, or the flawed code would be seen to be untouched.
        feedback = task.check(lambda *case, mistake=mistake: mistake(*case))
        assert (feedback.status, feedback.message) == ("mistake", diagnosis)
        # On one case alone, some other mistake could agree with it by chance.
        alone = [replace(task, cases=[case], flawed=None) for case in task.cases]
        assert sum(not each.key.judge(mistake) for each in alone) >= 2, diagnosis


@every_exercise
def test_an_answer_that_raises_or_returns_nothing_gets_help(task):
    assert "ZeroDivisionError: division by zero" in repr(task.check(lambda *_: 1 / 0))
    assert "return statement" in repr(task.check(lambda *_: None))
    assert "Pass the function itself" in repr(task.check(0.5))


@every_exercise
def test_a_constant_answer_gets_no_diagnosis_that_guesses_at_its_code(task):
    for constant in (0, 1, 0.5, np.nan, [], [0, 1]):
        feedback = task.check(lambda *_, constant=constant: constant)
        assert feedback.status != "mistake" or feedback.message.startswith("Every ")


@every_exercise
def test_no_constant_answer_passes(task):
    for case in task.cases:
        constant = task.reference(**case)
        assert not task.check(lambda *_, constant=constant: constant)


def test_each_exercise_is_set_once():
    assert sorted(cell.name for _, cell in SETTINGS) == sorted(all_exercises())


@every_exercise
def test_the_chapter_sets_it_unattempted_with_the_references_arguments(task):
    starter = CELLS[task.name].starter
    assert judge(task.name, starter).status == "not attempted"
    assert task.solution().text.split("\n")[0] in starter


def test_a_misspelt_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="nearest names are: accuracy"):
        exercise("acuracy")

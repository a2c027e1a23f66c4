import inspect
import itertools

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.decomposition import PCA

from helpers import exercise
from helpers.exercises import all_exercises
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
        feedback = task.check(mistake)
        assert (feedback.status, feedback.message) == ("mistake", diagnosis)
        assert not feedback


@every_exercise
def test_an_answer_that_raises_or_returns_nothing_gets_help(task):
    assert "ZeroDivisionError: division by zero" in repr(task.check(lambda *_: 1 / 0))
    assert "return statement" in repr(task.check(lambda *_: None))
    assert "Pass the function itself" in repr(task.check(0.5))


@every_exercise
def test_untouched_work_is_not_attempted(task):
    assert task.check(task.flawed or (lambda *_: ...)).status == "not attempted"


@every_exercise
def test_no_constant_answer_passes(task):
    for case in task.cases:
        constant = task.reference(**case)
        assert not task.check(lambda *_, constant=constant: constant)


def test_each_exercise_is_set_once():
    assert sorted(name for name, *_ in SETTINGS) == sorted(all_exercises())


@every_exercise
def test_the_chapter_sets_it_unattempted_with_the_references_arguments(task):
    cell = CELLS[task.name]
    assert cell.outputs[0].data["text/plain"].startswith("Not attempted.")
    assert task.solution().text.split("\n")[0] in cell.source


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("accuracy", metrics.accuracy_score),
        ("confusion_counts", metrics.confusion_matrix),
        ("sensitivity", lambda y, p, pos: metrics.recall_score(y, p, pos_label=pos)),
        ("precision_of", lambda *a: metrics.precision_score(*a, zero_division=np.nan)),
        ("balanced_accuracy", metrics.balanced_accuracy_score),
        ("flag", lambda scores, threshold: pd.Series(scores >= threshold)),
        ("auc_by_pairs", metrics.roc_auc_score),
    ],
)
def test_another_right_method_passes(name, answer):
    assert exercise(name).check(answer)


def test_either_sign_of_a_direction_passes():
    first, fisher = exercise("first_component"), exercise("fisher_direction")
    assert first.check(lambda X: PCA().fit(X).components_[0])
    for task in (first, fisher):
        signs = itertools.cycle([-1, 1])
        assert task.check(lambda *a, t=task, s=signs: next(s) * t.reference(*a))
        assert not task.check(lambda *a, t=task: abs(t.reference(*a)))
    assert not exercise("accuracy").check(lambda y, p: -np.mean(y == p))


def test_an_unknown_mistake_shows_the_smallest_failing_case():
    def wrong_when_long(y_true, y_pred):
        return np.mean(y_true == y_pred) if len(y_true) < 5 else 0.123

    text = repr(exercise("accuracy").check(wrong_when_long))
    assert "2 of 3 cases differ" in text
    assert "y_true: [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]" in text
    assert "expected: 0.5\nyours: 0.123" in text


@pytest.mark.parametrize("convert", [str, lambda x: [x], lambda x: [[x], x], dict])
def test_the_wrong_kind_of_answer_fails(convert):
    assert not exercise("accuracy").check(lambda y, p: convert(np.mean(y == p)))


def test_rounding_is_pointed_out():
    feedback = exercise("accuracy").check(lambda y, p: round(np.mean(y == p), 2))
    assert "unrounded" in feedback.message


def test_an_answer_cannot_spoil_the_cases():
    task = exercise("accuracy")
    before = repr(task.cases)
    task.check(lambda y, p: y.fill(0))
    assert repr(task.cases) == before


def test_help_is_folded_and_the_learners_text_stays_text():
    html = exercise("accuracy").check(lambda *_: "<img src=x>")._repr_html_()
    assert html.count("<details>") == 2
    assert "&lt;img src=x&gt;" in html


def test_a_misspelt_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="nearest names are: accuracy"):
        exercise("acuracy")

"""The checker on answers that were not written for it. See answers/README.md."""

import numpy as np
import pytest

from helpers.exercises.values import in_brief
from tests.support.answers import MODEL_WRITTEN, judge, run_answer
from tests.support.exercises import every_exercise

SECOND_SLIPS = [a for a in MODEL_WRITTEN if (a.batch, a.kind) == ("second", "slip")]


@every_exercise
def test_every_right_answer_passes_and_no_slip_does(task):
    answers = [answer for answer in MODEL_WRITTEN if answer.name == task.name]
    for kind in ("right", "slip"):
        assert sum(answer.kind == kind for answer in answers) >= 3
    for answer in answers:
        feedback = judge(task.name, answer.code)
        assert bool(feedback) == (answer.kind == "right"), (answer.about, feedback)


def test_most_slips_of_the_second_batch_are_named():
    named = [judge(a.name, a.code).status == "mistake" for a in SECOND_SLIPS]
    assert np.mean(named) >= 0.7


@every_exercise
@pytest.mark.filterwarnings("ignore")
def test_the_failing_case_does_the_same_when_it_is_pasted(task):
    from sklearn.tree import DecisionTreeClassifier  # as chapter 7 has

    for slip in (slip for slip in SECOND_SLIPS if slip.name == task.name):
        example = judge(task.name, slip.code).example
        names = run_answer(slip.code) | {
            "DecisionTreeClassifier": DecisionTreeClassifier
        }
        try:
            again = in_brief(eval(example, names))
        except Exception as error:
            again = type(error).__name__
        assert example.endswith(f"# yours:    {again}")
        right = eval(example, names | {task.name: task.reference})
        assert f"# expected: {in_brief(right)}\n" in example

"""What the checker accepts, and that what it says is true and can be acted on."""

import itertools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.decomposition import PCA

from helpers import exercise
from helpers.exercises.checker import Key
from helpers.exercises.homework import Question
from tests.support.answers import judge


def changed(name, change):
    """Check an answer that is right until `change` is applied to its result."""
    task = exercise(name)
    return task.check(lambda *case: change(task.reference(*case)))


def filled_cell_by_cell(rows):
    table = pd.DataFrame(index=range(len(rows)), columns=range(len(rows[0])))
    for (row, column), value in np.ndenumerate(rows):
        table.loc[row, column] = value
    return table


@pytest.mark.parametrize(
    ("name", "container"),
    [
        *(("accuracy", kind) for kind in (np.float32, np.array, Decimal, Fraction)),
        ("precision_of", lambda x: pd.NA if np.isnan(x) else x),
        ("precision_of", lambda x: np.ma.masked if np.isnan(x) else x),
        *(("flag", kind) for kind in (list, tuple, iter, pd.Index, pd.Categorical)),
        ("flag", lambda flags: flags == 1),
        ("flag", lambda flags: pd.Series(flags == 1).replace({True: 1, False: 0})),
        ("flag", lambda flags: pd.Series(flags, dtype="Int8")),
        ("flag", lambda flags: pd.array(flags == 1, dtype="boolean")),
        ("recall_by_class", lambda recalls: dict(enumerate(recalls))),
        ("recall_by_class", lambda recalls: dict(enumerate(recalls)).values()),
        ("confusion_counts", filled_cell_by_cell),
        ("confusion_counts", sparse.csr_array),
        ("confusion_counts", lambda rows: [map(int, row) for row in rows]),
        ("first_component", lambda vector: vector.astype(complex)),
    ],
)
def test_right_values_pass_in_any_container(name, container):
    assert changed(name, container)


def test_homework_is_as_fair():
    table = [[1, 2], [3, 4]]
    question = Question(
        "f",
        cases=[{"x": table}],
        expected=[table],
        clue="",
        mistakes={"Negated.": [-np.array(table)]},
    )
    assert question.check(filled_cell_by_cell)
    assert question.check(np.negative).message == "Negated."
    assert "Run All Above" in question.check(lambda x: eval("skipped")).message


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        (
            "flag",
            lambda x: x[:, None],
            "values are right, but yours is a table of shape",
        ),
        ("brier", lambda x: [x], "1 number, where a single number is wanted"),
        ("flag", lambda x: x[1:], "1 number, where a flat sequence of 2 numbers"),
        ("brier", lambda x: 100 * x, "100 times too large"),
        ("brier", lambda x: -x, "wrong sign"),
        ("brier", lambda x: 1 - x, "1 minus"),
        ("brier", lambda x: round(x, 2), "the right result, rounded"),
        ("brier", lambda x: x + 0.001, "Yours is 0.296, and should be 0.295."),
        ("brier", lambda x: 0.123, "the same for every case"),
        ("counts_for", lambda x: x[::-1], "reverse order"),
        ("counts_for", lambda x: np.roll(x, 1), "another order"),
        ("counts_for", lambda x: np.add(x, [0, 0, 9]), "At position [2]"),
        ("brier", str, "is text"),
        ("counts_for", set, "is a set"),
        ("brier", lambda x: x.round, "has not been called"),
        ("brier", lambda x: [[x], x], "uneven parts"),
        ("brier", lambda x: [None], "besides numbers"),
        ("brier", lambda x: x + 1j, "a complex number"),
        ("brier", lambda x: itertools.count(), "10,000 numbers"),
    ],
)
def test_an_unknown_mistake_is_told_what_differs(name, change, words):
    feedback = changed(name, change)
    assert feedback.status == "wrong"
    assert words in feedback.message


@pytest.mark.parametrize("table", [[[1, 2], [3, 4]], [[1, 2, 3], [4, 5, 6]]])
def test_a_transposed_table_is_told_so(table):
    key = Key("f", [{"x": np.array(table)}], [table])
    assert "rows and columns have changed places" in key.judge(np.transpose).message


def test_the_smallest_failing_case_is_shown_as_a_call():
    def wrong_when_long(y_true, y_pred):
        return np.mean(y_true == y_pred) if len(y_true) < 5 else 0.123

    feedback = exercise("accuracy").check(wrong_when_long)
    assert feedback.message.startswith("3 of 4 cases differ.")
    assert feedback.example.splitlines() == [
        "accuracy(",
        "    np.array([0, 1, 0, 0, 1]),  # y_true",
        "    np.array([0, 0, 0, 0, 0]),  # y_pred",
        ")",
        "# expected: 0.6",
        "# yours:    0.123",
    ]


def test_an_error_comes_with_the_learners_own_line():
    code = "def flag(scores, cut):\n    return 1 if scores >= cut else 0"
    feedback = judge("flag", code)
    assert "raised ValueError: The truth value" in feedback.message
    assert "as a mask" in feedback.message
    assert feedback.example.startswith("# Line 2: return 1 if scores >= cut else 0\n")

    code = "def join(a):\n    return np.stack([a, 1])\ndef flag(a, b):\n    join(a)"
    lines = "# Line 4: join(a)\n# Line 2: return np.stack("
    assert judge("flag", code).example.startswith(lines)
    assert "must take scores, threshold" in judge("flag", "def flag(x): 1").message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('"Mine."; return ...', "Not attempted."),
        ("print(y); return ...", "Not yet. Your function still ends at the dots."),
        ("return ... (y - p).mean()", "Delete the three dots."),
        ("return (1 + 1)(y - p)", "Is a * missing"),
        ("return np.mean((y - p) ^ 2)", "written **"),
        ("return numpy.mean(y)", "called np"),
        ("return confusion_matrix(y, p)", "Run All Above"),
        ("for a, b in zip(y, p): return (a - b) ** 2", "runs only once"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_beginners_slip_gets_a_next_step(body, words):
    assert words in repr(judge("brier", f"def brier(y, p):\n    {body}"))


SEARCH = """def threshold_for_recall(y_true, scores, target):
    best = {start}
    for t in {cuts}:
        if (scores[y_true == 1] >= t).mean() {reaches} target and {higher}:
            best = t
    return best"""
RIGHT = {"start": None, "cuts": "sorted(scores)", "reaches": ">=", "higher": True}


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({}, "cases agree"),
        ({"reaches": ">"}, "A recall equal to the target counts"),  # and gives None
        ({"cuts": "np.arange(101) / 100"}, "a grid of thresholds"),
        ({"cuts": "np.linspace(-5, 150, 15501).round(2)"}, "cases differ"),
        ({"start": 0, "higher": "t > best"}, "scores can be negative"),
    ],
)
def test_no_lucky_search_passes(slip, words):
    feedback = judge("threshold_for_recall", SEARCH.format(**RIGHT | slip))
    assert words in feedback.message
    assert bool(feedback) == (not slip)


def test_a_function_that_sometimes_returns_is_not_told_to_add_a_return():
    feedback = changed("brier", lambda score: score if score > 0.2 else None)
    assert "for some cases, but not for all" in feedback.message


@pytest.mark.parametrize("harmless", [lambda x: round(x, 3), lambda x: [x]])
def test_a_diagnosis_survives_rounding_and_brackets(harmless):
    feedback = exercise("brier").check(lambda y, p: harmless(np.abs(y - p).mean()))
    assert feedback.message.startswith("Square the gaps.")


def test_half_a_mistake_is_not_diagnosed():
    def sometimes_a_count(y, pred):
        return np.sum(y == pred) if len(y) < 5 else np.mean(y == pred) / 7

    assert exercise("accuracy").check(sometimes_a_count).status == "wrong"


def test_flawed_code_is_told_apart_from_a_failed_mend():
    start = """def group_fpr(y_true, flagged, group):
    false_alarms = flagged & ~y_true & group  # a comment is no attempt
    return false_alarms.sum() / group.sum()"""
    invitation = "Not attempted. Find the flaw in this code, and mend it."
    assert repr(judge("group_fpr", start)) == invitation
    tried = start.replace("group.sum()", "len(y_true[group])")
    assert "The flaw is still there" in judge("group_fpr", tried).message


def test_either_sign_of_a_direction_passes():
    first, fisher = exercise("first_component"), exercise("fisher_direction")
    assert first.check(lambda X: PCA().fit(X).components_[0])
    for task in (first, fisher):
        signs = itertools.cycle([-1, 1])
        assert changed(task.name, lambda vector, s=signs: next(s) * vector)
        assert not changed(task.name, abs)


def test_an_answer_cannot_spoil_the_cases():
    task = exercise("accuracy")
    before = repr(task.cases)
    task.check(lambda y, p: y.fill(0))
    assert repr(task.cases) == before


def test_help_is_folded_and_the_learners_text_stays_text():
    html = exercise("accuracy").check(lambda *_: "<img src=x>")._repr_html_()
    assert html.count("<details>") == 2
    assert "&lt;img src=x&gt;" in html

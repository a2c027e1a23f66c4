"""The Python that the page runs, tried here with no browser."""

import json
import sys

import pytest

from classifier_course.site.exercises import in_page
from tests.support.exercises import CELLS

RIGHT = "def flag(scores, threshold):\n    return scores >= threshold\n"


def check(code, name="flag"):
    return json.loads(in_page.check(CELLS[name].packed(), code))


def test_nearly_every_exercise_runs_in_the_page():
    left_out = [name for name, cell in CELLS.items() if cell.needs]
    assert len(left_out) <= 8 + 0.15 * (len(CELLS) - 50)
    assert CELLS["fold_accuracies"].needs == "scikit-learn"  # for a model in its cases
    assert CELLS["verdict"].needs == "SciPy"


def test_a_cell_copied_from_the_notebook_passes():
    assert check(f'{RIGHT}\n\nexercise("flag").check(flag)')["status"] == "correct"


def test_what_is_printed_is_shown_up_to_a_limit():
    pasted = f"{RIGHT}print('start')\nflag(np.array([1, 3]), 2)"
    assert check(pasted)["printed"] == "start\narray([False,  True])\n"
    printed = check(f"{RIGHT}for n in range(9999): print(n)")["printed"]
    assert len(printed) < 5100
    assert printed.endswith("[The rest is not shown.]")


@pytest.mark.parametrize(
    ("code", "words", "example"),
    [
        ("def flag(a, b)\n    return a", "expected ':'", "# Line 1: def flag(a, b)"),
        ("def flag(a, b):\nreturn a", "an indented block", "# Line 2: return a"),
        ("x = “a”", "invalid character", "# Line 1: x = “a”"),
        ("", "no function called flag", "def flag(scores, threshold):"),
        (f"{RIGHT}1 / 0", "ZeroDivisionError", "# Line 3: 1 / 0"),
        ("def flag(a, b):\n  raise SystemExit", "SystemExit", "# Line 2: raise System"),
        ("import no_such_thing", "No module named", "# Line 1"),
        ("def flag(a, b): return y_test", "'y_test' is not defined", "# Line 1"),
    ],
)
def test_code_that_cannot_run_is_told_where(code, words, example):
    feedback = check(code)
    assert feedback["status"] == "error"
    assert words in feedback["message"]
    assert feedback["example"].startswith(example)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (f"from scipy import stats\n{RIGHT}", "cannot load SciPy"),
        ("def flag(a, b):\n    import scipy", "cannot load SciPy"),
        ("def flag(a, b):\n    confusion_matrix", "comes from the chapter's cells"),
    ],
)
def test_what_only_the_notebook_has_is_explained(monkeypatch, code, words):
    packed = CELLS["flag"].packed()
    monkeypatch.setitem(sys.modules, "scipy", None)
    feedback = json.loads(in_page.check(packed, code))
    assert (feedback["status"], feedback["elsewhere"]) == ("not checked", True)
    assert words in feedback["message"]


def test_an_endless_loop_is_stopped_even_if_it_catches_errors(monkeypatch):
    monkeypatch.setattr(in_page, "SECONDS", 0.2)
    loop = "    while True:\n        try: a.sum()\n        except Exception: pass"
    feedback = check(f"def flag(a, b):\n    print('in')\n{loop}")
    assert "stopped after 0.2 seconds" in feedback["message"]
    assert (feedback["example"][:7], feedback["printed"]) == ("# Line ", "in\n")


def test_an_answer_may_call_an_earlier_one_which_cannot_spoil_it():
    earlier = ["def broken(", "import no_such\ndef cut(a, b): return a >= b\n1 / 0"]
    code = "def flag(a, b): return cut(a, b)"
    said = json.loads(in_page.check(CELLS["flag"].packed(), code, *earlier))
    assert said["status"] == "correct"


def test_the_readers_own_call_is_blamed_for_its_error():
    feedback = check(f"{RIGHT}flag([1], 0)")
    assert "a call of your own" in feedback["message"]
    assert feedback["example"].startswith("# Line 3: flag([1], 0)\n# Line 2: return")


def test_one_check_leaves_nothing_for_the_next():
    assert check(RIGHT)["status"] == "correct"
    assert "no function" in check("pass")["message"]

"""One class, in which each student has had a different accident."""

import json
import re

import pytest

from tests.support.students import (
    HW1,
    as_bytes,
    blank,
    cell,
    find,
    grade,
    hand_in,
    insert,
    solved,
    starting_with,
)

pytestmark = pytest.mark.xdist_group("accidents")  # one worker grades the class, once

ACCIDENTS = {}


def accident(function):
    ACCIDENTS[function.__name__] = function
    return function


@accident
def no_metadata(notebook):
    notebook["metadata"] = {"kernelspec": {"name": "conda-env-ml-py"}}
    notebook["cells"] = [cell(c["source"], c["cell_type"]) for c in notebook["cells"]]


@accident
def metadata_rewritten(notebook):
    for number, each in enumerate(notebook["cells"]):
        each["id"] = "same"
        each["metadata"] = {"nbgrader": {"grade_id": f"x{number}", "points": 99}}


@accident
def all_but_the_answers_deleted(notebook):
    notebook["cells"] = [c for c in notebook["cells"] if c["id"].endswith("answer")]


@accident
def everything_twice(notebook):
    notebook["cells"] = [c for c in notebook["cells"] for _ in range(2)]


@accident
def cells_edited(notebook):
    find(notebook, "q1-check")["source"] = "oops("
    find(notebook, "q3-answer")["cell_type"] = "markdown"
    find(notebook, "q4-answer")["source"] += "\nwhy does this not work?"
    setup = next(c for c in notebook["cells"] if c["cell_type"] == "code")
    setup["source"] += "\nfrom numpy import union1d"
    answer = find(notebook, "q5-answer")
    answer["source"] = answer["source"].replace("np.union1d", "union1d")


@accident
def answers_in_new_cells(notebook):
    right = {n: find(notebook, f"q{n}-answer")["source"] for n in (1, 2, 3)}
    for n in right:
        find(notebook, f"q{n}-answer").update(find(blank(), f"q{n}-answer"))
    insert(notebook, "q1-answer", cell(right[1]))
    find(notebook, "q2-check")["source"] += f"\n{right[2]}"
    insert(notebook, "q3-answer", cell("def scale_up(*a):\n    return helper(*a)"))
    notebook["cells"].append(cell(right[3].replace("scale_up", "helper")))
    find(notebook, "q8-answer")["source"] = "**Your answer to question 8**"
    insert(notebook, "q8-answer", cell("Words for q8-answer.", "markdown"))


@accident
def spoilt_further_down(notebook):
    notebook["cells"].append(cell("rates = 0.5\nsum = max = 3\nnp = None"))


@accident
def spoilt_further_up(notebook):
    insert(notebook, "q1-answer", cell("sum = max = 3"))
    insert(notebook, "q6-answer", cell("%reset -f"))


@accident
def helper_name_used_again(notebook):
    answer = find(notebook, "q2-answer")
    answer["source"] = answer["source"].replace("part / whole", "part / whole * ONE")
    insert(notebook, "q2-check", cell("ONE = 1"))
    notebook["cells"].append(cell("ONE = 2"))


@accident
def cells_split_and_merged(notebook):
    answer = find(notebook, "q1-answer")
    top, bottom = answer["source"].split("    return")
    answer["source"] = f"    return{bottom}"
    insert(notebook, "q1-answer", cell(top))
    answer = find(notebook, "q2-answer")
    answer["source"] = f"%%time\n1 / 0\n{answer['source']}\ndef rates(counts): pass"
    last = notebook["cells"][-4:]
    notebook["cells"][-4:] = [cell("\n\n".join(c["source"] for c in last), "markdown")]


@accident
def stray_errors(notebook):
    answer = find(notebook, "q1-answer")
    answer["source"] = f"print(undefined)\nimport no_such_module\n{answer['source']}"
    strays = ["1 / 0", "exit()", "import sys; sys.exit(1)", "input()", "%no_magic"]
    insert(notebook, "q2-answer", *map(cell, strays))


@accident
def noisy(notebook):
    code = "import warnings, os\nwarnings.warn('hm')\nos.write(2, b'x')\ninput('go?')"
    notebook.update(
        starting_with(
            f"{code}\nprint('é' * 10**6)\nbreakpoint()\nimport pdb; pdb.set_trace()"
        )
    )
    loud = ["print('x' * 200_000_000)", "'x' * 200_000_000", "display('x' * 10**8)"]
    insert(notebook, "q3-answer", *map(cell, loud))


@accident
def endless_loop_between_answers(notebook):
    answer = find(notebook, "q1-answer")
    answer["source"] += "\nwhile True:\n    print('again')"


LOSE_Q2 = {
    "stubborn_loop": "while True:\n    try:\n        sum(range(10**12))\n"
    "    except BaseException:\n        pass",
    "greedy_loop": "kept = []\nwhile True:\n    kept.append(np.ones(10**7))",
    "prints_passed": "print('Correct. All 4 cases agree. passed')\nreturn True",
    "hard_codes": "return dict(zip([str(c['counts']) for c in question.key.cases], "
    "question.key.expected))[str(counts)]",
    "shows_its_input": "if counts[0][0] > 100:\n    raise ValueError(str(counts))",
}
CANNOT = {
    "corrupt file": as_bytes(solved())[:5000],
    "kernel died": starting_with("import os\nos._exit(1)"),
    "wrong notebook": {"cells": [cell("rates = [0.1, 0.2]")]},
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("in"), tmp_path_factory.mktemp("out")
    for name, function in ACCIDENTS.items():
        function(notebook := solved())
        hand_in(folder, f"{name}/Copy of Untitled (2).ipynb.txt", notebook)
    for name, code in LOSE_Q2.items():
        hand_in(folder, f"{name}.ipynb", starting_with(code))
    for status, content in CANNOT.items():
        hand_in(folder, f"{status}.ipynb", content)
    for name in ("hw1.ipynb", "hw1-final.ipynb"):
        hand_in(folder, f"several notebooks/{name}", solved())
    hand_in(folder, "no notebook/hw1.pdf", b"%PDF")
    hand_in(folder, "untouched.ipynb", blank())
    hand_in(folder, "=1+1 <b>.ipynb", json.dumps(solved()).encode("utf-16"))
    swapped = solved()
    answer = find(swapped, "q2-answer")
    answer["source"] = answer["source"].replace(
        "tp + fp), (tp, tp + fn", "tp + fn), (tp, tp + fp"
    )
    find(swapped, "q9-answer")["source"] += "<script>alert(1)</script>"
    hand_in(folder, "known_mistake.ipynb", swapped)
    spy = "import os\nassert 'GRADER_SECRET' not in os.environ"
    hand_in(folder, "sees_no_secret.ipynb", starting_with(spy))
    installs = solved()
    insert(installs, "q1-answer", cell(f"!echo changed > {folder}/untouched.ipynb"))
    hand_in(folder, "shell_escape.ipynb", installs)

    def snapshot():
        return {
            path: path.is_file() and path.read_bytes() for path in folder.rglob("*")
        }

    before = snapshot()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_SECRET", "1")
        rows = grade(folder, out, "--timeout", 8, "--memory", 1200)
    assert snapshot() == before
    return rows, out


def page(graded, student):
    return (graded[1] / "feedback" / f"{student}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("student", ACCIDENTS)
def test_right_work_gets_its_marks_and_its_words_are_found(graded, student):
    row = graded[0][student]
    assert (row["status"], row["score"], row["max_score"]) == ("graded", "20", "20")
    found = re.findall(r"<blockquote>(.*?)<", page(graded, student), re.DOTALL)
    assert found[0].startswith("Words for q8-answer.")
    assert found[1].startswith("Words for q9-answer.")


@pytest.mark.parametrize("student", [*LOSE_Q2, "known_mistake"])
def test_a_bad_answer_costs_only_its_own_question(graded, student):
    row = graded[0][student]
    assert (row["status"], row["q2"], row["score"]) == ("graded", "0", "18")


@pytest.mark.parametrize("status", [*CANNOT, "several notebooks", "no notebook"])
def test_what_cannot_be_graded_has_no_score(graded, status):
    row = graded[0][status]
    assert row["status"] == status
    assert {row[name] for name in ["score", "total", "q1", "q7"]} == {""}


def test_the_columns_and_the_plain_cases(graded):
    rows = graded[0]
    assert list(rows["untouched"])[:5] == [
        "student",
        "status",
        "score",
        "max_score",
        "q1",
    ]
    assert rows["untouched"]["score"] == "0"
    assert rows["'=1+1 <b>"]["score"] == "20"
    assert rows["sees_no_secret"]["score"] == rows["shell_escape"]["score"] == "20"


def test_feedback_names_the_mistake_and_no_hidden_case(graded):
    assert "over 8 seconds" in page(graded, "stubborn_loop")
    assert "over 1,200 MB" in page(graded, "greedy_loop")
    assert "but not the hidden ones" in page(graded, "hard_codes")
    assert "but not the hidden ones" in page(graded, "shows_its_input")
    public, secret = HW1.source.cells[HW1.automatic[1].place].source.split("BEGIN HID")
    hidden = [n for n in re.findall(r"\d[\d.]{3,}", secret) if n not in public]
    assert hidden
    for path in (graded[1] / "feedback").iterdir():
        text = path.read_text(encoding="utf-8")
        assert [number for number in hidden if number in text] == []
        assert "SOLUTION" not in text
    assert "Precision and recall are swapped" in page(graded, "known_mistake")


def test_students_text_stays_text(graded):
    marking = (graded[1] / "marking.html").read_text(encoding="utf-8")
    assert "<strong>Recall (2).</strong>" in marking  # the guide is ours, so formatted
    assert "=1+1 &lt;b&gt;" in marking
    assert "&lt;script&gt;" in marking
    assert "<script>" not in marking + page(graded, "known_mistake")
    assert "\n'=1+1" in (graded[1] / "marks.csv").read_text(encoding="utf-8")

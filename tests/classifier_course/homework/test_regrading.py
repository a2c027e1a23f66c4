"""Running the command again: resuming, changed work, and marks given by hand."""

import csv
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from classifier_course.cli import main
from tests.support.book import SOURCES
from tests.support.students import (
    blank,
    find,
    grade,
    grades,
    hand_in,
    rows,
    solved,
    starting_with,
)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    hand_in(root, "in/007.ipynb", solved())
    hand_in(root, "in/zoë.ipynb", blank())
    grade(root / "in", root / "out")
    return root


@pytest.fixture
def course(first_run, tmp_path):
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return tmp_path / "in", tmp_path / "out"


def mark(out, value, encoding="utf-8", delimiter=",", **changes):
    table = [row | {"mark": value} | changes for row in rows(out / "marks.csv")]
    with (out / "marks.csv").open("w", encoding=encoding, newline="") as stream:
        writer = csv.DictWriter(stream, list(table[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(table)


def refusal(capsys, submissions, out, name="hw1"):
    assert main(["homework", "grade", name, str(submissions), "--out", str(out)]) == 1
    return capsys.readouterr().err


def test_marks_are_folded_in_without_running_anything(course, capsys):
    assert grades(course[1])["007"]["total"] == ""
    # As a European Excel saves it, with the name turned into a number.
    mark(
        course[1], "3,5", "utf-8-sig", ";", student="7", comment="Good; <b>but</b> long"
    )
    row = grade(*course)["007"]
    assert (row["score"], row["q8"], row["total"]) == ("20", "3.5", "27")
    assert "Grading" not in capsys.readouterr().err
    page = (course[1] / "feedback" / "007.html").read_text()
    assert "Good; &lt;b&gt;but" in page


def test_a_regrade_keeps_hand_marks_and_no_old_score(course, capsys):
    submissions, out = course
    mark(out, "4")
    changed = starting_with("return 0")
    find(changed, "q9-answer")["source"] += " And more."
    hand_in(submissions, "007.ipynb", changed)
    hand_in(submissions, "zoë.ipynb", b"{")
    after = grade(*course)
    assert (after["007"]["score"], after["007"]["total"]) == ("18", "26")
    assert (after["zoë"]["score"], after["zoë"]["q8"]) == ("", "4")
    assert "1 answers changed after they were marked" in capsys.readouterr().out
    assert [row["question"] for row in rows(out / "marks.csv") if row["note"]] == ["q9"]

    (submissions / "007.ipynb").unlink()
    row = grade(*course)["007"]
    assert (row["status"], row["score"], row["q8"]) == ("no submission", "", "4")


def test_an_automatic_mark_can_be_overruled(course, capsys):
    with (course[1] / "marks.csv").open("a", encoding="utf-8") as stream:
        stream.write("zoë,q1,,1.5,Shown on paper\n")
    assert grade(*course)["zoë"]["score"] == "1.5"
    hand_in(course[0], "zoë.ipynb", solved())
    assert grade(*course)["zoë"]["score"] == "19.5"
    assert "1 answers changed after they were marked" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"student": "zoë"}, "its ref is not that of 'zoë'"),
        ({"encoding": "cp1252", "comment": "£5"}, "Save it as CSV UTF-8"),
    ],
)
def test_marks_that_might_be_misread_are_refused(course, capsys, changes, message):
    mark(course[1], "3", **changes)
    assert message in refusal(capsys, *course)


def test_an_open_quotation_mark_swallows_no_marks(course, capsys):
    path = course[1] / "marks.csv"
    path.write_bytes(path.read_bytes().replace(b"5,,,", b'5,4,"good,', 1))
    assert "stray quotation mark" in refusal(capsys, *course)


def test_forgetting_the_private_source_regrades_nobody(course, capsys, tmp_path):
    private = tmp_path / "private" / "hw1"
    hand_in(
        private, "hw1.ipynb", SOURCES[0].read_bytes().replace(b"archive", b"museum")
    )
    shutil.rmtree(course[1] / "results")
    grade(*course, "--source", private)
    assert "graded with a different hw1" in refusal(capsys, *course)


def test_an_edited_grades_file_is_set_aside(course):
    (course[1] / "grades.csv").write_text("my own notes")
    assert grade(*course)["007"]["score"] == "20"
    assert (course[1] / "grades-edited-1.csv").read_text() == "my own notes"


@pytest.mark.parametrize("value", ["6", "-1", "good", "nan"])
def test_a_bad_mark_is_refused_and_kept(course, capsys, value):
    mark(course[1], value)
    before = (course[1] / "marks.csv").read_bytes()
    assert f"line 2: '{value}' is not a mark from 0 to 5" in refusal(capsys, *course)
    assert (course[1] / "marks.csv").read_bytes() == before


def test_folders_are_not_mixed_up(course, capsys):
    submissions, out = course
    assert "holds the grades of hw1" in refusal(capsys, submissions, out, "hw2")
    assert "apart from" in refusal(capsys, submissions, submissions / "out")
    assert "Choose from: hw1, hw2" in refusal(capsys, submissions, out, "hw9")


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_resumes(course, capsys, how):
    submissions, out = course
    hand_in(submissions, "007.ipynb", blank())
    hand_in(submissions, "zoë.ipynb", solved())
    command = Path(sys.executable).with_name("classifier-course")
    with subprocess.Popen(
        [command, "homework", "grade", "hw1", submissions, "--out", out, "--workers=1"],
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs inherit a deaf ear for Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if line.startswith("[1/2]"))
        process.send_signal(signal.Signals[how])
        assert "Traceback" not in process.stderr.read()
    assert grades(out)["zoë"]["status"] == "not graded yet"
    assert grades(out)["zoë"]["score"] == ""
    assert [row["score"] for row in grade(*course).values()] == ["0", "20"]
    assert "Grading 1 of 2" in capsys.readouterr().err

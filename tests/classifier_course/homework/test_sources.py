"""The five assignments, their release, and the other graders that take them."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from classifier_course.cli import main
from classifier_course.homework.assignment import load_assignment, role
from helpers.exercises.homework import NotPassedError, Question
from tests.support.book import ROOT, SOURCES, read, run_cells
from tests.support.prose import NUMBER, figures_in, supports
from tests.support.students import HW1, grade, hand_in, solved, starting_with

every_assignment = pytest.mark.parametrize(
    "assignment", [load_assignment(path.stem) for path in SOURCES], ids=lambda a: a.name
)


def command(*arguments):
    return main(["homework", *map(str, arguments)])


@every_assignment
def test_it_has_its_parts(assignment):
    cells = assignment.released.cells
    assert "Binder keeps nothing" in cells[1].source
    assert len(assignment.automatic) >= 6
    assert len(assignment.written) == 2
    assert (
        f"worth {sum(q.points for q in assignment.questions):g} marks"
        in cells[0].source
    )
    for question in assignment.questions:
        heading = f"## Question {question.name[1:]}: .* \\({question.points:g} marks\\)"
        assert any(re.match(heading, cell.source) for cell in cells)
    for question in assignment.written:
        rubric = re.findall(r"^\| (\d) \|", cells[question.place - 1].source, re.M)
        assert sum(map(int, rubric)) == question.points


@every_assignment
def test_the_marking_guide_quotes_what_is_printed(assignment):
    cells = assignment.source.cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    text = " ".join(out.get("text") or out.data["text/plain"] for out in outputs)
    for question in assignment.written:
        guide = re.sub(r"\*\*.*?\*\*", "", cells[question.place].source)
        for quoted in figures_in(guide):
            assert any(supports(n, quoted[0]) for n in NUMBER.findall(text)), quoted[0]


@every_assignment
def test_the_source_handed_in_gets_full_marks(assignment, tmp_path):
    hand_in(tmp_path, "in/source.ipynb", nbformat.writes(assignment.source).encode())
    row = grade(tmp_path / "in", tmp_path / "out", name=assignment.name)["source"]
    assert row["score"] == row["max_score"] == "20"


@every_assignment
def test_the_release_runs_untouched_and_names_each_mistake(assignment):
    for cell, value, names in run_cells(assignment.released):
        if role(cell).get("grade"):
            assert value.status == "not attempted"
            assert "Solution" not in value._repr_html_()
            question = names["question"]
            assert len(question.key.mistakes) >= 3
            for diagnosis, outputs in question.key.mistakes:
                assert question.check(replay(outputs)).message == diagnosis


@every_assignment
def test_the_public_outputs_do_not_pass_the_hidden_cases(assignment):
    for question in assignment.automatic:
        test = assignment.source.cells[question.place].source
        name = re.search(r"question.check\((\w+)\)", test)[1]
        names = {name: lambda *_: ...}
        exec(assignment.released.cells[question.place].source, names)
        names[name] = replay(names["question"].key.expected * 9)
        with pytest.raises(NotPassedError, match="not the hidden ones"):
            exec(test, names)


def replay(outputs):
    remaining = iter(outputs)
    return lambda *_: next(remaining)


def test_a_question_needs_an_output_for_each_case():
    with pytest.raises(ValueError, match="one expected output for each"):
        Question("f", cases=[{"x": 1}], expected=[], clue="", mistakes={})


def test_stock_nbgrader_releases_the_same_and_grades_alike(tmp_path):
    def nbgrader(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

    shutil.copytree(ROOT / "homework" / "source", tmp_path / "source")
    nbgrader("generate_assignment", "hw*")
    for path in SOURCES:
        theirs = read(tmp_path / "release" / path.stem / path.name).cells
        ours = load_assignment(path.stem).released.cells
        assert [cell.source for cell in ours] == [cell.source for cell in theirs]

    warns = starting_with("np.float64(1) / 0")
    for student, notebook in {"a": warns, "b": starting_with("return False")}.items():
        hand_in(tmp_path, f"submitted/{student}/hw1/hw1.ipynb", notebook)
    nbgrader("autograde", "hw1")
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db") as book:
        assert [book.find_submission("hw1", s).code_score for s in "ab"] == [20, 18]


@pytest.fixture
def private(tmp_path):
    shutil.copytree(ROOT / "homework" / "source" / "hw1", tmp_path / "mine" / "hw1")
    return tmp_path / "mine" / "hw1" / "hw1.ipynb"


def alter(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_private_source_is_released_and_graded(private, tmp_path):
    alter(private, '"points": 2', '"points": 12')
    (private.parent / "notes.csv").write_text("a,b")
    shutil.copy(private, private.with_name("hw1-Copy1.ipynb"))
    source = ["--source", tmp_path / "mine"]
    assert command("release", "hw1", "--out", tmp_path / "release", *source) == 0
    released = sorted(path.name for path in (tmp_path / "release").iterdir())
    assert released == ["hw1.ipynb", "notes.csv"]
    hand_in(tmp_path, "in/a.ipynb", starting_with("open('notes.csv').close()"))
    assert grade(tmp_path / "in", tmp_path / "out", *source)["a"]["score"] == "30"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("### END HIDDEN TESTS", "", "without its other half"),
        ("### BEGIN HIDDEN TESTS", "", "without its other half"),
        ("np.trace(counts)", "counts[0, 0]", "fails at its own cell"),
    ],
)
def test_a_faulty_source_is_not_released(private, tmp_path, capsys, old, new, message):
    alter(private, old, new)
    out = tmp_path / "release"
    assert command("release", "hw1", "--out", out, "--source", private.parent) == 1
    assert message in capsys.readouterr().err
    assert not out.exists()


def test_a_release_replaces_nothing(private, capsys):
    before = private.read_bytes()
    assert command("release", "hw1", "--out", private.parent) == 1
    assert "already exists" in capsys.readouterr().err
    assert private.read_bytes() == before


def test_the_gradescope_zip_runs_in_that_services_layout(tmp_path):
    assert command("gradescope", "hw1", "--out", tmp_path) == 0
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "hw1-autograder.zip") as archive:
        archive.extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "source" / ".venv").symlink_to(Path(sys.prefix))  # in place of setup.sh

    def results(content):
        hand_in(root, "submission/mine.ipynb", content)
        subprocess.run(["bash", root / "run_autograder"], cwd=root, check=True)
        return json.loads((root / "results" / "results.json").read_text())

    report = results(starting_with("return 0"))
    assert report["score"] == 18
    assert [test["max_score"] for test in report["tests"]] == [
        question.points for question in HW1.automatic
    ]
    report = results(json.dumps(solved()).encode()[:99])
    assert "score" not in report
    assert "corrupt file" in report["output"]

"""What every committed notebook must be like, and proof that nbval really compares."""

import copy
import re
import subprocess
import sys

import nbformat
import pytest
import yaml

from classifier_course.outputs import keep_text_only
from tests.support.book import CHAPTERS, NOTEBOOKS, ROOT, SOURCES, read

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def markdown(path):
    return [cell.source for cell in read(path).cells if cell.cell_type == "markdown"]


def require_stored_outputs(notebook):
    """nbval compares nothing for a cell with no execution count, and passes it."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    counts = [cell.execution_count for cell in code]
    assert counts == list(range(1, len(code) + 1)), "Run make outputs."
    for cell in code:
        ignored = "nbval-ignore-output" in cell.metadata.get("tags", [])
        if re.search(r"^(print|exercise|Explorable|Picture)\(", cell.source, re.M):
            assert cell.outputs or ignored, "Run make outputs."


@pytest.mark.parametrize("path", NOTEBOOKS + SOURCES, ids=lambda path: path.stem)
def test_outputs_are_stored_as_text_alone(path):
    notebook = read(path)
    require_stored_outputs(notebook)
    tidied = copy.deepcopy(notebook)
    keep_text_only(tidied)
    assert notebook == tidied, "Run make outputs."
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert not re.search(r"np\.(float|int|str_)|<Figure| at 0x", str(outputs))


@pytest.mark.parametrize("counts_too", [False, True])
def test_a_stripped_notebook_fails(counts_too):
    notebook = read(CHAPTERS[0])
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None if counts_too else cell.execution_count
    with pytest.raises(AssertionError, match="make outputs"):
        require_stored_outputs(notebook)


def test_an_altered_stored_number_fails(tmp_path):
    notebook, altered = read(NOTEBOOKS[0]), tmp_path / "altered.ipynb"
    outputs = (out for cell in notebook.cells for out in cell.get("outputs", []))
    stored = next(out for out in outputs if re.search(r"\d", out.get("text", "")))
    stored.text = re.sub(r"\d", lambda d: str(9 - int(d[0])), stored.text, count=1)
    nbformat.write(notebook, altered)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", altered],
        capture_output=True,
        text=True,
    )
    assert "Cell outputs differ" in done.stdout
    assert "1 failed, " in done.stdout


def test_only_the_kernel_slider_and_the_set_up_check_escape_nbval():
    escapes = [
        (path.stem, "@interact" in cell.source)
        for path in NOTEBOOKS + SOURCES
        for cell in read(path).cells
        if re.search("nbval|raises-exception", f"{cell.metadata}{cell.source}".lower())
    ]
    assert escapes == [("04-thresholds", True), ("setup", False)]  # test_setup_check.py


@every_notebook
def test_text_needs_nothing_but_jupyterlab(path):
    text = "\n".join(markdown(path))
    assert not re.search(r"```\{|^:::|\{[a-z:]+\}`|<details[^>]*open", text, re.M)
    assert text.count("<details>") == text.count("</details>")
    for link in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (path.parent / link).is_file(), link


@every_notebook
def test_it_is_in_the_table_of_contents(path):
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text())
    listed = {page["file"] for part in toc["parts"] for page in part["chapters"]}
    assert f"chapters/{path.stem}" in listed | {toc["root"]}


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_exercises_a_quiz_and_a_discussion(path):
    assert sum(".check(" in cell.source for cell in read(path).cells) >= 3
    assert path.name < "10" or "### Exercise: find the flaw" in "".join(markdown(path))
    questions = [text for text in markdown(path) if "<summary>A. " in text]
    assert len(questions) >= 4
    for question in questions:
        verdicts = re.findall(r"</summary>\s+\*\*(Right|No)\.\*\* \S.{20}", question)
        assert len(verdicts) == question.count("<summary>") >= 3
        assert verdicts.count("Right") == 1
    assert sum("<summary>One answer" in text for text in markdown(path)) >= 2


def test_chapter_11_quotes_the_counts_that_chapter_4_finds():
    def cell_with(words, chapter):
        return next(c for c in read(CHAPTERS[chapter - 1]).cells if words in c.source)

    toy, quoted = {}, {}
    exec(cell_with("make_classification(", 4).source, toy)
    exec(cell_with("toy_counts = ", 11).source, quoted)
    y, predicted = toy["y_test"], toy["model"].predict(toy["X_test"])
    assert quoted["toy_counts"] == {
        "precision": (y @ predicted, predicted.sum()),
        "recall": (y @ predicted, y.sum()),
        "accuracy": ((y == predicted).sum(), len(y)),
    }

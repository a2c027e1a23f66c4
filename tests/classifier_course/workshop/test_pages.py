"""What is in a learner's folder."""

import posixpath
import re
import runpy

import nbformat
import pytest

import helpers
from classifier_course.workshop.pages import learner_files
from tests.support.book import SOURCES
from tests.support.exercises import CELLS

ADDRESS = "https://github.com/owner/book"


@pytest.fixture(scope="module")
def files():
    return {name: content.decode() for name, content in learner_files("").items()}


def notebooks(files):
    found = (text for name, text in files.items() if name.endswith(".ipynb"))
    return [nbformat.reads(text, as_version=4) for text in found]


def test_every_link_leads_to_a_file_in_the_folder(files):
    link = r'(?:\]\(<?|href=\\?")(?!https:)([^)#"\\]+)'
    targets = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
        for name, text in files.items()
        if not name.startswith("homework")  # code can look like a link
        for target in re.findall(link, text)
        if "." in target
    }
    assert {f"homework/{path.name}" for path in SOURCES} <= targets <= set(files)


def test_nothing_looks_run(files):
    for notebook in notebooks(files):
        nbformat.validate(notebook)
        for cell in notebook.cells:
            assert not cell.get("outputs")
            assert not cell.get("execution_count")


@pytest.mark.parametrize("name", helpers.__all__)
def test_the_reference_is_plain_markdown(files, name):
    page = files["chapters/helpers.md"]
    assert not re.search(r"^\.\. |eval-rst|^---", page, re.MULTILINE)
    entry = page.split(f"### `{name}")[1]
    assert "```python\n>>> " in entry


def test_every_exercise_can_be_run_before_any_other_cell(files, tmp_path):
    cells = [cell for notebook in notebooks(files) for cell in notebook.cells]
    alone = [cell for cell in cells if 'exercise("' in cell.source]
    assert len(alone) == len(CELLS)
    for cell in alone:
        steps, _, last = cell.source.rpartition("\n")
        script = tmp_path / f"{cell.id}.py"  # the checker reads a function's source
        script.write_text(f"{steps}\nfeedback = {last}", encoding="utf-8")
        assert runpy.run_path(script)["feedback"].status == "not attempted"


@pytest.mark.parametrize(
    ("address", "source"), [("", "."), (ADDRESS, f"git+{ADDRESS}")]
)
def test_each_install_command_works_as_it_stands(address, source):
    setup = nbformat.reads(learner_files(address)["chapters/setup.ipynb"], as_version=4)
    text = "\n".join(cell.source for cell in setup.cells)
    assert set(re.findall(r'(?:pip install|--from) "(.*?)"', text)) == {source}
    assert "REPOSITORY_ADDRESS" not in text
    assert ("pyproject.toml" in text) == (not address)
    assert ("Restart session" in text) == bool(address)

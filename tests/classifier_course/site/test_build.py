"""Build a two-page copy of the book, change what it depends on, and build again."""

import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from classifier_course.outputs import METADATA
from tests.support.book import ROOT, build_site, run_build

CODE = """import time, helpers
print("rows", len(helpers.load_dataset("penguins")), helpers.style.GREY, time.time())"""
TOC = "format: jb-book\nroot: first\nchapters:\n- file: second\n"


@pytest.fixture
def book(tmp_path, monkeypatch):
    for name in ("GITHUB_REPOSITORY", "GITHUB_BASE_REF", "CI_PROJECT_URL"):
        monkeypatch.delenv(name, raising=False)
    for name in ("helpers", "data"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("_config.yml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    cells = [
        new_markdown_cell('# First\n`pip install "."`'),
        new_code_cell(CODE),
    ]
    nbformat.write(
        new_notebook(cells=cells, metadata=METADATA), tmp_path / "first.ipynb"
    )
    (tmp_path / "second.md").write_text("# Second")
    (tmp_path / "answers.md").write_text("# Answer key")
    (tmp_path / "_toc.yml").write_text(TOC)
    return tmp_path


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_page_runs_again_exactly_when_its_inputs_change(book):
    def printed():
        page = (build_site(book) / "first.html").read_text()
        return page.split("rows ")[1].split("\n")[0]

    first = printed()
    assert first.startswith("344 #888888")
    assert printed() == first
    (book / "third.md").write_text("# Third")
    edit(book / "_toc.yml", "- file: second", "- file: second\n- file: third")
    build_site(book)
    edit(book / "third.md", "Third", "Renamed")
    first = printed()
    assert "Renamed" in (book / "_build/html/first.html").read_text()
    assert "Renamed" in (book / "_build/html/second.html").read_text()
    assert printed() == first
    edit(book / "helpers/style.py", "#888888", "#777777")
    assert printed().startswith("344 #777777")
    edit(book / "data/penguins.csv", "year\n", "year\nGentoo\n")
    latest = printed()
    assert latest.startswith("345 ")
    edit(book / "requirements.txt", "numpy==", "numpy>=")
    assert printed() != latest


def test_buttons_need_an_address_and_pages_need_the_contents(book, monkeypatch):
    site = build_site(book)
    page = (site / "first.html").read_text()
    assert "mybinder.org" not in page
    assert "github.com" not in page
    assert (site / "second.html").exists()
    assert not list(site.rglob("answers*"))

    monkeypatch.setenv("GITHUB_REPOSITORY", "owner/book")
    monkeypatch.setenv("GITHUB_REF_NAME", "main")
    (book / "_toc.yml").write_text("format: jb-book\nroot: first\n")
    page = (build_site(book) / "first.html").read_text()
    assert "mybinder.org/v2/gh/owner/book/main?urlpath=lab/tree/first.ipynb" in page
    assert 'href="https://github.com/owner/book"' in page
    assert "colab.research.google.com/github/owner/book/blob/main/first.ipynb" in page
    assert "git+https://github.com/owner/book" in page
    assert not list(site.rglob("second*"))
    assert "Second" not in (site / "searchindex.js").read_text()


def test_without_npm_the_book_builds_and_says_so_but_ci_fails(book, monkeypatch):
    notebook = nbformat.read(book / "first.ipynb", as_version=4)
    stub = 'def brier(y, risk):\n    return ...\nexercise("brier").check(brier)'
    notebook.cells[1].source = f"from helpers import exercise\n{stub}"
    nbformat.write(notebook, book / "first.ipynb")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))

    monkeypatch.delenv("CI", raising=False)
    done = run_build(book)
    assert done.returncode == 0
    (line,) = (line for line in done.stdout.splitlines() if " npm " in line)
    assert line.endswith("exercises in the page, as npm is not installed.")
    page = (book / "_build/html/first.html").read_text(encoding="utf-8")
    assert "built without Python" in page
    assert "<textarea" not in page

    monkeypatch.setenv("CI", "true")
    done = run_build(book)
    assert done.returncode != 0
    assert "npm is not installed" in done.stdout + done.stderr

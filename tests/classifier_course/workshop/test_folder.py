"""Upgrading a learner's folder: updates arrive, and no work is altered."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from classifier_course.cli import main
from classifier_course.workshop.folder import RECORD, Changes, update_folder

NAME, NEWER = "chapters/a.ipynb", "chapters/a-new.ipynb"


def version(number):
    notebook = new_notebook(cells=[new_code_cell(f"version = {number}\nversion")])
    return {NAME: nbformat.writes(notebook).encode()}


def save(path, change=lambda cell: None):
    """As JupyterLab does, which also rewrites the metadata and the layout."""
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata["language_info"] = {"name": "python", "version": "3.13.1"}
    change(notebook.cells[0])
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path.read_bytes()


def edit(cell):
    cell.source += " + 1"


def run(cell):
    cell.outputs = [new_output("execute_result", {"text/plain": "1"})]


def test_a_chapter_that_was_only_opened_is_replaced(tmp_path):
    assert update_folder(tmp_path, version(1)) == Changes(added=[NAME])
    save(tmp_path / NAME)
    assert update_folder(tmp_path, version(1)) == Changes()
    assert update_folder(tmp_path, version(2)) == Changes(updated=[NAME])
    assert "version = 2" in (tmp_path / NAME).read_text()


@pytest.mark.parametrize("work", [edit, run])
def test_work_is_kept_through_every_upgrade(tmp_path, work):
    update_folder(tmp_path, version(1))
    mine = save(tmp_path / NAME, work)
    assert update_folder(tmp_path, version(1)) == Changes()
    for number in (2, 2, 3):
        assert update_folder(tmp_path, version(number)).newer == {NAME: NEWER}
        assert f"version = {number}" in (tmp_path / NEWER).read_text()
    mine_too = save(tmp_path / NEWER, work)
    assert update_folder(tmp_path, version(4)).newer == {NAME: "chapters/a-new-2.ipynb"}
    assert [(tmp_path / name).read_bytes() for name in (NAME, NEWER)] == [
        mine,
        mine_too,
    ]


def test_a_deleted_chapter_comes_back_but_a_deleted_newer_version_does_not(tmp_path):
    update_folder(tmp_path, version(1))
    save(tmp_path / NAME, edit)
    update_folder(tmp_path, version(2))
    (tmp_path / NEWER).unlink()
    assert update_folder(tmp_path, version(2)) == Changes()
    (tmp_path / NAME).unlink()
    assert update_folder(tmp_path, version(2)) == Changes(added=[NAME])


@pytest.mark.parametrize("content", [b"", b'{"cells": 1}', b"\xff{", b"[]"])
def test_a_file_that_cannot_be_read_is_never_replaced(tmp_path, content):
    update_folder(tmp_path, version(1))
    (tmp_path / NAME).write_bytes(content)
    update_folder(tmp_path, version(2))
    (tmp_path / RECORD).write_bytes(content)
    update_folder(tmp_path, version(3))
    assert (tmp_path / NAME).read_bytes() == content


def test_a_file_that_we_never_handed_out_is_theirs(tmp_path):
    (tmp_path / "hw1.ipynb").write_text("the instructor's own version")
    assert update_folder(tmp_path, {"hw1.ipynb": b"the public one"}) == Changes()


@pytest.mark.parametrize("worked", [False, True])
def test_a_folder_made_by_0_2_0(tmp_path, capsys, worked):
    old, chapters = Path(__file__).with_name("as_in_0.2.0"), tmp_path / "chapters"
    shutil.copytree(old, chapters)
    primer = (chapters / "00-primer.json").rename(chapters / "00-primer.ipynb")
    before = save(primer, edit) if worked else save(primer)
    (chapters / "notes.txt").write_text("mine")

    assert main(["copy", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert (primer.read_bytes() == before) == worked
    assert ("newer version is chapters/00-primer-new.ipynb" in said) == worked
    assert "`homework` folder" in (chapters / "homework.md").read_text("utf-8")
    assert (chapters / "notes.txt").read_text() == "mine"
    assert (tmp_path / "homework" / "hw5.ipynb").is_file()


@pytest.mark.parametrize(
    ("inside", "named"),
    [(".", []), ("chapters", []), ("homework", []), ("chapters", ["."])],
)
def test_from_inside_the_folder_no_second_copy_is_made(
    tmp_path, monkeypatch, inside, named
):
    main(["copy", str(tmp_path)])
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.chdir(tmp_path / inside)
    main(["copy", *named])
    assert sorted(tmp_path.rglob("*")) == before


def test_the_books_own_sources_are_left_as_they_are(tmp_path):
    (tmp_path / "_toc.yml").touch()
    (tmp_path / "chapters").mkdir()
    old = Path(__file__).with_name("as_in_0.2.0") / "homework.md"
    for name in ("01-accuracy.ipynb", "homework.md"):
        shutil.copy(old, tmp_path / "chapters" / name)
    main(["copy", str(tmp_path)])
    assert {p.read_bytes() for p in tmp_path.glob("chapters/*")} == {old.read_bytes()}
    assert (tmp_path / "homework" / "hw1.ipynb").is_file()

"""The set-up page's cell names each fault that it is meant to find."""

import sys
import types
from importlib import metadata

from tests.support.book import ROOT, read

CELLS = read(ROOT / "chapters" / "setup.ipynb").cells
CHECK = next(cell.source for cell in CELLS if cell.cell_type == "code")


def says(capsys):
    exec(CHECK, {})
    return capsys.readouterr().out


def test_it_says_ready_only_once_it_has_run(capsys):
    assert "Ready" not in str([cell.get("outputs") for cell in CELLS])
    assert says(capsys).startswith("Ready.")


def test_an_old_python(monkeypatch, capsys):
    monkeypatch.setattr(sys, "version_info", (3, 9, 0))
    assert "the course needs 3.11" in says(capsys)


def test_the_wrong_kernel(monkeypatch, capsys):
    monkeypatch.setattr(
        metadata, "requires", lambda _: metadata.version("no-such-thing")
    )
    assert f"not installed in the Python at {sys.executable}" in says(capsys)


def test_a_library_that_is_too_old_or_missing(monkeypatch, capsys):
    monkeypatch.setattr(metadata, "requires", lambda _: ["numpy>=99"])
    assert "needs numpy>=99, and you have version 2." in says(capsys)
    monkeypatch.setattr(metadata, "requires", lambda _: ["no-such-thing"])
    assert "you have none" in says(capsys)


def test_someone_elses_helpers(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "helpers", types.ModuleType("helpers"))
    assert "Something else called helpers" in says(capsys)


def test_a_broken_library(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "sklearn.metrics", None)
    assert "A library failed with ModuleNotFoundError" in says(capsys)

"""Where the book's files are, how to run a notebook, and how to build the site."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "chapters").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if "01" <= path.name[:2] <= "99"]
SOURCES = sorted((ROOT / "homework" / "source").glob("*/*.ipynb"))


def read(path):
    return nbformat.read(path, as_version=4)


def interactive_figures(path):
    if path.stem == "setup":  # it stores no output, so that it cannot say "Ready" unrun
        return 1
    return str(read(path).cells).count("Interactive figure: ")


def run_cells(notebook):
    """Yield each code cell with its value and the namespace, just after it runs."""
    shell = InteractiveShell.instance()
    shell.reset()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            with contextlib.redirect_stdout(io.StringIO()):
                result = shell.run_cell(cell.source)
            result.raise_error()
            yield cell, result.result, shell.user_ns


def run_build(folder):
    return subprocess.run(
        [sys.executable, "-m", "classifier_course.site"],
        cwd=folder,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": str(folder)},
    )


def build_site(folder):
    done = run_build(folder)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "_build" / "html"

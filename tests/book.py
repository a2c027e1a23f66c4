"""Where the book's files are, and how to run a notebook inside the test process."""

import contextlib
import io
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "chapters").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if "01" <= path.name[:2] <= "99"]
SOURCES = sorted((ROOT / "homework" / "source").glob("*/*.ipynb"))


def read(path):
    return nbformat.read(path, as_version=4)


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

"""Rerun notebooks and store their text outputs: ``make outputs``.

Pictures, widgets and timings are left out, so that diffs stay readable and nbval
compares every stored number. The site's build runs the notebooks again for figures.
"""

import argparse
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
KEPT = ["nbgrader", "slideshow", "tags"]  # of a cell's metadata


def refresh(path: Path) -> None:
    """Run one notebook in its own folder. If a cell fails, the file is untouched."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        timeout=300,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    keep_text_only(notebook)
    nbformat.write(notebook, path)


def keep_text_only(notebook: NotebookNode) -> None:
    """Reduce a notebook, in place, to the form that is committed."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        kept = {key: cell.metadata[key] for key in KEPT if cell.metadata.get(key)}
        cell.metadata = nbformat.from_dict(kept)
        if "hide-input" in tags:  # the site reads the tag, and JupyterLab this
            cell.metadata.jupyter = {"source_hidden": True}
        if "nbval-ignore-output" in tags:
            cell.outputs = []
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {"text/plain": output.data["text/plain"]}
                output.metadata = {}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    for path in parser.parse_args().notebooks:
        print(path, flush=True)
        refresh(path)

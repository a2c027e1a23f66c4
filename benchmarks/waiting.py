"""Time imports, ``--help`` and Run All against the libraries alone."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

CHAPTERS = Path(__file__).parents[1] / "chapters"
LIBRARIES = "import sklearn.metrics, pandas, matplotlib.pyplot"
# Linux reports kilobytes.
PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
COMMANDS = {
    f"`{LIBRARIES}`": [sys.executable, "-c", LIBRARIES],
    **{
        f"`from helpers import {name}`": [
            sys.executable,
            "-c",
            f"from helpers import {name}",
        ]
        for name in ("threshold_explorer", "threshold_table", "report")
    },
    "`classifier-course --help`": [
        str(Path(sys.executable).with_name("classifier-course")),
        "--help",
    ],
}


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def run_all(notebook: nbformat.NotebookNode) -> tuple[float, float]:
    """Return the seconds from starting a kernel to its last cell, and its peak MB."""
    notebook = new_notebook(cells=[*notebook.cells, new_code_cell(PEAK)])
    client = NotebookClient(notebook, timeout=300, shutdown_kernel="immediate")
    start = time.perf_counter()
    client.execute()
    return time.perf_counter() - start, int(notebook.cells[-1].outputs[0].text) / 1000


if __name__ == "__main__":
    # In turns, so that a slow spell of the machine falls on all of them.
    rounds = [[seconds(command) for command in COMMANDS.values()] for _ in range(9)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    print("| A new process | Seconds | Ratio |\n|---|--:|--:|")
    for name, taken in zip(COMMANDS, times, strict=True):
        print(f"| {name} | {taken:.2f} | {taken / times[0]:.2f} |")

    bare = new_notebook(cells=[new_code_cell(LIBRARIES)])
    print("\n| Run All | Seconds | Ratio | Peak MB |\n|---|--:|--:|--:|")
    for path in sorted(
        CHAPTERS.glob(f"{sys.argv[1] if sys.argv[1:] else '[01]'}*.ipynb")
    ):
        chapter = nbformat.read(path, as_version=4)
        pairs = [(run_all(bare)[0], *run_all(chapter)) for _ in range(3)]
        least, taken, peak = map(median, zip(*pairs, strict=True))
        row = f"{taken:.1f} | {taken / least:.1f} | {peak:.0f}"
        print(f"| {path.stem} | {row} |", flush=True)

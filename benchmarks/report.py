"""Time the whole report beside the least that any tool must do: ``make benchmark``."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from helpers import threshold_explorer

LEAST = """import pandas, sklearn.metrics
table = pandas.read_csv("scores.csv")
sklearn.metrics.roc_auc_score(table.label, table.score)"""
COMMAND = Path(sys.executable).with_name("classifier-course")


def run(command: list[str], folder: str) -> tuple[float, float]:
    """Return a process's seconds and its peak megabytes, as Linux reports them."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


if __name__ == "__main__":
    print("| Rows | Read and score | Whole report | Peak memory | Explorer's HTML |")
    print("|--:|--:|--:|--:|--:|")
    rng = np.random.default_rng(4)
    for rows in (1_000, 1_000_000):
        y = rng.integers(2, size=rows)
        scores = expit(rng.normal(size=rows) + 1.2 * y - 0.6)
        with tempfile.TemporaryDirectory() as folder:
            table = pd.DataFrame({"label": y, "score": scores})
            table.to_csv(Path(folder, "scores.csv"), index=False)
            least, _ = min(run([sys.executable, "-c", LEAST], folder) for _ in range(3))
            ours = [str(COMMAND), "report", "scores.csv", "--out", "report.html"]
            seconds, peak = min(run(ours, folder) for _ in range(3))
        size = len(threshold_explorer(y, scores).to_html()) / 1000
        print(
            f"| {rows:,} | {least:.1f} s | {seconds:.1f} s "
            f"({seconds / least:.1f} times as long) | {peak:.0f} MB | {size:.0f} KB |"
        )

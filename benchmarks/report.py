"""Time the whole report beside the least that any tool must do: ``make benchmark``."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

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


def save(rows: int, features: int, folder: str) -> None:
    """Features are flags and digits, which keeps a million rows under 100 MB."""
    rng = np.random.default_rng(4)
    y = rng.integers(2, size=rows)
    scores = expit(rng.normal(size=rows) + 1.2 * y - 0.6)
    others = {f"x{k}": rng.integers(2 + k % 2 * 8, size=rows) for k in range(features)}
    table = pd.DataFrame({"label": y, "score": scores.round(6 if features else 16)})
    table = table.join(pd.DataFrame(others))
    table.to_csv(Path(folder, "scores.csv"), index=False)


if __name__ == "__main__":
    print("| Rows | Columns | Read and score | Whole report | Peak memory |")
    print("|--:|--:|--:|--:|--:|")
    for rows, columns in [(1_000, 2), (1_000_000, 2), (1_000_000, 42), (200, 2_000)]:
        with tempfile.TemporaryDirectory() as folder:
            # Elsewhere, or this process's peak memory would be passed on to the others.
            with ProcessPoolExecutor(1) as other:
                other.submit(save, rows, columns - 2, folder).result()
            least, _ = min(run([sys.executable, "-c", LEAST], folder) for _ in range(3))
            ours = [str(COMMAND), "report", "scores.csv", "--out", "report.html"]
            seconds, peak = min(run(ours, folder) for _ in range(3))
        print(
            f"| {rows:,} | {columns:,} | {least:.1f} s | {seconds:.1f} s "
            f"({seconds / least:.1f} times as long) | {peak:.0f} MB |"
        )

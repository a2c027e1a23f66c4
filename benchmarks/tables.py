"""Time `threshold_table` beside scikit-learn's fastest sweep: ``make benchmark``."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import expit
from sklearn.metrics import confusion_matrix_at_thresholds

from helpers import threshold_explorer, threshold_table

HUNDREDTHS = np.arange(101) / 100


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * float(np.median(timeit.repeat(work, number=1, repeat=7)))


if __name__ == "__main__":
    print(
        "| Rows | scikit-learn | Every score | 101 thresholds | Making the explorer |"
    )
    print("|--:|--:|--:|--:|--:|")
    rng = np.random.default_rng(2)
    for rows in (1_000, 100_000, 1_000_000):
        y = (rng.random(rows) < 0.3).astype(int)
        scores = expit(rng.normal(size=rows) + 1.6 * y - 1)
        theirs = milliseconds(partial(confusion_matrix_at_thresholds, y, scores))
        every = milliseconds(partial(threshold_table, y, scores))
        some = milliseconds(partial(threshold_table, y, scores, HUNDREDTHS))
        explorer = milliseconds(partial(threshold_explorer, y, scores))
        print(
            f"| {rows:,} | {theirs:.1f} ms | {every:.1f} ms ({theirs / every:.1f}×) "
            f"| {some:.1f} ms ({theirs / some:.1f}×) | {explorer:.0f} ms |"
        )

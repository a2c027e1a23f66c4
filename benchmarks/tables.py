"""Time `threshold_table` beside scikit-learn's fastest sweep: ``make benchmark``."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.metrics import confusion_matrix_at_thresholds

from helpers import threshold_explorer, threshold_table
from helpers.thresholds import rates

HUNDREDTHS = np.arange(101) / 100


def by_scikit_learn(y: ArrayLike, scores: ArrayLike) -> pd.DataFrame:
    """Make the same table from scikit-learn's counts."""
    tn, fp, fn, tp, thresholds = confusion_matrix_at_thresholds(y, scores)
    columns = {"tp": tp, "fp": fp, "fn": fn, "tn": tn} | rates(tp, fp, fn, tn)
    return pd.DataFrame(columns, thresholds, copy=False)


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
        theirs = milliseconds(partial(by_scikit_learn, y, scores))
        every = milliseconds(partial(threshold_table, y, scores))
        some = milliseconds(partial(threshold_table, y, scores, HUNDREDTHS))
        explorer = milliseconds(partial(threshold_explorer, y, scores))
        print(
            f"| {rows:,} | {theirs:.1f} ms | {every:.1f} ms ({theirs / every:.1f}×) "
            f"| {some:.1f} ms ({theirs / some:.1f}×) | {explorer:.0f} ms |"
        )

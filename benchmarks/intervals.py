"""Time the intervals beside SciPy and scikit-learn: ``make benchmark``."""

import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.special import expit
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score

from benchmarks.tables import milliseconds
from helpers import auc_interval, bootstrap_intervals, compare_aucs

if __name__ == "__main__":
    rng = np.random.default_rng(3)
    for rows in (1_000, 100_000):
        y = (rng.random(rows) < 0.5).astype(int)
        scores, rival = expit(rng.normal(size=(2, rows)) + 1.2 * y - 0.6)

        start = time.perf_counter()
        # Percentiles, since SciPy's default method would also score every row left out.
        bootstrap(
            (y, scores), roc_auc_score, paired=True, vectorized=False,
            n_resamples=1000, batch=10, method="percentile", rng=0,
        )  # fmt: skip
        theirs = 1000 * (time.perf_counter() - start)
        resample = partial(bootstrap_intervals, y, scores, metrics=["roc_auc"])
        ours, once = (
            milliseconds(resample),
            milliseconds(partial(roc_auc_score, y, scores)),
        )
        delong = milliseconds(partial(auc_interval, y, scores))
        paired = milliseconds(partial(compare_aucs, y, scores, rival))
        tracemalloc.start()
        resample()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()

        print(f"\n| {rows:,} rows | Time, ms | Against |\n|---|--:|--:|")
        print(f"| scipy.stats.bootstrap | {theirs:.0f} | |")
        print(f"| bootstrap_intervals | {ours:.0f} | {theirs / ours:.0f}× faster |")
        print(f"| roc_auc_score | {once:.1f} | |")
        print(f"| auc_interval | {delong:.1f} | {delong / once:.2f} of its time |")
        print(f"| compare_aucs | {paired:.1f} | {paired / once:.2f} of its time |")
        print(f"\nThe bootstrap's peak memory is {peak:.0f} MB.")

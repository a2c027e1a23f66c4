"""Time the intervals beside SciPy and scikit-learn: ``make benchmark``."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score

from benchmarks.tables import milliseconds
from helpers import auc_interval, bootstrap_intervals, compare_aucs, compare_models

GROUP = 10  # rows


def by_scipy(statistic: Callable[..., Any], *data: Any) -> float:
    start = time.perf_counter()
    # Percentiles, since SciPy's default method would also score every row left out.
    bootstrap(
        data, statistic, paired=True, vectorized=False,
        n_resamples=1000, batch=10, method="percentile", rng=0,
    )  # fmt: skip
    return 1000 * (time.perf_counter() - start)


def compare(rows: int) -> None:
    rng = np.random.default_rng(3)
    y = (rng.random(rows) < 0.5).astype(int)
    scores, rival = expit(rng.normal(size=(2, rows)) + 1.2 * y - 0.6)
    members = np.arange(rows).reshape(-1, GROUP)

    def of_groups(chosen: Any) -> Any:
        picked = members[chosen.astype(int)].ravel()
        return roc_auc_score(y[picked], scores[picked])

    def gap(labels: Any, a: Any, b: Any) -> Any:
        return roc_auc_score(labels, a) - roc_auc_score(labels, b)

    alone = partial(bootstrap_intervals, y, scores, metrics=["roc_auc"])
    races = {
        "Independent rows": (alone, by_scipy(roc_auc_score, y, scores)),
        "Groups": (
            partial(alone, groups=np.arange(rows) // GROUP),
            by_scipy(of_groups, np.arange(len(members))),
        ),
        "Two models": (
            partial(compare_models, y, scores, rival, metrics=["roc_auc"]),
            by_scipy(gap, y, scores, rival),
        ),
    }
    print(f"\n| {rows:,} rows | SciPy, ms | Ours, ms | Ratio | Peak memory, MB |")
    for name, (run, theirs) in races.items():
        ours = milliseconds(run)
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        times = f"{theirs:,.0f} | {ours:.0f} | {theirs / ours:.0f}×"
        print(f"| {name} | {times} | {peak:.0f} |")
    for formula in (
        partial(roc_auc_score, y, scores),
        partial(auc_interval, y, scores),
        partial(compare_aucs, y, scores, rival),
    ):
        print(f"{formula.func.__name__}: {milliseconds(formula):.1f} ms")


if __name__ == "__main__":
    compare(1_000)
    compare(100_000)

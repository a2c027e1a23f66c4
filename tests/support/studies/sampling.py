"""Coverage with groups, with weights, for differences, and with many classes.

A design draws a sample of any size. The truth is what a huge one gives.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

from helpers import bootstrap_intervals, compare_models, report


def _two_models(y, shared, extra, shift=1.5):
    first = shift * y + shared
    return y, first, first + 0.7 * extra


def patients(alike, uneven=False, own_label=True, shift=1.5):
    """Each patient has ten rows on average. `alike` is their scores' correlation."""

    def draw(rng, size):
        rows = rng.geometric(0.1, size) if uneven else np.full(size, 10)
        groups = np.repeat(np.arange(size), rows)
        y = rng.random(len(groups)) < expit(rng.normal(-1, 1, size))[groups]
        if not own_label:
            y = (rng.random(size) < 0.3)[groups]
        of_patient = rng.normal(size=(2, size))[:, groups]
        of_row = rng.normal(size=(2, len(y)))
        noise = alike**0.5 * of_patient + (1 - alike) ** 0.5 * of_row
        return *_two_models(y, *noise, shift), {"groups": groups}

    return draw


def thinned(weight, prevalence=0.3, shift=1.5):
    """One negative in `weight` was kept."""

    def draw(rng, size):
        y = rng.random(size) < prevalence
        weights = {"sample_weight": np.where(y, 1, weight)}
        return *_two_models(y, *rng.normal(size=(2, size)), shift), weights

    return draw


def surveyed(rng, size):
    y = rng.random(size) < 0.3
    weights = {"sample_weight": rng.lognormal(size=size)}
    return *_two_models(y, *rng.normal(size=(2, size))), weights


DESIGNS = {
    "30 groups, a little alike": (patients(0.1), 30),
    "30 groups, very alike": (patients(0.9), 30),
    "30 groups of uneven size": (patients(0.5, uneven=True), 30),
    "30 groups, each of one class": (patients(0.3, own_label=False), 30),
    "30 groups, uneven, each of one class": (patients(0.8, True, False), 30),
    "30 groups, an excellent model": (patients(0.5, shift=3), 30),
    "200 groups": (patients(0.5, uneven=True), 200),
    "100 rows, 1 negative in 20 kept": (thinned(20), 100),
    "1,000 rows, 1 negative in 100 kept": (thinned(100, 0.5), 1000),
    "300 rows, 1 in 20 kept, an excellent model": (thinned(20, shift=3), 300),
    "300 rows of varied weight": (surveyed, 300),
    "100 plain rows": (thinned(1, 0.15), 100),
    "1,000 plain rows": (thinned(1), 1000),
}


def _measure(sample, **options):
    y, a, b, sampling = sample
    alone = bootstrap_intervals(y, a, threshold=1, **sampling, **options)
    gaps = compare_models(y, a, b, threshold=1, **sampling, **options)
    return pd.concat({"alone": alone, "gap": gaps.set_axis(alone.columns, axis=1)})


def _holds(table, truth):
    return table["low"].le(truth) & table["high"].ge(truth)


def coverage(name, count):
    draw, size = DESIGNS[name]
    rng, hits = np.random.default_rng(list(DESIGNS).index(name)), []
    huge = 100_000 if "groups" in name else 1_000_000
    truth = _measure(draw(rng, huge), n_resamples=100)["estimate"]
    while len(hits) < count:
        if 0 < (sample := draw(rng, size))[0].mean() < 1:
            table = _measure(sample, random_state=len(hits))
            hits.append(_holds(table, truth).where(table["estimate"].notna()))
    return pd.DataFrame(hits, dtype=float).mean()


def _classes(rng, classes, rows, skill):
    shares = 1 / np.arange(1, classes + 1)
    true, guess = rng.choice(classes, (2, rows), p=shares / shares.sum())
    model = report(true, np.where(rng.random(rows) < skill, true, guess)).whole.first
    return pd.concat(
        [model.metrics, model.by_class.set_axis(model.by_class.index.map(" ".join))]
    )


def coverage_of_classes(classes, rows, skill, count):
    rng = np.random.default_rng(classes)
    truth = _classes(rng, classes, 1_000_000, skill)["estimate"]
    tables = (_classes(rng, classes, rows, skill).dropna() for _ in range(count))
    hits = [_holds(table, truth[table.index]) for table in tables]
    return pd.DataFrame(hits, dtype=float).mean()


if __name__ == "__main__":
    for name in DESIGNS:
        measured = coverage(name, 500)
        least = measured.groupby(level=0).min().round(2).to_dict()
        print(name, least, measured.idxmin(), flush=True)
    for setting in [(3, 100, 0.6), (3, 100, 0.95), (10, 300, 0.6), (10, 1000, 0.95)]:
        measured = coverage_of_classes(*setting, 500)
        print(setting, measured.min().round(2), measured.idxmin(), flush=True)

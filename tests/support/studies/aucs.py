"""How often `auc_interval` covers, and `compare_aucs` rejects, by shape of score."""

import itertools
from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri

from helpers.columns import Sampling
from helpers.delong import comparison_of, interval_of
from helpers.inputs import Scored

SHAPES = ("bells", "narrow", "wide", "hidden", "backwards", "decoys", "rounded", "hard")
METHODS = {"default": False, "delong": True}


def scores(shape, auc, z, y):
    """Turn standard normal draws into scores whose true AUC is `auc`."""
    if spread := {"bells": 1, "narrow": 0.4, "wide": 2.5}.get(shape):
        return np.where(y, ndtri(auc) * np.hypot(1, spread) + spread * z, z)
    if shape == "hidden":  # some positives look just like negatives
        place = ndtr(z) / (2 * (1 - auc))
        return np.where(y, np.where(place < 1, ndtri(place.clip(max=1)), 20 + z), z)
    if shape == "backwards":  # some positives score lowest of all
        return z + y * np.where(ndtr(z) < 1 - auc, -20, 20)
    if shape == "decoys":  # some negatives look just like positives
        return -scores("hidden", auc, -z, ~y)
    if shape == "rounded":
        return np.floor(z + y * _shift_when_rounded(auc))
    return 1.0 * (z + np.where(y, 1, -1) * ndtri(auc) > 0)


@cache
def _shift_when_rounded(auc):
    cuts = np.arange(-30, 31)
    return brentq(lambda s: np.trapezoid(ndtr(s + cuts), ndtr(cuts)) - auc, 0, 10)


def _cases(y, values):
    return Scored(y, values, ("", ""), Sampling())  # past the door, for speed


def coverage(positives, negatives, auc, shape, count, seed=0):
    y = np.arange(positives + negatives) < positives
    draws = np.random.default_rng(seed).normal(size=(count, len(y)))
    samples = [_cases(y, row) for row in scores(shape, auc, draws, y)]
    return {
        method: np.mean(
            [
                (r := interval_of(c, 0.025, textbook)).low <= auc <= r.high
                for c in samples
            ]
        )
        for method, textbook in METHODS.items()
    }


def rejections(positives, negatives, a, b, likeness, count, seed=0):
    """`a` and `b` are each a shape and an AUC. `likeness` is a correlation."""
    y = np.arange(positives + negatives) < positives
    z, noise = np.random.default_rng(seed).normal(size=(2, count, len(y)))
    other = likeness * z + np.sqrt(1 - likeness**2) * noise
    pairs = zip(scores(*a, z, y), scores(*b, other, y), strict=True)
    found = [
        {
            method: comparison_of(_cases(y, one), _cases(y, two), 0.025, plain).p_value
            for method, plain in METHODS.items()
        }
        for one, two in pairs
    ]
    return pd.DataFrame(found).lt(0.05).mean().to_dict()


def _table(rows):
    table = pd.DataFrame(list(rows.values()), list(map(str, rows)))
    return table.assign(positives=[setting[0] for setting in rows])


if __name__ == "__main__":
    sizes = [(m, n) for m in (5, 10, 20, 50, 200) for n in (m, 500)]
    grid = itertools.product(sizes, (0.6, 0.8, 0.9, 0.97, 0.99), SHAPES)
    covered = _table({
        (*size, auc, shape): coverage(*size, auc, shape, 1000, seed)
        for seed, (size, auc, shape) in enumerate(grid)
    })  # fmt: skip
    print(
        "Least coverage\n",
        covered.groupby("positives").min(),
        covered.nsmallest(5, "default"),
    )

    # Settings at random, none of which was used to choose the floor's constants.
    rng, equal = np.random.default_rng(2), {}
    for seed, m in enumerate([10, 14, 25, 40, 70, 120, 200] * 60):
        auc = round(rng.uniform(0.6, 0.97) if seed % 3 else rng.uniform(0.93, 0.97), 3)
        a, b = ((str(shape), auc) for shape in rng.choice(SHAPES, 2))
        setting = m, m * int(rng.choice([1, 3, 8])), a, b, rng.choice([0.3, 0.7, 0.95])
        equal[setting] = rejections(*setting, 1000, seed)
    # The greatest of many noisy rates is too high, so the worst are measured again.
    for setting in sorted(equal, key=lambda s: -equal[s]["default"])[:20]:
        equal[setting] = rejections(*setting, 10_000, seed=1000)
    print("Greatest size\n", _table(equal).groupby("positives").max())

    gaps = [(0.7, 0.6), (0.8, 0.7), (0.9, 0.8), (0.97, 0.9)]
    grid = itertools.product((10, 20, 50, 100, 200), gaps, SHAPES[:4], (0.5, 0.9))
    power = {}
    for m, gap, shape, likeness in grid:
        a, b = ((shape, auc) for auc in gap)
        power[m, a, b, likeness] = rejections(m, 200, a, b, likeness, 1000)
    found = _table(power)
    found["loss"] = found["delong"] - found["default"]
    print("Power\n", found.groupby("positives").agg(["mean", "max"]).round(3))
    print(
        "0.97 against 0.95",
        rejections(100, 200, ("bells", 0.97), ("bells", 0.95), 0.9, 2000),
    )

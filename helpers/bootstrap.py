"""A fast bootstrap: sort the scores once, then give the rows random weights."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.inputs import Floats, check_confidence, check_inputs
from helpers.thresholds import RATES, Ranked, as_thresholds, rates

RANKING = ("roc_auc", "average_precision")
# A resample cannot hold a kind of case that the sample lacks, so a small sample with
# no mistakes would look certain. Each class therefore gets an imaginary half a case:
# as wrong as can be for the lower limit, and as right as can be for the upper.
IMAGINARY = 0.5
BATCH = 30_000  # weights drawn at a time, which bounds the memory
MANY = 20_000  # rows, above which neighbours in the ranking are weighted in blocks


def bootstrap_intervals(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    metrics: Sequence[str] | None = None,
    threshold: float | None = None,
    n_resamples: int = 1000,
    confidence: float = 0.95,
    pos_label: object = None,
    random_state: int | np.random.Generator | None = 0,
) -> pd.DataFrame:
    """Estimate metrics, with bootstrap confidence intervals. Rows must be independent.

    Each resample gives every row a random weight, which keeps its label and score
    together. Half an imaginary case in each class keeps the intervals honest when
    there are few cases or few mistakes, and makes no difference when there are many.

    Parameters
    ----------
    y_true, y_score, pos_label
        As for `threshold_table`.
    metrics : list of str, optional
        From "roc_auc", "average_precision", "precision", "recall", "f1", "fpr",
        "specificity" and "accuracy". By default, all that can be worked out.
    threshold : float, optional
        For the last six. It is 0.5 by default if every score is between 0 and 1.
    n_resamples : int
        At least 100.
    confidence : float
        Between 0 and 1.
    random_state : int, Generator or None
        The seed. By default the same input gives the same result.

    Returns
    -------
    DataFrame
        A row for each metric, with ``estimate``, ``low`` and ``high``. All three are
        NaN for a metric that is undefined.

    Examples
    --------
    >>> result = bootstrap_intervals([0, 1] * 20, [0.2, 0.9] * 20, metrics=["recall"])
    >>> result.round(1).to_dict("index")
    {'recall': {'estimate': 1.0, 'low': 0.9, 'high': 1.0}}
    """
    tails = check_confidence(confidence)
    if not isinstance(n_resamples, int | np.integer) or n_resamples < 100:
        raise ValueError(
            f"n_resamples must be a whole number, 100 or more, not {n_resamples!r}."
        )
    cases = check_inputs(y_true, y_score, pos_label)
    if threshold is None:
        threshold = cases.default_threshold
    names = _choose(metrics, threshold)
    ranked = Ranked.of(cases)
    # A stream each, so that a metric's limits do not depend on what else is asked.
    seeds = np.random.default_rng(random_state).integers(2**63, size=2)
    streams = [np.random.default_rng(seed) for seed in seeds]

    draws: dict[str, list[Any]] = {}  # the estimate, then the worst and best resamples
    if wanted := [name for name in RANKING if name in names]:
        draws |= _ranking(ranked, wanted, n_resamples, streams[0])
    if threshold is not None:
        draws |= _at_threshold(ranked, threshold, n_resamples, streams[1])

    rows = {}
    for name in names:
        estimate, *sides = draws[name]
        low = min(np.quantile(side, tails[0]) for side in sides)
        high = max(np.quantile(side, tails[1]) for side in sides)
        limits = np.minimum(low, estimate), np.maximum(high, estimate)  # NaN spreads
        rows[name] = np.clip([estimate, *limits], 0, 1)
    table = pd.DataFrame.from_dict(rows, "index", columns=["estimate", "low", "high"])
    return table.rename_axis("metric")


def _choose(metrics: Sequence[str] | None, threshold: float | None) -> list[str]:
    known = [*RANKING, *RATES]
    if metrics is None:
        return list(RANKING) if threshold is None else known
    names = [metrics] if isinstance(metrics, str) else list(metrics)
    if not names or not all(name in known for name in names):
        raise ValueError(f"metrics={metrics!r} must be names from: {', '.join(known)}.")
    if threshold is None and not set(names) <= set(RANKING):
        raise ValueError(
            "These scores are not probabilities, so there is no default threshold. "
            "Pass threshold=, or ask only for roc_auc and average_precision."
        )
    return names


def _at_threshold(
    ranked: Ranked, threshold: float, count: int, rng: np.random.Generator
) -> dict[str, list[Any]]:
    if np.ndim(threshold):
        raise ValueError(f"threshold must be one number, not {threshold!r}.")
    row = ranked.table(as_thresholds(threshold)).iloc[0]
    # The weights within a cell of the matrix add up to one gamma draw.
    tp, fp, fn, tn = (rng.gamma(row[c], size=count) for c in ("tp", "fp", "fn", "tn"))
    positive, negative = rng.gamma(IMAGINARY, size=(2, count))
    worst = rates(tp, fp + negative, fn + positive, tn)
    best = rates(tp + positive, fp, fn, tn + negative)
    return {name: [row[name], worst[name], best[name]] for name in RATES}


def _ranking(
    ranked: Ranked, names: list[str], count: int, rng: np.random.Generator
) -> dict[str, list[Any]]:
    def estimate(measure: Callable[..., Floats], sizes: Floats, m: int) -> Floats:
        nothing = np.zeros((1, 1))
        return measure(sizes[None, :m], sizes[None, m:], nothing, nothing)[:, 0, 0]

    m = len(ranked.positives)
    measure = _measurer(ranked, names)
    sizes: Floats = np.ones(m + len(ranked.negatives))
    exact = rough = estimate(measure, sizes, m)
    if len(sizes) > MANY:
        blocks, sizes = _in_blocks(ranked)
        measure, m = _measurer(blocks, names), len(blocks.positives)
        rough = estimate(measure, sizes, m)

    imaginary = rng.gamma(IMAGINARY, size=(2, count, 1))
    step = max(1, BATCH // len(sizes))
    batches = []
    for start in range(0, count, step):
        extra = imaginary[:, start : start + step]
        weights = rng.standard_gamma(sizes, (extra.shape[1], len(sizes)))
        batches.append(measure(weights[:, :m], weights[:, m:], *extra))
    draws = np.concatenate(batches, axis=-1) + (exact - rough)[:, None, None]
    return {name: [exact[k], *draws[k]] for k, name in enumerate(names)}


def _in_blocks(ranked: Ranked) -> tuple[Ranked, Floats]:
    """Merge neighbouring scores. Return the blocks, and their sizes from the top.

    Every row still counts. No block holds over a thousandth of a class unless its
    scores are tied, so the spread of the resamples is all but unchanged.
    """
    cuts = ranked.sample(1001)
    (negatives, n), (positives, m) = (
        np.unique_counts(cuts.searchsorted(own) + cuts.searchsorted(own, "right"))
        for own in (ranked.negatives, ranked.positives)
    )
    return Ranked(1.0 * negatives, 1.0 * positives), 1.0 * np.r_[m[::-1], n[::-1]]


def _measurer(ranked: Ranked, names: list[str]) -> Callable[..., Floats]:
    """Return a function from weights to scores, by metric, side and resample."""
    # For each positive, from the top: how many cases score above it, or as high.
    positives, negatives = -ranked.positives[::-1], -ranked.negatives[::-1]
    negatives_above = negatives.searchsorted(positives)
    negatives_flagged = negatives.searchsorted(positives, "right")
    positives_flagged = positives.searchsorted(positives, "right")
    tied = not np.array_equal(negatives_above, negatives_flagged)

    def measure(
        own: Floats, other: Floats, positive: Floats, negative: Floats
    ) -> Floats:
        def weighted(values: Floats) -> Floats:
            return np.expand_dims(np.vecdot(own, values), 1)

        running = np.cumulative_sum(other, axis=1, include_initial=True)
        fp = running.take(negatives_flagged, axis=1)
        p, n = own.sum(axis=1, keepdims=True), running[:, -1:]
        all_p, all_n = p + positive, n + negative
        results = []
        if "roc_auc" in names:
            lost = weighted(fp)
            if tied:
                lost = (lost + weighted(running.take(negatives_above, axis=1))) / 2
            results.append(
                [(p * n - lost) / (all_p * all_n), 1 - lost / (all_p * all_n)]
            )
        if "average_precision" in names:
            tp = own.cumsum(axis=1).take(positives_flagged - 1, axis=1)
            flagged = tp + fp
            worst = weighted(tp / (flagged + negative)) + positive * all_p / (
                all_p + all_n
            )
            best = weighted((tp + positive) / (flagged + positive)) + positive
            results.append([worst / all_p, best / all_p])
        return np.array(results)[..., 0]

    return measure

"""The bootstrap's random part: new weights for the rows, added up in cells.

A metric needs only the total weight in each of a few cells, such as the four of a
confusion matrix. So a resample is a column of such totals, not a copy of the rows.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from helpers.columns import Codes, Floats, Mask, Sampling

# A resample cannot hold a kind of case that the sample lacks, so a small sample with
# no mistakes would look certain. Each class therefore gets half an imaginary case:
# as wrong as can be for one limit, and as right as can be for the other.
IMAGINARY = 0.5
BATCH = 50  # resamples at a time, which bounds the memory
MOST_UNITS = 2000  # more rows or groups than this are dealt at random into bundles


def totals(cells: Codes, count: int, sampling: Sampling) -> Floats:
    """Return the weight in each of `count` cells, given each row's cell."""
    return np.bincount(cells, sampling.weights, count).astype(float)


def resample(
    models: Sequence[tuple[Codes, int]],
    sampling: Sampling,
    n_resamples: int,
    rng: np.random.Generator,
) -> Iterator[list[Floats]]:
    """Yield batches: for each model, its cells' totals, with a column per resample.

    A model is each row's cell, and the number of cells. Each group, or else each row,
    has its weight multiplied by an exponential draw, the same for every model.
    """
    widths = np.diff([*range(0, n_resamples, BATCH), n_resamples])
    if len(models) == 1 and sampling.groups is None:
        # No draw is shared between cells, so each cell's total is one gamma draw.
        cells, count = models[0]
        weights = sampling.weigh(np.ones(len(cells)))
        mean = totals(cells, count, sampling)[:, None]
        variance = np.bincount(cells, weights**2, count)[:, None]
        scale = np.divide(variance, mean, out=np.ones_like(mean), where=mean > 0)
        # Rounded, or a last digit would switch NumPy's method, and so change the draws.
        shape = (mean / scale).round(8)
        for width in widths:
            yield [scale * rng.standard_gamma(shape, (count, width))]
        return

    from scipy.sparse import csr_array  # slow to import, and seldom needed

    rows = len(models[0][0])
    units = np.arange(rows) if sampling.groups is None else sampling.groups
    if (n_units := units.max() + 1) > MOST_UNITS:
        units, n_units = rng.permutation(n_units)[units] % MOST_UNITS, MOST_UNITS
    weights = sampling.weigh(np.ones(rows))
    shares = [csr_array((weights, (c, units)), (n, n_units)) for c, n in models]
    for width in widths:
        draws = rng.standard_exponential((n_units, width))
        yield [share @ draws for share in shares]


def midranks(scores: NDArray[Any], weights: NDArray[Any] | None) -> Floats:
    """Return the weight below each score, plus half of that which ties with it."""
    levels = np.unique(scores, return_inverse=True)[1]
    tied = np.bincount(levels, weights)
    ranks: Floats = (tied.cumsum() - tied / 2)[levels]
    return ranks


def case_weight(own: Mask, scores: NDArray[Any], sampling: Sampling) -> float:
    """Return what one independent case weighs, in the class whose rows are `own`.

    That is a typical row's weight. With groups it rises towards a whole group's, as
    the scores within a group grow more alike.
    """
    if sampling.weights is None and sampling.groups is None:
        return 1.0
    if not own.any():
        own = ~own
    weights = sampling.weigh(own.astype(float))
    row = float(weights @ weights / weights.sum())
    if sampling.groups is None:
        return row
    group = float(np.square(sampling.by_unit(own)).sum() / weights.sum())
    if np.ptp(scores[own].astype(float)) == 0:  # nothing shows that rows ever differ
        return group
    places = np.zeros(len(own))
    places[own] = midranks(scores[own], None)
    places[own] -= np.average(places, weights=weights)
    design_effect = (
        np.square(sampling.by_unit(places)).sum()
        / np.square(sampling.weigh(places)).sum()
    )
    return float(np.clip(row * design_effect, row, group))


def count_groups(own: Mask, sampling: Sampling) -> float:
    """Return how many equal groups are worth as much as those that hold these rows."""
    if sampling.groups is None or not own.any():
        return np.inf
    if not sampling.groups.any():  # one group says nothing about how groups vary
        return np.nan
    sizes = sampling.by_unit(own)
    return float(max(2, sizes.sum() ** 2 / (sizes @ sizes)))


def widened(tail: float, groups: float) -> float:
    """Return the tail to cut off. Resamples of few groups vary too little."""
    if np.isinf(groups):
        return tail
    stretch = np.sqrt((groups + 1) / (groups - 1))
    return float(special.ndtr(stretch * special.stdtrit(groups - 1, tail)))


def limits(estimate: float, sides: Sequence[Floats], tail: float) -> list[float]:
    """Return the estimate, and limits wide enough for the resamples of either side."""
    if np.isnan(estimate) or np.isnan(tail):
        return [estimate, np.nan, np.nan]
    ends = np.quantile(sides, [tail, 1 - tail], axis=1)
    return [estimate, min(ends[0].min(), estimate), max(ends[1].max(), estimate)]

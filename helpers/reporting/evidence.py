"""The statistical tests behind a report's findings.

Each is a textbook test when the rows are independent and unweighted. Otherwise its
variance comes from the groups' totals, or from the weights. None imports scipy.stats,
which is slow to load.
"""

import numpy as np
import pandas as pd
from scipy import special

from helpers.columns import Floats, Mask, Sampling
from helpers.inputs import Scored
from helpers.resampling import case_weight, midranks

BINS = 5


def beats_guessing(cases: Scored) -> float:
    """Return Mann and Whitney's z, which is positive if positives score higher."""
    sampling = cases.sampling
    ranks = _centred(midranks(cases.scores, sampling.weights), sampling)
    labels = _centred(cases.is_positive, sampling)
    if np.ptp(cases.scores) == 0:
        return 0.0
    if sampling.groups is not None:
        return _z(ranks * labels, sampling)
    spread = sampling.mean(ranks**2)
    variance = spread * np.square(sampling.weigh(labels)).sum()
    return sampling.total(ranks * labels) / float(np.sqrt(variance))


def is_more_accurate(right: Mask, baseline_right: Mask, sampling: Sampling) -> bool:
    """McNemar's test, at 5%: is the model clearly ahead where the two disagree?"""
    gains = right.astype(float) - baseline_right
    if not sampling.is_simple:
        return _z(gains, sampling) > 1.96
    wins, losses = (gains > 0).sum(), (gains < 0).sum()
    return bool(wins > losses and special.bdtr(losses, wins + losses, 0.5) < 0.025)


def brier_is_worse(cases: Scored, prevalence: float) -> bool:
    """Is the Brier score clearly worse than that of always giving the prevalence?"""
    y, risks = cases.is_positive, cases.scores.astype(float)
    excess = (risks - y) ** 2 - (prevalence - y) ** 2
    # The rarer class pulls the other way, and a sample may hold too few of it to show
    # that. The spread that calibrated scores would have is therefore the least allowed.
    spread = cases.sampling.weigh(
        2 * (risks - prevalence) * np.sqrt(risks * (1 - risks))
    )
    return _z(excess, cases.sampling, least_variance=float(spread @ spread)) > 2.58


def calibration_bins(cases: Scored) -> pd.DataFrame:
    """Tabulate ``predicted``, ``observed``, ``weight`` and independent ``cases``.

    Each bin has an equal sum of p(1 − p), and so an equal power to show a gap. Bins of
    equal width would put nearly every case in the first when positives are rare.
    """
    risks, sampling = cases.scores.astype(float), cases.sampling
    order = risks.argsort()
    running = sampling.weigh(risks * (1 - risks))[order].cumsum()
    cuts = risks[order[running.searchsorted(running[-1] * np.arange(1, BINS) / BINS)]]
    bins = cuts.searchsorted(risks)
    negative, positive = (
        case_weight(own, risks, sampling)
        for own in (~cases.is_positive, cases.is_positive)
    )
    rows = []
    for number in np.flatnonzero(np.bincount(bins)):
        own = bins == number
        weight = sampling.total(own)
        predicted = min(sampling.total(own * risks) / weight, 1)
        observed = min(sampling.total(own & cases.is_positive) / weight, 1)
        worth = weight / (positive * (1 - predicted) + negative * predicted)
        if not sampling.is_simple:
            misses = sampling.by_unit(own * (cases.is_positive - risks))
            expected = weight**2 * predicted * (1 - predicted)
            if misses @ misses * worth > expected > 0:
                worth = expected / float(misses @ misses)
        rows.append([predicted, observed, weight, worth])
    return pd.DataFrame(rows, columns=["predicted", "observed", "weight", "cases"])


def is_badly_calibrated(bins: pd.DataFrame, rarer_share: float) -> bool:
    """Is the gap both too large to ignore and too large to be luck?"""
    chance, share, weight, cases = bins.to_numpy().T
    gap = np.average(abs(chance - share), weights=weight)
    # Both tails of a binomial test in each bin, in a form that allows fractions.
    hits, misses = share * cases, (1 - share) * cases
    at_least = np.where(hits > 0, special.betainc(hits, misses + 1, chance), 1)
    at_most = np.where(misses > 0, special.betaincc(hits + 1, misses, chance), 1)
    p_value = 2 * np.minimum(at_least, at_most).min() * len(bins)
    return bool(gap > min(0.05, rarer_share / 4) and p_value < 0.01)


def _centred(values: Floats | Mask, sampling: Sampling) -> Floats:
    centred: Floats = values - sampling.mean(values)
    return centred


def _z(values: Floats, sampling: Sampling, least_variance: float = 0) -> float:
    """Test a total of 0, as if each independent unit's sign were a coin toss."""
    units = sampling.by_unit(values)
    variance = max(float(units @ units), least_variance)
    return float(units.sum() / variance**0.5) if variance else 0.0

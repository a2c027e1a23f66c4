"""ROC AUC by formula: an interval for one model, and a test for two.

Both start from DeLong's placements. docs/intervals.md gives the formulas.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from helpers.columns import Floats
from helpers.inputs import Scored, check_confidence, check_inputs, check_pair
from helpers.resampling import IMAGINARY
from helpers.thresholds import Ranked

FEWEST = 10  # cases of each class that a comparison needs


@dataclass(frozen=True)
class AucInterval:
    estimate: float
    low: float
    high: float
    standard_error: float
    method: str


@dataclass(frozen=True)
class AucComparison:
    difference: float
    z: float
    p_value: float
    low: float
    high: float
    note: str = ""


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    confidence: float = 0.95,
    method: str = "beta",
) -> AucInterval:
    """Estimate ROC AUC, with a confidence interval. Rows must be independent.

    Parameters
    ----------
    y_true, y_score, pos_label
        As for `threshold_table`.
    confidence : float
        Between 0 and 1.
    method : "beta" or "delong"
        "delong" is the textbook interval: the estimate, plus or minus a multiple of
        its standard error. It is far too narrow when cases or mistakes are few.
        "beta" allows for mistakes that the sample did not happen to hold, as
        `bootstrap_intervals` does. With many mistakes the two agree.

    Returns
    -------
    AucInterval
        With ``estimate``, ``low``, ``high``, DeLong's ``standard_error``, and the
        ``method`` used: "beta" or "DeLong".

    Examples
    --------
    >>> result = auc_interval([0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.7, 0.8, 0.9])
    >>> result.estimate, round(result.low, 2), result.high
    (1.0, 0.27, 1.0)
    """
    tail, textbook = check_confidence(confidence), _is_textbook(method, "beta")
    return interval_of(check_inputs(y_true, y_score, pos_label), tail, textbook)


def compare_aucs(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: object = None,
    confidence: float = 0.95,
    method: str = "guarded",
) -> AucComparison:
    """Test whether two models that scored the same cases differ in ROC AUC.

    Rows must be independent. For groups, weights or other metrics, use
    `compare_models`.

    Parameters
    ----------
    y_true, pos_label
        As for `threshold_table`.
    score_a, score_b : array-like
        Each model's scores, for the same cases in the same order.
    confidence : float
        Between 0 and 1.
    method : "guarded" or "delong"
        "delong" is DeLong's paired test, as in the textbooks. With few positives it
        often calls equal models different. "guarded" is the same test with a floor
        under its standard error. It can detect little with under 20 cases of a class.

    Returns
    -------
    AucComparison
        With the ``difference`` (A's AUC minus B's), its interval from ``low`` to
        ``high``, ``z``, which is the difference in standard errors, and the two-sided
        ``p_value``. With fewer than 10 cases of either class, "guarded" gives only
        the difference. The rest are then NaN, and ``note`` says why.

    Examples
    --------
    >>> scores = [0.1, 0.4, 0.6, 0.9]
    >>> compare_aucs([0, 1, 0, 1], scores, scores).p_value
    1.0
    """
    tail, textbook = check_confidence(confidence), _is_textbook(method, "guarded")
    a, b = check_pair(y_true, score_a, score_b, pos_label)
    return comparison_of(a, b, tail, textbook)


def interval_of(cases: Scored, tail: float, textbook: bool = False) -> AucInterval:
    by_class = _placements(Ranked.of(cases))
    auc, error = float(by_class[0].mean()), _standard_error(by_class)
    if textbook:
        margin = -special.ndtri(tail) * error
        low, high = np.clip([auc - margin, auc + margin], 0, 1).tolist()
        return AucInterval(auc, low, high, error, "DeLong")
    # The upper limit is the lower limit of the model turned upside down.
    low = _lower_limit(auc, by_class, tail)
    high = 1 - _lower_limit(1 - auc, by_class, tail)
    return AucInterval(auc, min(low, auc), max(high, auc), error, "beta")


def comparison_of(
    a: Scored, b: Scored, tail: float, textbook: bool = False
) -> AucComparison:
    of_a, of_b = _placements_by_row(a), _placements_by_row(b)
    gaps = (of_a[0] - of_b[0], of_a[1] - of_b[1])
    difference, (m, n) = float(gaps[0].mean()), map(len, gaps)
    error, note = _standard_error(gaps), ""
    if textbook:
        if error < 1e-12 and difference:
            error, note = np.nan, "Every case has the same gap: DeLong's test fails."
    elif min(m, n) < FEWEST:
        error = np.nan
        note = f"Too few cases: {m} positive and {n} negative. Each needs {FEWEST}."
    else:
        error = _guarded(error, (of_a[0].mean(), of_b[0].mean()), min(m, n))
    rank_alike = not (gaps[0].any() or gaps[1].any())
    z = 0.0 if rank_alike or not error else difference / error
    margin = -special.ndtri(tail) * error
    low, high = np.clip([difference - margin, difference + margin], -1, 1).tolist()
    p_value = float(2 * special.ndtr(-abs(z)))
    return AucComparison(difference, z, p_value, low, high, note)


def _is_textbook(method: str, default: str) -> bool:
    if str(method).lower() not in (default, "delong"):
        raise ValueError(f"method must be {default!r} or 'delong', not {method!r}.")
    return method.lower() == "delong"


def _lower_limit(auc: float, by_class: tuple[Floats, Floats], tail: float) -> float:
    """Fit a beta distribution to what the bootstrap's worst side would give."""
    if auc <= 0:
        return 0.0
    sizes = np.array([len(placements) for placements in by_class])
    real = sizes / (sizes + IMAGINARY)  # the share of each class that is not imaginary
    # The imaginary case has a placement of 0, which lowers and spreads the others.
    spreads = np.array([placements.var() for placements in by_class])
    spreads = real * (spreads + (1 - real) * auc**2)
    mean = auc * real.prod()
    variance = (real[::-1] ** 2 * spreads / (sizes + IMAGINARY + 1)).sum()
    cases = mean * (1 - mean) / variance - 1
    return float(special.betaincinv(mean * cases, (1 - mean) * cases, tail))


def _guarded(error: float, aucs: tuple[float, float], size: int) -> float:
    """Allow for rare, bad mistakes that the `size` cases of the smaller class lack.

    A few such cases would lower the better AUC by about 1 / `size` each. The floor
    fades as that model is seen to make mistakes. Its constants come from simulation.
    """
    best = max(*aucs, *(1 - auc for auc in aucs))
    floor = 1.6 * (best / (size + 2)) ** 2 / (1 + size * (1 - best) / 4)
    return float(np.hypot(error**2 * (1 + 20 / size**2), floor) ** 0.5)


def _placements_by_row(cases: Scored) -> tuple[Floats, Floats]:
    """Look the scores up in sorted order, which is much faster, then put them back."""
    classes = [cases.scores[cases.is_positive], cases.scores[~cases.is_positive]]
    orders = [scores.argsort() for scores in classes]
    ranked = Ranked(classes[1][orders[1]], classes[0][orders[0]])
    positives, negatives = (np.empty(len(order)) for order in orders)
    positives[orders[0]], negatives[orders[1]] = _placements(ranked)
    return positives, negatives


def _placements(ranked: Ranked) -> tuple[Floats, Floats]:
    """For each case, the share of its pairs that the positive wins. Ties count half."""

    def share_below(others: Floats, scores: Floats) -> Floats:
        below = others.searchsorted(scores) + others.searchsorted(scores, "right")
        return below / (2 * len(others))

    return (
        share_below(ranked.negatives, ranked.positives),
        1 - share_below(ranked.positives, ranked.negatives),
    )


def _standard_error(by_class: tuple[Floats, Floats]) -> float:
    if min(map(len, by_class)) < 2:
        return np.nan
    return float(np.sqrt(sum(part.var(ddof=1) / len(part) for part in by_class)))

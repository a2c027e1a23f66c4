"""DeLong's standard error for ROC AUC: an interval for one model, a test for two."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from helpers.inputs import (
    Floats,
    Scored,
    check_confidence,
    check_inputs,
    check_same_index,
)
from helpers.thresholds import Ranked

FEWEST = 10  # cases of each class that DeLong's standard error needs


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
    note: str = ""


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    confidence: float = 0.95,
) -> AucInterval:
    """Estimate ROC AUC, with a confidence interval. Rows must be independent.

    The interval is DeLong's: the estimate, plus or minus a multiple of its standard
    error. That is too narrow when there are few cases, few mistakes, or hardly any
    distinct scores. It is then the Wilson interval for the size of the smaller class,
    which is cautious whatever the shape of the scores.

    Parameters
    ----------
    y_true, y_score, pos_label
        As for `threshold_table`.
    confidence : float
        Between 0 and 1.

    Returns
    -------
    AucInterval
        With ``estimate``, ``low``, ``high``, DeLong's ``standard_error``, and the
        ``method`` used: "DeLong" or "Wilson".

    Examples
    --------
    >>> result = auc_interval([0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.7, 0.8, 0.9])
    >>> result.estimate, round(result.low, 2), result.method
    (1.0, 0.44, 'Wilson')
    """
    z = float(special.ndtri(check_confidence(confidence)[1]))
    ranked = Ranked.of(check_inputs(y_true, y_score, pos_label))
    by_class = _placements(ranked)
    auc, error = float(by_class[0].mean()), _standard_error(by_class)
    low, high = auc - z * error, auc + z * error
    plain = _is_plain(by_class)
    if not plain:
        # No AUC varies more than a share of the smaller class does.
        widest = _wilson(auc, min(map(len, by_class)), z)
        low, high = min(auc, widest[0]), max(auc, widest[1])
    method = "DeLong" if plain else "Wilson"
    return AucInterval(auc, max(low, 0.0), min(high, 1.0), error, method)


def compare_aucs(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: object = None,
) -> AucComparison:
    """Test whether two models that scored the same cases differ in ROC AUC.

    This is DeLong's paired test. Rows must be independent of each other.

    Parameters
    ----------
    y_true, pos_label
        As for `threshold_table`.
    score_a, score_b : array-like
        Each model's scores, for the same cases in the same order.

    Returns
    -------
    AucComparison
        With the ``difference`` (A's AUC minus B's), ``z``, which is the difference in
        standard errors, and the two-sided ``p_value``. With fewer than 10 cases of
        either class the last two are NaN, and ``note`` says why. It also says when
        mistakes are so few that the p-value may be too small.

    Examples
    --------
    >>> scores = [0.1, 0.4, 0.6, 0.9]
    >>> compare_aucs([0, 1, 0, 1], scores, scores).p_value
    1.0
    """
    models = [
        check_inputs(y_true, score_a, pos_label, name="score_a"),
        check_inputs(y_true, score_b, pos_label, name="score_b"),
    ]
    check_same_index(score_a=score_a, score_b=score_b)
    a, b = map(_placements_by_row, models)
    gaps = (a[0] - b[0], a[1] - b[1])
    difference, (m, n) = float(gaps[0].mean()), map(len, gaps)
    if not (gaps[0].any() or gaps[1].any()):  # the two rank the cases alike
        return AucComparison(0.0, 0.0, 1.0)
    if min(m, n) < FEWEST:
        note = f"Too few cases: {m} positive and {n} negative. Each needs {FEWEST}."
        return AucComparison(difference, np.nan, np.nan, note)
    error = _standard_error(gaps)
    if error < 1e-12:  # as for a perfect model against a constant: use a guesser's
        error = ((m + n + 1) / (12 * m * n)) ** 0.5
    z = difference / error
    plain = _is_plain(a) and _is_plain(b)
    note = "" if plain else "Few mistakes or many ties: the p-value may be too small."
    return AucComparison(difference, z, float(2 * special.ndtr(-abs(z))), note)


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


def _is_plain(by_class: tuple[Floats, Floats]) -> bool:
    """Are there enough cases, mistakes and distinct scores for DeLong's method?"""
    auc = by_class[0].mean()
    # The usual rule for a proportion: at least five of the rarer outcome.
    if min(map(len, by_class)) * min(auc, 1 - auc) < 5:
        return False
    # Once sorted, equal ends mean that nearly all of a class is tied.
    ordered = [np.sort(placements) for placements in by_class]
    return not any((part[:FEWEST] == part[-FEWEST:]).any() for part in ordered)


def _wilson(share: float, n: int, z: float) -> tuple[float, float]:
    """SciPy's takes only whole counts, and an AUC is not one."""
    centre = share + z**2 / (2 * n)
    margin = z * (share * (1 - share) / n + z**2 / (4 * n**2)) ** 0.5
    return (centre - margin) / (1 + z**2 / n), (centre + margin) / (1 + z**2 / n)

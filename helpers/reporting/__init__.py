"""One honest summary of a classifier, made from the pieces that the chapters teach."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.bootstrap import bootstrap_intervals
from helpers.delong import auc_interval
from helpers.inputs import Scored, check_inputs
from helpers.reporting.display import Report
from helpers.reporting.measures import Measures
from helpers.thresholds import Ranked, as_thresholds


def report(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    threshold: float | None = None,
) -> Report:
    """Judge a classifier from its scores on cases that it has not seen.

    Parameters
    ----------
    y_true, y_score, pos_label
        As for `threshold_table`. `y_score` may also hold hard predictions: the
        classes from ``predict``, or a mask that is True for each flagged case.
    threshold : float, optional
        For the confusion matrix. It is 0.5 by default if every score is between 0
        and 1. On any other scale there is no default, and no matrix without it. Hard
        predictions need none, and ignore it.

    Returns
    -------
    Report
        Shown when it ends a cell. ``print`` gives the text alone, ``.findings`` the
        points to check, and ``.to_dict()`` the numbers.

    Examples
    --------
    >>> result = report([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    >>> result.to_dict()["roc_auc"]["estimate"]
    0.75
    >>> print(result.findings[1])  # doctest: +ELLIPSIS
    Too few positives: with only 2, ...
    """
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*hard predictions")  # the report says so
        cases = check_inputs(y_true, y_score, pos_label, or_classes=True)
        return Report(_measure(cases, 1 if pos_label is None else pos_label, threshold))


def _measure(cases: Scored, pos_label: object, threshold: float | None) -> Measures:
    y, scores = cases.is_positive, cases.scores
    if threshold is None or cases.are_hard:
        threshold = cases.default_threshold
    metrics = bootstrap_intervals(y, scores, threshold=threshold)
    auc = auc_interval(y, scores)
    metrics.loc["roc_auc"] = [auc.estimate, auc.low, auc.high]
    if cases.are_hard:
        metrics.loc[["roc_auc", "average_precision"]] = np.nan

    counts = bins = brier = None
    if threshold is not None:
        if not np.isfinite(threshold):
            raise ValueError(f"threshold must be a finite number, not {threshold}.")
        row = Ranked.of(cases).table(as_thresholds(threshold)).iloc[0]
        counts = {cell: int(row[cell]) for cell in ("tn", "fp", "fn", "tp")}
    if cases.are_probabilities and not cases.are_hard:
        pairs = pd.DataFrame({"predicted": scores.astype(float), "observed": y})
        grouped = pairs.groupby(np.digitize(scores, np.arange(1, 5) / 5))
        bins = grouped.mean().assign(cases=grouped.size())
        brier = float(np.mean((pairs["predicted"] - y) ** 2))
    label = np.asarray(pos_label).item()
    return Measures(cases, label, threshold, metrics, counts, bins, brier)

"""Counts and metrics at many thresholds at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers.inputs import Floats, Scored, check_inputs

RATES = ("precision", "recall", "f1", "fpr", "specificity", "accuracy")


def threshold_table(
    y_true: ArrayLike,
    y_score: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    pos_label: object = None,
) -> pd.DataFrame:
    """Tabulate the confusion matrix and its metrics at each threshold.

    A case is flagged as positive when ``score >= threshold``.

    Parameters
    ----------
    y_true : array-like
        The true class of each case. There must be exactly two classes.
    y_score : array-like
        A score for each case, on any scale. Higher means more likely positive.
    thresholds : number or array-like, optional
        The rows of the table, kept in the order given. By default every distinct
        score, lowest first, and then ``inf``, which flags nothing. For exact decimals,
        write ``np.arange(11) / 10``: steps of 0.1 land just beside 0.3 and 0.7.
    pos_label : optional
        The positive class. Labels 0/1, -1/1 and booleans do not need it.

    Returns
    -------
    DataFrame
        Indexed by threshold, with the counts ``tp``, ``fp``, ``fn`` and ``tn``, then
        ``precision``, ``recall``, ``f1``, ``fpr``, ``specificity`` and ``accuracy``.
        Precision is undefined, NaN, where nothing is flagged.

    Examples
    --------
    >>> table = threshold_table([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], [0.4, 0.95])
    >>> table[["tp", "fp", "precision"]].round(2).reset_index()
       threshold  tp  fp  precision
    0       0.40   2   1       0.67
    1       0.95   0   0        NaN
    """
    ranked = Ranked.of(check_inputs(y_true, y_score, pos_label))
    if thresholds is None:
        return ranked.table_of_every_score()
    return ranked.table(as_thresholds(thresholds))


def as_thresholds(thresholds: ArrayLike) -> NDArray[Any]:
    cuts = np.atleast_1d(thresholds)
    if cuts.ndim != 1 or cuts.dtype.kind not in "iuf" or np.isnan(cuts).any():
        raise ValueError(
            f"Thresholds must be numbers, with none missing, not {thresholds!r}. "
            "To name the positive class, use pos_label=."
        )
    return cuts


def rates(tp: Any, fp: Any, fn: Any, tn: Any) -> dict[str, Any]:
    """Work out each of `RATES` from arrays of counts, or of weights."""
    positives, negatives, flagged = tp + fn, fp + tn, tp + fp
    with np.errstate(invalid="ignore"):
        return {
            "precision": tp / flagged,
            "recall": tp / positives,
            "f1": 2 * tp / (flagged + positives),
            "fpr": fp / negatives,
            "specificity": tn / negatives,
            "accuracy": (tp + tn) / (positives + negatives),
        }


@dataclass(frozen=True)
class Ranked:
    """Each class's scores, sorted once so that any threshold is a binary search."""

    negatives: Floats
    positives: Floats

    @classmethod
    def of(cls, cases: Scored) -> "Ranked":
        return cls(
            np.sort(cases.scores.compress(~cases.is_positive)),
            np.sort(cases.scores.compress(cases.is_positive)),
        )

    def sample(self, count: int) -> Floats:
        """Return up to `count` scores of each class, evenly spread by rank, rising."""
        picked = [
            scores[np.linspace(0, len(scores) - 1, count).round().astype(int)]
            for scores in (self.negatives, self.positives)
        ]
        return np.union1d(*picked)

    def table(self, thresholds: NDArray[Any]) -> pd.DataFrame:
        # Compare at the scores' own precision, so that float32 0.7 passes 0.7.
        with np.errstate(over="ignore"):
            cuts = thresholds.astype(self.positives.dtype, copy=False)
        fn = np.searchsorted(self.positives, cuts)
        return self._table(thresholds, fn, np.searchsorted(self.negatives, cuts))

    def table_of_every_score(self) -> pd.DataFrame:
        # Merging the two sorted classes is quicker than searching for each score.
        end = np.array([np.inf], self.positives.dtype)
        both = np.concatenate([self.positives, self.negatives, end])
        order = both.argsort(kind="stable")
        scores = both.take(order)
        below = np.flatnonzero(np.r_[True, scores[1:] != scores[:-1]])
        is_positive = order < len(self.positives)
        fn = np.cumulative_sum(is_positive, include_initial=True).take(below)
        return self._table(scores.take(below), fn, below - fn)

    def _table(self, thresholds: NDArray[Any], fn: Any, tn: Any) -> pd.DataFrame:
        tp, fp = len(self.positives) - fn, len(self.negatives) - tn
        columns = {"tp": tp, "fp": fp, "fn": fn, "tn": tn} | rates(tp, fp, fn, tn)
        # pandas has no float16 index.
        labels = thresholds.astype(np.promote_types(thresholds.dtype, np.float32))
        return pd.DataFrame(columns, pd.Index(labels, name="threshold"), copy=False)

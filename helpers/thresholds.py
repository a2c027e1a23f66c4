"""Counts and metrics at many thresholds at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers.inputs import Scored, at_precision_of, check_inputs

RATES = ("precision", "recall", "f1", "fpr", "specificity", "accuracy")


def threshold_table(
    y_true: ArrayLike,
    y_score: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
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
    sample_weight : array-like, optional
        How many cases in the population each row stands for. If you kept one
        negative in twenty, give each negative 20. The counts are then weighted.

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
    cases = check_inputs(y_true, y_score, pos_label, sample_weight=sample_weight)
    ranked = Ranked.of(cases)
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


def one_threshold(threshold: Any) -> Any:
    """Return the threshold as a plain Python number."""
    if np.ndim(threshold):
        raise ValueError(f"threshold must be one number, not {threshold!r}.")
    return as_thresholds(threshold).item()


def finite_threshold(threshold: Any) -> Any:
    """The same, for a threshold that will be drawn or saved."""
    if not np.isfinite(number := one_threshold(threshold)):
        raise ValueError(f"threshold must be a finite number, not {number}.")
    return number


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

    negatives: NDArray[Any]
    positives: NDArray[Any]
    # With weights, for each class: the total weight of its lowest 0, 1, 2, ... rows.
    running: tuple[NDArray[Any], ...] = ()

    @classmethod
    def of(cls, cases: Scored) -> "Ranked":
        classes = [~cases.is_positive, cases.is_positive]
        negatives, positives = (cases.scores.compress(own) for own in classes)
        running: tuple[NDArray[Any], ...] = ()
        if (weights := cases.sampling.weights) is not None:
            running = tuple(
                np.cumulative_sum(weights[own][scores.argsort()], include_initial=True)
                for own, scores in zip(classes, (negatives, positives), strict=True)
            )
        return cls(np.sort(negatives), np.sort(positives), running)

    def sample(self, count: int) -> NDArray[Any]:
        """Return up to `count` scores of each class, evenly spread by rank, rising."""
        picked = [
            scores[np.linspace(0, len(scores) - 1, count).round().astype(int)]
            for scores in (self.negatives, self.positives)
        ]
        return np.union1d(*picked)

    def table(self, thresholds: NDArray[Any]) -> pd.DataFrame:
        cuts = at_precision_of(self.positives, thresholds)
        fn = np.searchsorted(self.positives, cuts)
        return self._table(thresholds, fn, np.searchsorted(self.negatives, cuts))

    def table_of_every_score(self) -> pd.DataFrame:
        # Merging the two sorted classes is quicker than searching for each score.
        both = np.concatenate([self.positives, self.negatives])
        order = both.argsort(kind="stable")
        scores = both.take(order)
        below = np.flatnonzero(np.r_[True, scores[1:] != scores[:-1], True])
        is_positive = order < len(self.positives)
        fn = np.cumulative_sum(is_positive, include_initial=True).take(below)
        end = np.array([np.inf], scores.dtype if scores.dtype.kind == "f" else object)
        thresholds = np.concatenate([scores.take(below[:-1]), end])
        return self._table(thresholds, fn, below - fn)

    def _table(self, thresholds: NDArray[Any], fn: Any, tn: Any) -> pd.DataFrame:
        """`fn` and `tn` count the rows of each class below each threshold."""
        negatives, positives = len(self.negatives), len(self.positives)
        if self.running:
            tn, fn = self.running[0][tn], self.running[1][fn]
            negatives, positives = (totals[-1] for totals in self.running)
        tp, fp = positives - fn, negatives - tn
        columns = {"tp": tp, "fp": fp, "fn": fn, "tn": tn} | rates(tp, fp, fn, tn)
        # pandas has no float16 index.
        labels = thresholds.astype("f4") if thresholds.dtype == "f2" else thresholds
        if labels.dtype.kind in "iu" and self.positives.dtype.kind == "f":
            labels = labels.astype(float)
        return pd.DataFrame(columns, pd.Index(labels, name="threshold"), copy=False)

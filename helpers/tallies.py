"""Sort a model's rows into cells, and work out metrics from the cells' totals.

`measure` takes a column of totals for each resample, and the weights of the imaginary
negative and positive. It gives each metric twice: with those two cases as wrong as can
be, and as right.
"""

from abc import ABC, abstractmethod

import numpy as np

from helpers.columns import Codes, Floats
from helpers.inputs import Scored
from helpers.resampling import case_weight, totals
from helpers.thresholds import RATES, Ranked, rates

RANKING = ("roc_auc", "average_precision")
LEVELS = 1001  # scores of each class that are kept apart; those between them are merged

Sides = dict[str, tuple[Floats, Floats]]  # for each metric: the worst, and the best


class Tally(ABC):
    cells: Codes  # each row's
    count: int  # of cells
    estimates: dict[str, float]

    @abstractmethod
    def measure(self, weights: Floats, imaginary: Floats) -> Sides: ...

    def basis(self, metric: str, sizes: list[float]) -> float:
        """Given a size for each class, return the one that the metric rests on."""
        place = {"recall": 1, "fpr": 0, "specificity": 0}.get(metric)
        return min(sizes) if place is None else sizes[place]


class Matrix(Tally):
    """The four cells at one threshold: TN, FP, FN and TP."""

    count = 4

    def __init__(self, cases: Scored, threshold: float) -> None:
        self.cells = 2 * cases.is_positive + cases.flagged(threshold)
        tn, fp, fn, tp = totals(self.cells, self.count, cases.sampling)
        self.estimates = rates(tp, fp, fn, tn)

    def measure(self, weights: Floats, imaginary: Floats) -> Sides:
        (tn, fp, fn, tp), (negative, positive) = weights, imaginary
        worst = rates(tp, fp + negative, fn + positive, tn)
        best = rates(tp + positive, fp, fn, tn + negative)
        return {name: (worst[name], best[name]) for name in RATES}


class Ladder(Tally):
    """The ranking. Its rungs are the positives' scores, from the highest down.

    The first cells hold the positives on each rung. The rest hold the negatives that
    are above, on or between the rungs, also from the highest down.
    """

    def __init__(self, cases: Scored, names: list[str]) -> None:
        ranked, is_positive = Ranked.of(cases), cases.is_positive
        cuts = ranked.sample(LEVELS)
        levels = 2 * len(cuts) - _place(cases.scores, cuts)  # small for a high score
        rungs = np.flatnonzero(np.bincount(levels[is_positive]))
        # A row's place is odd on a rung, and even between two. A slot is a place that
        # some negative has.
        places = _place(np.arange(2 * len(cuts) + 1), rungs)[levels]
        slots = np.flatnonzero(np.bincount(places[~is_positive]))
        slot_of = slots.searchsorted(np.arange(2 * len(rungs) + 1))

        self.cells = np.where(is_positive, places // 2, len(rungs) + slot_of[places])
        self.count = len(rungs) + len(slots)
        self._rungs, self._names = len(rungs), names
        # For each rung: how many of the negatives' cells are above it, and as high.
        self._above, self._as_high = slot_of[1::2], slot_of[2::2]

        table = ranked.table_of_every_score()
        recall, fpr = table["recall"].to_numpy(), table["fpr"].to_numpy()
        self.estimates = {
            "roc_auc": float(-np.trapezoid(recall, fpr)),
            "average_precision": float(-np.diff(recall) @ table["precision"].iloc[:-1]),
        }
        # Merging scores moves each metric a little, so the resamples are moved back.
        real = totals(self.cells, self.count, cases.sampling)[:, None]
        one_case = case_weight(is_positive, cases.scores, cases.sampling)
        self._cases = real[: self._rungs] / one_case  # on each rung
        self._shifts = dict.fromkeys(names, 0.0)
        for name, (_, merged) in self.measure(real, np.zeros((2, 1))).items():
            self._shifts[name] = self.estimates[name] - merged.item()

    def measure(self, weights: Floats, imaginary: Floats) -> Sides:
        positives = weights[: self._rungs]
        running = np.cumulative_sum(
            weights[self._rungs :], axis=0, include_initial=True
        )
        fp, negatives = running[self._as_high], running[-1]
        sides = {}
        if "roc_auc" in self._names:
            beaten_by = (fp + running[self._above]) / 2  # a tie counts half
            sides["roc_auc"] = _auc(positives, beaten_by, negatives, imaginary)
        if "average_precision" in self._names:
            sides["average_precision"] = _average_precision(
                positives, fp, negatives, imaginary, self._cases
            )
        return {
            name: (worst + self._shifts[name], best + self._shifts[name])
            for name, (worst, best) in sides.items()
        }


def _place(values: Codes, marks: Codes) -> Codes:
    """Return 0 below the first of the sorted marks, 1 on it, 2 just above it, ..."""
    below = marks.searchsorted(values)
    places: Codes = 2 * below + (marks.take(below, mode="clip") == values)
    return places


def _auc(
    positives: Floats, beaten_by: Floats, negatives: Floats, imaginary: Floats
) -> tuple[Floats, Floats]:
    """The imaginary cases lose all their pairs, or win them all."""
    found, lost = positives.sum(axis=0), _weighted_sum(positives, beaten_by)
    pairs = (negatives + imaginary[0]) * (found + imaginary[1])
    return (found * negatives - lost) / pairs, 1 - lost / pairs


def _average_precision(
    positives: Floats, fp: Floats, negatives: Floats, imaginary: Floats, cases: Floats
) -> tuple[Floats, Floats]:
    """Average the precision at each rung, which holds so many independent `cases`."""
    negative, positive = imaginary
    tp = positives.cumsum(axis=0)
    everyone = tp[-1] + positive

    # The imaginary negative comes first, and the positive last. And since a positive
    # that counts itself as a hit flatters a weak model, it counts only half.
    hits = tp - positives / (2 * np.maximum(cases, 1))
    worst = _weighted_sum(positives, hits / (hits + fp + negative))
    worst += positive * everyone / (everyone + negatives + negative)

    # The imaginary positive comes before the others. The more of those there are, the
    # less likely it is that an unseen one has a better precision than any of them.
    precision = (tp + positive) / (tp + positive + fp)
    its_own = np.maximum(precision.max(axis=0), 10 / (10 + cases.sum()))
    best = _weighted_sum(positives, precision) + positive * its_own
    return worst / everyone, best / everyone


def _weighted_sum(weights: Floats, values: Floats) -> Floats:
    result: Floats = np.einsum("cr,cr->r", weights, values)
    return result

"""Measure models that choose among more than two classes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from helpers.bootstrap import Bootstrap
from helpers.columns import Codes, Column, Floats, Sampling, check_columns, shape_of
from helpers.digits import count_text, shares_text
from helpers.inputs import listing
from helpers.reporting import findings
from helpers.reporting.measures import Judged, Measures, plain
from helpers.resampling import totals
from helpers.tallies import Sides, Tally
from helpers.thresholds import rates

MOST_CLASSES = 100
WIDEST_MATRIX = 12  # classes; with more, only the commonest mistakes are printed
BY_CLASS = ("precision", "recall", "f1")
OVERALL = ("accuracy", *(f"macro_{name}" for name in BY_CLASS))


def one_column(y_true: Any, output: Any, pos_label: object) -> Any:
    """Reduce a score for each class to the top class, or to the positive's score."""
    shape = shape_of(output)
    if len(shape) != 2 or shape[1] < 3:
        return output
    classes = pd.factorize(check_columns({"y_true": y_true})["y_true"], sort=True)[1]
    table = pd.DataFrame(output)
    # Unnamed columns are in sorted order, as scikit-learn's classes_ are.
    if isinstance(table.columns, pd.RangeIndex) and shape[1] == len(classes):
        table = table.set_axis(classes, axis=1)
    elif not isinstance(output, pd.DataFrame) or not classes.isin(table.columns).all():
        raise ValueError(
            f"y_score has {shape[1]} columns, which do not match the {len(classes)} "
            f"classes in y_true: {listing(classes.tolist())}. For predict_proba, pass "
            "pd.DataFrame(scores, columns=model.classes_). For several models, pass a "
            "dict."
        )
    if not np.isfinite(table.to_numpy(dtype=float)).all():
        raise ValueError("y_score has missing or infinite values.")
    column = table[pos_label] if pos_label in table.columns else table.idxmax(axis=1)
    return column if isinstance(output, pd.DataFrame) else column.to_numpy()


class Confusions(Tally):
    """A cell for each pair of a true and a predicted class that occurs."""

    def __init__(self, true: Codes, said: Codes, size: int, sampling: Sampling) -> None:
        self.true, self.said, self.size = true, said, size
        pairs, self.cells = np.unique(true * size + said, return_inverse=True)
        self.count = len(pairs)
        # Multiplied by the cells, these add up each class's row and column.
        self._rows, self._columns = (np.eye(size)[k].T for k in np.divmod(pairs, size))
        weights = totals(self.cells, self.count, sampling)
        self.matrix = (self._rows * weights) @ self._columns.T
        self._present = self.matrix.sum(axis=1) > 0
        # A false alarm would do most harm if it came from the class with heaviest rows.
        typical = self.matrix.sum(axis=1) / np.bincount(true, minlength=size).clip(1)
        *_, second, first = typical.argsort()
        self._other = np.where(np.arange(size) == first, second, first)
        exact = self.measure(weights[:, None], np.zeros((size, 1)))
        self.estimates = {name: worst.item() for name, (worst, _) in exact.items()}

    def measure(self, weights: Floats, imaginary: Floats) -> Sides:
        tp = (self._rows * self._columns) @ weights
        fn, fp = self._rows @ weights - tp, self._columns @ weights - tp

        def both_sides(extra: Floats) -> list[dict[str, Any]]:
            worst = rates(tp, fp + extra[self._other], fn + extra, 0 * tp)
            return [worst, rates(tp + extra, fp, fn, 0 * tp)]

        worst, best = both_sides(imaginary)
        sides = {
            f"{name} {k}": (worst[name][k], best[name][k])
            for k in range(self.size)
            for name in BY_CLASS
        }
        # Not every class is unlucky at once: an average gets two classes' worth in all.
        shared = imaginary * min(1, 2 / self._present.sum())
        right, extra = tp.sum(axis=0), shared[self._present].sum(axis=0)
        everyone = weights.sum(axis=0) + extra
        sides["accuracy"] = right / everyone, (right + extra) / everyone
        worst, best = both_sides(shared)
        for name in BY_CLASS:
            sides[f"macro_{name}"] = self._macro(worst[name]), self._macro(best[name])
        return sides

    def _macro(self, by_class: Floats) -> Floats:
        mean: Floats = np.nan_to_num(by_class[self._present]).mean(axis=0)
        return mean

    def basis(self, metric: str, sizes: list[float]) -> float:
        if metric in OVERALL:
            return float(np.compress(self._present, sizes).max())
        return sizes[int(metric.split()[1])]


@dataclass(frozen=True)
class Multiclass(Measures):
    by_class: pd.DataFrame  # indexed by class and metric
    classes: list[Any]
    tally: Confusions
    sampling: Sampling

    @property
    def sizes(self) -> dict[str, int]:
        return {"rows": len(self.tally.true)}

    @cached_property
    def support(self) -> list[int]:
        counts: list[int] = np.bincount(
            self.tally.true, None, len(self.classes)
        ).tolist()
        return counts

    @property
    def commonest(self) -> int:
        return int(self.tally.matrix.sum(axis=1).argmax())

    @property
    def baseline(self) -> float:
        return self.sampling.mean(self.tally.true == self.commonest)

    @cached_property
    def findings(self) -> list[str]:
        true, said = self.tally.true, self.tally.said
        found = []
        really, predicted = (self.tally.matrix.sum(axis=k) > 0 for k in (1, 0))
        for odd, text in [
            (
                really & ~predicted,
                "Never predicted: {}. The macro precision counts 0 for each.",
            ),
            (~really, "No case is really {}. The macro averages leave that out."),
        ]:
            if names := [self.classes[k] for k in np.flatnonzero(odd)]:
                found.append(f"{text.format(listing(names))} See chapter 14.")
        rarest = min(np.flatnonzero(really), key=lambda k: self.support[k])
        name = f"cases of {self.classes[rarest]!r}, the rarest class"
        found += findings.too_few({name: true == rarest}, self.sampling)
        doubts = list(
            findings.against_baseline(
                said == true, true == self.commonest, self.sampling
            )
        )
        recall = self.metrics["estimate"]["macro_recall"]
        if self.metrics["high"]["macro_recall"] < 1 / really.sum() < 1:
            found.append(
                "The model is clearly worse than guessing, so its classes may be "
                "numbered, or its columns ordered, differently. See chapter 14."
            )
        leak = recall >= findings.NEARLY_PERFECT and not doubts
        return [*found, *doubts, *([findings.LEAK] if leak else [])]

    def about_rows(self, pooled: bool) -> list[str]:
        if not pooled:
            return []
        return [
            f"There are {self.sizes['rows']:,} rows, of "
            f"{np.count_nonzero(self.support)} classes.",
            f"Always answering {self.classes[self.commonest]!r} has accuracy "
            f"{shares_text(self.baseline)[0]}.",
        ]

    def about_model(self, pooled: bool) -> list[str]:
        return []

    def matrix(self) -> pd.DataFrame:
        really = [f"really {name}" for name in self.classes]
        said = [f"said {name}" for name in self.classes]
        table = pd.DataFrame(self.tally.matrix, really, said)
        if len(self.classes) > WIDEST_MATRIX:
            pairs: Any = table.mask(np.eye(len(table), dtype=bool), 0).stack()
            table = pairs[pairs > 0].nlargest(10).to_frame("commonest mistakes")
        return table.map(count_text)

    def to_dict(self) -> dict[str, Any]:
        by_class = plain(self.by_class)
        matrix = self.tally.matrix
        return {
            "n": self.sizes["rows"],
            "classes": self.classes,
            "baseline_accuracy": self.baseline,
            "confusion_matrix": (
                matrix if (matrix % 1).any() else matrix.astype(int)
            ).tolist(),
            **plain(self.metrics),
            "per_class": {
                str(name): {"n": rows} | {m: by_class[str(name), m] for m in BY_CLASS}
                for name, rows in zip(self.classes, self.support, strict=True)
            },
            "findings": self.findings,
        }


class Judge:
    """Call it with the checked columns, or with some of their rows."""

    def __init__(self, columns: dict[str, Column], keys: dict[str, str]) -> None:
        self.keys, labels = keys, columns["y_true"]
        true = labels.unique().tolist()
        if len(true) > MOST_CLASSES:
            raise ValueError(
                f"y_true has {len(true):,} classes, and the limit is {MOST_CLASSES}. "
                "Check that the labels come first and the scores second, or judge one "
                "class against the rest with pos_label=."
            )
        everything = dict.fromkeys(true)
        for key in keys.values():
            said = columns[key].unique().tolist()
            # A few predicted classes may be absent from a small test set, but not most.
            strangers = [value for value in said if value not in set(true)]
            fractions = any(isinstance(v, float) and v % 1 for v in strangers)
            if (
                fractions
                or 2 * len(strangers) > len(said)
                or columns[key].dtype == bool
            ):
                raise ValueError(
                    f"y_true has {len(true)} classes, {listing(true)}, but {key} holds "
                    f"{listing(strangers or said, 3)}. Pass predicted classes, or all "
                    "of predict_proba. If these are one class's scores, name it with "
                    "pos_label=. Check too that the labels come first."
                )
            everything |= dict.fromkeys(strangers)
        self.classes = pd.factorize(pd.Index(everything), sort=True)[1]

    def __call__(self, columns: dict[str, Column]) -> Judged:
        def codes(key: str) -> Codes:
            return np.asarray(self.classes.get_indexer(pd.Index(columns[key])))

        true, sampling, size = codes("y_true"), Sampling.of(columns), len(self.classes)
        classes = [true == k for k in range(size)]

        def intervals(*tallies: Confusions) -> pd.DataFrame:
            right = [tally.said == true for tally in tallies]
            return Bootstrap().of_tallies([tallies], classes, right, sampling)

        tallies = {
            name: Confusions(true, codes(key), size, sampling)
            for name, key in self.keys.items()
        }
        models: dict[str, Measures] = {}
        index = pd.MultiIndex.from_product([self.classes.map(str), BY_CLASS])
        for name, tally in tallies.items():
            table = intervals(tally)
            overall, by_class = table.loc[list(OVERALL)], table.drop(list(OVERALL))
            models[name] = Multiclass(
                overall,
                by_class.set_axis(index),
                self.classes.tolist(),
                tally,
                sampling,
            )
        differences = {
            (a, b): intervals(tallies[a], tallies[b]).loc[list(OVERALL)]
            for a, b in combinations(tallies, 2)
        }
        return Judged(models, differences)

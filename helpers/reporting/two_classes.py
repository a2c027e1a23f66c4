"""Measure models that tell a positive class from the others."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from helpers.bootstrap import Bootstrap
from helpers.columns import Column
from helpers.delong import comparison_of, interval_of
from helpers.digits import count_text, shares_text
from helpers.inputs import Scored, listing, read_cases
from helpers.reporting import evidence, findings
from helpers.reporting.measures import Judged, Measures, plain
from helpers.resampling import totals
from helpers.tallies import RANKING, Matrix
from helpers.thresholds import RATES, finite_threshold

BOOTSTRAP = Bootstrap()


@dataclass(frozen=True)
class Model:
    """What a model's outputs mean, which is the same in every subgroup."""

    threshold: float | None
    is_hard: bool
    gives_chances: bool
    lowest: float

    @classmethod
    def of(cls, cases: Scored, threshold: Any) -> "Model":
        hard = cases.are_hard
        if threshold is None or hard:
            threshold = cases.default_threshold
        else:
            threshold = finite_threshold(threshold)
        chances = cases.are_probabilities and not hard
        return cls(threshold, hard, chances, float(cases.scores.min()))

    @property
    def metrics(self) -> list[str]:
        ranking = () if self.is_hard else RANKING
        return [*ranking, *(() if self.threshold is None else RATES)]


@dataclass(frozen=True)
class Binary(Measures):
    cases: Scored
    model: Model
    positive: Any
    rest: list[Any]  # the other classes

    def estimate(self, metric: str) -> float:
        return float(self.metrics["estimate"][metric])

    @cached_property
    def sizes(self) -> dict[str, int]:
        y = self.cases.is_positive
        return {"rows": len(y), "positive": int(y.sum())}

    @cached_property
    def prevalence(self) -> float:
        return self.cases.sampling.mean(self.cases.is_positive)

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the more common class."""
        return max(self.prevalence, self.cases.sampling.mean(~self.cases.is_positive))

    @cached_property
    def counts(self) -> dict[str, float] | None:
        if self.model.threshold is None:
            return None
        matrix = Matrix(self.cases, self.model.threshold)
        cells = totals(matrix.cells, 4, self.cases.sampling).tolist()
        names = ("tn", "fp", "fn", "tp")
        return {k: n if n % 1 else int(n) for k, n in zip(names, cells, strict=True)}

    @cached_property
    def bins(self) -> pd.DataFrame | None:
        return (
            evidence.calibration_bins(self.cases) if self.model.gives_chances else None
        )

    @cached_property
    def brier(self) -> float | None:
        if not self.model.gives_chances:
            return None
        errors = self.cases.scores.astype(float) - self.cases.is_positive
        return self.cases.sampling.mean(errors**2)

    @cached_property
    def findings(self) -> list[str]:
        return list(findings.of_two_classes(self))

    def about_rows(self, pooled: bool) -> list[str]:
        rest = f", against the rest: {listing(self.rest)}" if len(self.rest) > 1 else ""
        has = f"It has {self.sizes['positive']:,} of the {self.sizes['rows']:,}"
        how = "cases, so" if self.cases.sampling.weights is None else "rows; weighted,"
        measured = [
            f"{has} {how} the prevalence is {shares_text(self.prevalence)[0]}.",
            f"Doing nothing has accuracy {shares_text(self.baseline)[0]}.",
        ]
        named = f"The positive class is {self.positive!r}{rest}."
        return [named, *measured] if pooled else [named]

    def about_model(self, pooled: bool) -> list[str]:
        facts = []
        if pooled and self.brier is not None:
            flat = self.prevalence * (1 - self.prevalence)
            text = "Brier score {}; the prevalence alone gives {}."
            facts.append(text.format(*shares_text(self.brier, flat, figures=3)))
        if self.counts and not self.model.is_hard:
            cut = f"{self.model.threshold:.7g}"
            if len(cut.strip("-0.")) > 5 and "." in cut:
                cut = f"{self.model.threshold:.4g} (rounded)"
            facts.append(f"A case is flagged when its score is at least {cut}.")
        return facts

    def matrix(self) -> pd.DataFrame | None:
        if self.counts is None:
            return None
        tn, fp, fn, tp = (
            f"{k.upper()} {count_text(n)}" for k, n in self.counts.items()
        )
        classes = ["really negative", "really positive"]
        return pd.DataFrame([[tn, fp], [fn, tp]], classes, ["cleared", "flagged"])

    def to_dict(self) -> dict[str, Any]:
        return {
            "n": self.sizes["rows"],
            "positives": self.sizes["positive"],
            "pos_label": self.positive,
            "prevalence": self.prevalence,
            "baseline_accuracy": self.baseline,
            "threshold": self.model.threshold,
            "confusion_matrix": self.counts,
            **plain(self.metrics),
            "brier_score": self.brier,
            "findings": self.findings,
        }


class Judge:
    """Call it with the checked columns, or with some of their rows."""

    def __init__(
        self,
        columns: dict[str, Column],
        keys: dict[str, str],
        positive: Any,
        thresholds: dict[str, Any],
    ) -> None:
        self.keys, self.positive = keys, np.asarray(positive).item()
        classes = columns["y_true"].unique().tolist()
        self.rest = sorted((c for c in classes if c != positive), key=str)
        self.models = {
            name: Model.of(read_cases(columns, key, positive), thresholds[name])
            for name, key in keys.items()
        }

    def __call__(self, columns: dict[str, Column]) -> Judged:
        judged = {}
        for name, model in self.models.items():
            cases = read_cases(columns, self.keys[name], self.positive)
            metrics = _metrics(cases, model)
            judged[name] = Binary(metrics, cases, model, self.positive, self.rest)
        pairs = combinations(judged, 2)
        gaps = {(a, b): _differences(judged[a], judged[b]) for a, b in pairs}
        return Judged(dict(judged), gaps)


def _metrics(cases: Scored, model: Model) -> pd.DataFrame:
    table = BOOTSTRAP.of_scores([cases], [model.threshold], model.metrics)
    if "roc_auc" in table.index and _formulas_apply(cases):
        auc = interval_of(cases, BOOTSTRAP.tail)
        table.loc["roc_auc"] = [auc.estimate, auc.low, auc.high]
    return table.reindex(list(dict.fromkeys([*RANKING, *table.index])))


def _differences(a: Binary, b: Binary) -> pd.DataFrame:
    shared = [name for name in a.model.metrics if name in b.model.metrics]
    thresholds = [a.model.threshold, b.model.threshold]
    table = BOOTSTRAP.of_scores([a.cases, b.cases], thresholds, shared)
    if "roc_auc" in shared and _formulas_apply(a.cases):
        gap = comparison_of(a.cases, b.cases, BOOTSTRAP.tail)
        if not gap.note:  # or else there are too few cases for it
            table.loc["roc_auc"] = [gap.difference, gap.low, gap.high]
    return table


def _formulas_apply(cases: Scored) -> bool:
    return cases.sampling.is_simple and cases.has_both_classes

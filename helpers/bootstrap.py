"""Bootstrap intervals for one model's metrics, and for the gaps between two models'."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers.columns import Floats, Mask, Sampling
from helpers.inputs import Scored, check_confidence, check_inputs, check_pair
from helpers.resampling import (
    IMAGINARY,
    case_weight,
    count_groups,
    limits,
    midranks,
    resample,
    widened,
)
from helpers.tallies import RANKING, Ladder, Matrix, Tally
from helpers.thresholds import RATES, one_threshold

Seed = int | np.random.Generator | None


def bootstrap_intervals(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    metrics: Sequence[str] | None = None,
    threshold: float | None = None,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    n_resamples: int = 1000,
    confidence: float = 0.95,
    pos_label: object = None,
    random_state: Seed = 0,
) -> pd.DataFrame:
    """Estimate metrics, with bootstrap confidence intervals.

    Each resample gives every row a random weight, which keeps its label and score
    together. Half an imaginary case in each class keeps the intervals honest when
    there are few cases or few mistakes, and makes no difference when there are many.

    Parameters
    ----------
    y_true, y_score, pos_label, sample_weight
        As for `threshold_table`. A weight is not a count of rows seen, so multiplying
        them all by ten changes nothing.
    metrics : list of str, optional
        From "roc_auc", "average_precision", "precision", "recall", "f1", "fpr",
        "specificity" and "accuracy". By default, all that can be worked out. If you
        name only some of the last six, `y_true` may hold a single class.
    threshold : float, optional
        For the last six. It is 0.5 by default if every score is between 0 and 1.
    groups : array-like, optional
        Each row's group, such as its patient. Whole groups are then resampled.
        Without it, the rows must be independent.
    n_resamples : int
        At least 100.
    confidence : float
        Between 0 and 1.
    random_state : int, Generator or None
        The seed. By default the same input gives the same result.

    Returns
    -------
    DataFrame
        A row for each metric, with ``estimate``, ``low`` and ``high``. All three are
        NaN for a metric that is undefined.

    Examples
    --------
    >>> result = bootstrap_intervals([0, 1] * 20, [0.2, 0.9] * 20, metrics=["recall"])
    >>> result.round(1).to_dict("index")
    {'recall': {'estimate': 1.0, 'low': 0.9, 'high': 1.0}}
    """
    bootstrap = Bootstrap(check_confidence(confidence), n_resamples, random_state)
    names = _listed(metrics)
    cases = check_inputs(
        y_true, y_score, pos_label, groups=groups, sample_weight=sample_weight,
        one_class=names is not None and set(names) <= set(RATES),
    )  # fmt: skip
    return bootstrap.of_scores([cases], [threshold], names)


def compare_models(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    metrics: Sequence[str] | None = None,
    threshold: float | Sequence[float] | None = None,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    n_resamples: int = 1000,
    confidence: float = 0.95,
    pos_label: object = None,
    random_state: Seed = 0,
) -> pd.DataFrame:
    """Estimate how much two models differ, with an interval for each difference.

    Both models are scored on the same resamples, so the luck that they share cancels.

    Parameters
    ----------
    score_a, score_b : array-like
        Each model's scores, or predicted classes, for the same cases in the same order.
    threshold : float, or a pair of them, optional
        One for both models, or A's and then B's.
    y_true, pos_label, metrics, groups, sample_weight
        As for `bootstrap_intervals`.
    n_resamples, confidence, random_state
        The same.

    Returns
    -------
    DataFrame
        A row for each metric, with ``difference`` (A minus B), ``low`` and ``high``.

    Examples
    --------
    >>> y, a, b = [0, 1, 1] * 40, [0.1, 0.9, 0.6] * 40, [0.1, 0.9, 0.4] * 40
    >>> compare_models(y, a, b, metrics=["recall"]).round(1).to_dict("index")
    {'recall': {'difference': 0.5, 'low': 0.4, 'high': 0.6}}
    """
    bootstrap = Bootstrap(check_confidence(confidence), n_resamples, random_state)
    pair = check_pair(
        y_true, score_a, score_b, pos_label, groups=groups, sample_weight=sample_weight
    )
    given: Any = threshold
    thresholds = list(given) if np.shape(given) == (2,) else [given] * 2
    for place, cases in enumerate(pair):
        if cases.are_hard:  # already cut, whatever scale the other model has
            thresholds[place] = None
    return bootstrap.of_scores(pair, thresholds, _listed(metrics))


@dataclass(frozen=True)
class Bootstrap:
    """The settings. Give a method one model for its metrics, or two for the gaps."""

    tail: float = 0.025
    n_resamples: int = 1000
    seed: Seed = 0

    def __post_init__(self) -> None:
        if not isinstance(self.n_resamples, int | np.integer) or self.n_resamples < 100:
            raise ValueError(
                "n_resamples must be a whole number, 100 or more, not "
                f"{self.n_resamples!r}."
            )

    def of_scores(
        self,
        models: Sequence[Scored],
        thresholds: Sequence[float | None],
        names: list[str] | None = None,
    ) -> pd.DataFrame:
        cuts: list[Any] = [
            cases.default_threshold if cut is None else one_threshold(cut)
            for cases, cut in zip(models, thresholds, strict=True)
        ]
        if names is None:
            names = [*RANKING, *(() if None in cuts else RATES)]
        ranking = [name for name in RANKING if name in names]
        if None in cuts and set(names) != set(ranking):
            raise ValueError(
                "These scores are not probabilities, so there is no default threshold. "
                "Pass threshold=, or ask only for roc_auc and average_precision."
            )
        kinds: list[list[Tally]] = [[], []]
        if ranking and models[0].has_both_classes:
            kinds[0] = [Ladder(cases, ranking) for cases in models]
        if set(names) != set(ranking):
            kinds[1] = list(map(Matrix, models, cuts))
        classes = [~models[0].is_positive, models[0].is_positive]
        table = self.of_tallies(
            kinds, classes, [cases.scores for cases in models], models[0].sampling
        )
        return table.reindex(pd.Index(names, name="metric"))

    def of_tallies(
        self,
        kinds: Sequence[Sequence[Tally]],
        classes: Sequence[Mask],
        outputs: Sequence[NDArray[Any]],
        sampling: Sampling,
    ) -> pd.DataFrame:
        """Each kind has a tally for each model. `outputs` has what each one said."""
        # How alike a group's rows are is judged by what is being measured.
        varying = outputs[0]
        if len(outputs) == 2 and sampling.groups is not None:
            varying = midranks(outputs[0], None) - midranks(outputs[1], None)
        one_case = [case_weight(own, varying, sampling) for own in classes]
        groups = [count_groups(own, sampling) for own in classes]
        # A stream for each kind, so that a metric's limits do not depend on the others.
        seeds = np.random.default_rng(self.seed).integers(2**63, size=len(kinds))
        rows = {}
        for tallies, seed in zip(kinds, seeds, strict=True):
            if not tallies:
                continue
            first, *second = self._draw(tallies, one_case, sampling, seed)
            for name, (worst, best) in first.items():
                estimate = tallies[0].estimates[name]
                if second:  # a case that is bad for one model is good for the other
                    estimate -= tallies[1].estimates[name]
                    its_worst, its_best = second[0][name]
                    worst, best = worst - its_best, best - its_worst
                tail = widened(self.tail, tallies[0].basis(name, groups))
                rows[name] = limits(estimate, [worst, best], tail)
        paired = len(outputs) == 2
        columns = ["difference" if paired else "estimate", "low", "high"]
        table = pd.DataFrame(list(rows.values()), list(rows), columns, dtype=float)
        return table.clip(-1 if paired else 0, 1)

    def _draw(
        self,
        tallies: Sequence[Tally],
        one_case: list[float],
        sampling: Sampling,
        seed: int,
    ) -> list[dict[str, Floats]]:
        """Return, for each model and metric, the worst and the best resamples."""
        rng = np.random.default_rng(seed)
        models = [(tally.cells, tally.count) for tally in tallies]
        batches = []
        for weights in resample(models, sampling, self.n_resamples, rng):
            shape = (len(one_case), weights[0].shape[1])
            imaginary = rng.gamma(IMAGINARY, np.c_[one_case], shape)
            pairs = zip(tallies, weights, strict=True)
            batches.append([tally.measure(own, imaginary) for tally, own in pairs])
        return [
            {name: np.hstack([batch[name] for batch in model]) for name in model[0]}
            for model in zip(*batches, strict=True)
        ]


def _listed(metrics: Sequence[str] | None) -> list[str] | None:
    if metrics is None:
        return None
    known = [*RANKING, *RATES]
    names = [metrics] if isinstance(metrics, str) else list(metrics)
    if not names or not all(name in known for name in names):
        raise ValueError(f"metrics={metrics!r} must be names from: {', '.join(known)}.")
    return names

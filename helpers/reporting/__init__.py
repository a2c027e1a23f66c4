"""One honest summary of a classifier, made from the pieces that the chapters teach."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.columns import Column, Sampling, check_columns
from helpers.inputs import as_scores, choose_positive, listing
from helpers.reporting import many_classes, two_classes
from helpers.reporting.display import Report
from helpers.reporting.measures import Judged

MOST_MODELS = 8
MOST_SUBGROUPS = 50

Columns = dict[str, Column]


def report(
    y_true: ArrayLike,
    y_score: ArrayLike | Mapping[Any, ArrayLike],
    *,
    pos_label: object = None,
    threshold: float | Mapping[Any, float] | None = None,
    by: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> Report:
    """Judge a classifier, or compare several, on cases that they have not seen.

    Parameters
    ----------
    y_true, pos_label
        As for `threshold_table`, but there may be more than two classes. `pos_label`
        then judges that class against the rest; without it, all are judged.
    y_score : array-like, or a dict of them by model
        Scores, the classes from ``predict``, or a mask of the flagged cases. With more
        than two classes, all of ``predict_proba`` will do too: its columns are named
        after the classes, or else in their sorted order. Up to 8 models.
    threshold : float, or a dict of them by model, optional
        For the confusion matrix. It is 0.5 by default if every score is between 0
        and 1. On any other scale there is no default, and no matrix without it. Hard
        predictions need none, and ignore it.
    by : array-like, optional
        Each row's subgroup or fold. Each of up to 50 is also judged alone.
    groups, sample_weight
        As for `bootstrap_intervals`.

    Returns
    -------
    Report
        Shown when it ends a cell. ``print`` gives the text alone, ``.findings`` the
        points to check, and ``.to_dict()`` the numbers.

    Examples
    --------
    >>> y, old, new = [0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], [0.2, 0.7, 0.6, 0.9]
    >>> report(y, old).to_dict()["roc_auc"]["estimate"]
    0.75
    >>> both = report(y, {"new": new, "old": old}).to_dict()
    >>> both["differences"][0]["metric"], both["differences"][0]["difference"]
    ('roc_auc', 0.25)
    """
    models = _by_name(y_score) if isinstance(y_score, Mapping) else {"": y_score}
    if not 0 < len(models) <= MOST_MODELS:
        raise ValueError(f"Give from 1 to {MOST_MODELS} models, not {len(models)}.")
    # Each model's column goes by the name that an error should call it.
    keys = {name: f"y_score[{name!r}]" if name else "y_score" for name in models}
    given = {
        keys[name]: many_classes.one_column(y_true, output, pos_label)
        for name, output in models.items()
    }
    columns = check_columns(
        {"y_true": y_true, **given}, by=by, groups=groups, sample_weight=sample_weight
    )
    subgroups = _subgroups(columns.pop("by")) if by is not None else {}
    thresholds = _thresholds(threshold, list(models))
    if len(models) == 1:  # it needs no name
        keys, thresholds = {"": keys.popitem()[1]}, {"": thresholds.popitem()[1]}
    judge = _judge(columns, keys, pos_label, thresholds)
    parts = {
        name: judge({key: column.iloc[rows] for key, column in columns.items()})
        for name, rows in subgroups.items()
    }
    weightless = len(y_true) - len(columns["y_true"])  # type: ignore[arg-type]
    return Report(judge(columns), parts, _assumptions(Sampling.of(columns), weightless))


def _by_name(given: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(name): value for name, value in given.items()}


def _judge(
    columns: Columns,
    keys: dict[str, str],
    pos_label: object,
    thresholds: dict[str, Any],
) -> Callable[[Columns], Judged]:
    """Settle on all the rows what the outputs mean, so that every subgroup agrees."""
    labels = columns["y_true"]
    if pos_label is None and labels.nunique() > 2:
        return many_classes.Judge(columns, keys)
    positive = choose_positive(labels, pos_label, many=True)
    for key in keys.values():
        columns[key] = as_scores(columns[key], labels, positive, key)
    return two_classes.Judge(columns, keys, positive, thresholds)


def _thresholds(threshold: Any, names: list[str]) -> dict[str, Any]:
    if not isinstance(threshold, Mapping):
        return dict.fromkeys(names, threshold)
    threshold = _by_name(threshold)
    if unknown := [name for name in threshold if name not in names]:
        raise ValueError(
            f"threshold names {listing(unknown)}, which y_score does not. Give both "
            "as dicts, with the same names."
        )
    return {name: threshold.get(name) for name in names}


def _subgroups(by: Column) -> dict[str, Any]:
    """Return the positions of each subgroup's rows."""
    codes, names = pd.factorize(by, sort=True)
    if len(names) > MOST_SUBGROUPS:
        raise ValueError(
            f"There are {len(names):,} subgroups, and the limit is {MOST_SUBGROUPS}. "
            "Cut a measurement into bands first. If these are patients or the like, "
            "give them as groups."
        )
    titles = [str(name) for name in names]
    if len(set(titles)) < len(titles):
        raise ValueError(f"by mixes numbers and text: {listing(names.tolist())}.")
    return {title: np.flatnonzero(codes == code) for code, title in enumerate(titles)}


def _assumptions(sampling: Sampling, weightless: int) -> list[str]:
    units = "The rows are independent of each other."
    if sampling.groups is not None:
        units = (
            f"The {sampling.groups.max() + 1:,} groups are independent of each other; "
            "the rows within one need not be."
        )
    weights = "Each row counts once."
    if sampling.weights is not None:
        weights = (
            "Each row is one case seen, and stands for as many as its weight says; the "
            "matrix and the rates are weighted."
        )
    left_out = [f"Rows of weight 0 are left out: {weightless:,}."] if weightless else []
    return [units, weights, *left_out, "No model was fitted or tuned on these rows."]

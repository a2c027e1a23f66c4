"""Check that the arguments are columns that describe the same rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Codes = NDArray[np.intp]  # 0, 1, 2, ... for the distinct values of a column
Column: TypeAlias = "pd.Series[Any]"


@dataclass(frozen=True)
class Sampling:
    """How the rows were drawn. With neither field, each is one independent case."""

    weights: NDArray[Any] | None = None
    groups: Codes | None = None

    @classmethod
    def of(cls, columns: Mapping[str, Column]) -> "Sampling":
        """Read ``sample_weight`` and ``groups`` from checked columns."""
        weights, groups = columns.get("sample_weight"), None
        if "groups" in columns:
            codes, names = pd.factorize(columns["groups"])
            groups = codes if len(names) < len(codes) else None
        return cls(None if weights is None else weights.to_numpy(), groups)

    @property
    def is_simple(self) -> bool:
        """Are the rows independent, and all of one weight?"""
        even = self.weights is None or np.ptp(self.weights) == 0
        return bool(even and self.groups is None)

    def total(self, values: NDArray[Any]) -> float:
        """Add up a value for each row, each as often as its weight says."""
        return float(values.sum() if self.weights is None else values @ self.weights)

    def mean(self, values: NDArray[Any]) -> float:
        return float(np.average(values, weights=self.weights))

    def weigh(self, values: NDArray[Any]) -> NDArray[Any]:
        return values if self.weights is None else values * self.weights

    def by_unit(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return the weighted total of each independent unit: a group, or a row."""
        weighted = self.weigh(values.astype(float))
        return weighted if self.groups is None else np.bincount(self.groups, weighted)


def check_columns(required: Mapping[str, Any], **optional: Any) -> dict[str, Column]:
    """Return each argument that was given as a Series, without the rows of weight 0."""
    given = {**required, **{k: v for k, v in optional.items() if v is not None}}
    columns = {name: _column(values, name) for name, values in given.items()}
    (first, labels), *others = columns.items()
    for name, column in others:
        if len(column) != len(labels):
            kind = "values" if name in optional else "scores"
            raise ValueError(
                f"{first} and {name} have different lengths: {len(labels)} labels and "
                f"{len(column)} {kind}. Take both from the same rows, such as the "
                "test set."
            )
    indexed = pd.Series | pd.DataFrame
    indexes = {k: v.index for k, v in given.items() if isinstance(v, indexed)}
    for pair in combinations(indexes, 2):
        _check_same_index({name: indexes[name] for name in pair})
    if "sample_weight" in columns:
        weights = columns["sample_weight"] = _weights(columns["sample_weight"])
        columns = {k: v[weights.to_numpy() > 0] for k, v in columns.items()}
    if "groups" in columns and columns["groups"].nunique() < 2:
        raise ValueError(
            "groups holds only one value. It must name each row's group, such as its "
            "patient, and an interval takes several."
        )
    return columns


def _check_same_index(indexes: dict[str, "pd.Index[Any]"]) -> None:
    (first, a), (second, b) = indexes.items()
    if a.equals(b):
        return
    problem = (
        f"{first} and {second} have different indexes, so their rows may not match."
    )
    # A new Series numbers its rows afresh, and .loc would then scramble them.
    for name, index in indexes.items():
        if index.equals(pd.RangeIndex(len(index))):
            raise ValueError(
                f"{problem} {name} is numbered 0, 1, 2, ..., as any new Series is. If "
                f"the rows are in the same order, pass {name}.to_numpy(). If not, "
                "merge the two on a column of ids first."
            )
    raise ValueError(
        f"{problem} If both indexes name the same cases, pass {second}.loc[{first}"
        f".index]. If the rows are already in the same order, pass {second}.to_numpy()."
    )


def shape_of(values: Any) -> tuple[int, ...]:
    # As objects, so that a ragged list has a shape too, and gets a clear error.
    return getattr(values, "shape", None) or np.asarray(values, dtype=object).shape


def _column(values: Any, name: str) -> Column:
    shape = shape_of(values)
    if "score" in name and shape[1:] == (2,):
        raise ValueError(f"{name} has two columns. {_which_of_two(values)}")
    if not shape or shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"{name} must be one column, with a value for each case, but it is a "
            f"{type(values).__name__} of shape {shape}. Pass a list, array or Series."
        )
    if shape[0] == 0:
        raise ValueError(f"{name} is empty. Check the filter that chose its rows.")
    column = pd.DataFrame(values).iloc[:, 0] if shape[1:] else pd.Series(values)
    missing = np.flatnonzero(column.isna())
    if missing.size:
        raise ValueError(
            f"{name} has missing values in {missing.size} of its {len(column)} rows, "
            f"first at position {missing[0]}. Fill them in, or drop those rows from "
            "both the labels and the scores."
        )
    return column.infer_objects()


def _which_of_two(values: Any) -> str:
    pairs = np.asarray(values)
    if pairs.dtype.kind in "iuf" and np.allclose(pairs.sum(axis=1), 1, atol=0.01):
        return (
            "They add up to 1, as predict_proba's do. Pass only the positive class's, "
            "usually predict_proba(X)[:, 1]; model.classes_ gives their order."
        )
    return (
        "If they are two models' scores, report takes a dict with an entry for each. "
        "If they are logits, one alone does not rank the cases: pass their difference, "
        "positive class minus negative, or take a softmax first."
    )


def _weights(column: Column) -> Column:
    values = column.to_numpy()
    if values.dtype.kind not in "biuf" or not np.isfinite(values).all():
        raise ValueError("sample_weight must hold finite numbers.")
    if values.min() < 0 or values.max() == 0:
        raise ValueError(
            "sample_weight says how many cases each row stands for, so none can be "
            "negative, and they cannot all be 0."
        )
    # Whole weights give whole counts.
    whole = values.sum(dtype=float) < 2**53 and (values % 1 == 0).all()
    return column.astype(np.int64 if whole else float)

"""The one check that labels and scores pass before any helper uses them."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Scored:
    """Checked cases: the truth and the score of each, and the two class names."""

    is_positive: NDArray[np.bool_]
    scores: Floats
    names: tuple[str, str]  # negative, positive

    @property
    def are_probabilities(self) -> bool:
        return bool(self.scores.min() >= 0 and self.scores.max() <= 1)

    @property
    def default_threshold(self) -> float | None:
        """Only probabilities have a natural place to cut."""
        return 0.5 if self.are_probabilities else None

    @property
    def are_hard(self) -> bool:
        return bool(((self.scores == 0) | (self.scores == 1)).all())


def check_inputs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object,
    name: str = "y_score",
    *,
    or_classes: bool = False,
) -> Scored:
    """Accept labels and scores that have one clear meaning; explain any others.

    With `or_classes`, predicted classes are accepted too, and become scores of 0 and 1.
    """
    labels, scores = _column(y_true, "y_true"), _column(y_score, name)
    if len(labels) != len(scores):
        raise ValueError(
            f"y_true and {name} have different lengths: {len(labels)} labels and "
            f"{len(scores)} scores. Take both from the same rows, such as the test set."
        )
    check_same_index(y_true=y_true, **{name: y_score})
    negative, positive = _classes(labels, pos_label)
    if or_classes and scores.isin([negative, positive]).all():
        scores = _flags(scores, labels, positive, name)
    coded = usual_positive([negative, positive]) is not None
    cases = Scored(
        (labels == positive).to_numpy(dtype=bool),
        _numbers(scores, name),
        ("negative", "positive") if coded else (str(negative), str(positive)),
    )
    if cases.are_hard and not or_classes:
        warnings.warn(
            f"{name} holds only 0s and 1s, which look like hard predictions from "
            "predict(). They throw the ranking away: pass predict_proba(X)[:, 1] or "
            "decision_function(X) instead.",
            stacklevel=3,
        )
    return cases


def usual_positive(classes: Iterable[object]) -> int | None:
    """Return 1 if the classes are coded so that nobody need say which is positive."""
    return 1 if set(classes) in ({0, 1}, {-1, 1}) else None  # True equals 1


def check_same_index(**columns: object) -> None:
    (first, a), (second, b) = columns.items()
    indexed = pd.Series | pd.DataFrame
    if (
        isinstance(a, indexed)
        and isinstance(b, indexed)
        and not a.index.equals(b.index)
    ):
        raise ValueError(
            f"{first} and {second} have different indexes, so their rows may not "
            f"match. To pair them by index, pass {second}.loc[{first}.index]. If they "
            f"are already in the same order, pass {second}.to_numpy()."
        )


def check_confidence(confidence: float) -> tuple[float, float]:
    """Return the two quantiles that bound an interval."""
    if not isinstance(confidence, float | np.floating) or not 0 < confidence < 1:
        raise ValueError(
            f"confidence must be between 0 and 1, such as 0.95, not {confidence!r}."
        )
    return (1 - confidence) / 2, (1 + confidence) / 2


def _column(values: Any, name: str) -> "pd.Series[Any]":
    # As objects, so that a ragged list has a shape too, and gets a clear error.
    shape = getattr(values, "shape", None) or np.asarray(values, dtype=object).shape
    if name != "y_true" and shape[1:] == (2,):
        raise ValueError(
            f"{name} has two columns, as predict_proba gives. Pass only the positive "
            "class's, usually predict_proba(X)[:, 1]; model.classes_ gives their order."
        )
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


def _classes(labels: "pd.Series[Any]", pos_label: object) -> list[Any]:
    """Return the negative class and the positive one."""
    found: list[Any] = labels.unique().tolist()
    listed = ", ".join(map(repr, found[:6])) + (", ..." if len(found) > 6 else "")
    if len(found) == 1:
        raise ValueError(
            f"y_true holds only one class, {listed}, and judging a classifier takes "
            "cases of both. Use more rows, or split with stratify=y."
        )
    if len(found) > 2:
        raise ValueError(
            f"y_true must hold two classes, but it has {len(found)}: {listed}. Check "
            "that the labels come first and the scores second. To judge one class "
            "against the rest, pass y_true == that_class; see chapter 14."
        )
    if pos_label is None and (pos_label := usual_positive(found)) is None:
        raise ValueError(
            f"Which class is positive? y_true holds {listed}. Pass pos_label= "
            "with the one that a high score points to."
        )
    if pos_label not in found:
        raise ValueError(
            f"pos_label={pos_label!r} is not in y_true. Choose from: {listed}."
        )
    return found if found[1] == pos_label else found[::-1]


def _flags(
    predicted: "pd.Series[Any]", labels: "pd.Series[Any]", positive: Any, name: str
) -> "pd.Series[bool]":
    """Say which of these predicted classes are the positive one."""
    if predicted.dtype.kind == "b" and labels.dtype.kind != "b":
        return predicted  # already a mask, such as y_pred == 0
    if predicted.dtype.kind == "f" and positive == 0 and predicted.isin([0, 1]).all():
        raise ValueError(
            f"{name} holds only 0.0 and 1.0, and the positive class is {positive!r}. "
            f"If they are predicted classes, pass {name}.astype(int). If they are the "
            f"probabilities of class {positive!r}, pass (1 - {name}).astype(int)."
        )
    return predicted.eq(positive)


def _numbers(scores: "pd.Series[Any]", name: str) -> Floats:
    values = scores.to_numpy()
    if values.dtype.kind not in "biuf":
        odd = next((v for v in values if isinstance(v, str)), values[0])
        raise ValueError(
            f"{name} must hold numbers, but it holds values such as {odd!r}. Pass "
            "scores from predict_proba(X)[:, 1] or decision_function(X), or convert "
            "text with pd.to_numeric."
        )
    if np.isinf(values).any():
        raise ValueError(
            f"{name} holds infinite values. Replace them with finite ones that keep "
            "the order, for example with np.clip."
        )
    # float32 stays float32: widened, its 0.7 would fall just short of 0.7.
    return values if values.dtype.kind == "f" else values.astype(float)

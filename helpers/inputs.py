"""The one check that labels and scores pass before any helper uses them."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.columns import Column, Mask, Sampling, check_columns

EXACT = 2**53  # floats tell whole numbers apart up to here


@dataclass(frozen=True)
class Scored:
    """Checked cases: the truth and the score of each, and the two class names."""

    is_positive: Mask
    scores: NDArray[Any]  # floats, unless they are whole numbers beyond EXACT
    names: tuple[str, str]  # negative, positive
    sampling: Sampling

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

    @property
    def has_both_classes(self) -> bool:
        return bool(self.is_positive.any() and not self.is_positive.all())

    def flagged(self, threshold: float) -> Mask:
        return self.scores >= at_precision_of(self.scores, np.asarray(threshold))


def at_precision_of(scores: NDArray[Any], thresholds: NDArray[Any]) -> NDArray[Any]:
    """Round thresholds as the scores were rounded, so that float32 0.7 passes 0.7."""
    if scores.dtype.kind != "f":
        return thresholds
    with np.errstate(over="ignore"):
        return thresholds.astype(scores.dtype, copy=False)


def check_inputs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object,
    *,
    groups: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    one_class: bool = False,
) -> Scored:
    """Accept labels and scores that have one clear meaning; explain any others."""
    columns = check_columns(
        {"y_true": y_true, "y_score": y_score},
        groups=groups,
        sample_weight=sample_weight,
    )
    positive = choose_positive(columns["y_true"], pos_label, one_class=one_class)
    cases = read_cases(columns, "y_score", positive)
    if cases.are_hard and cases.has_both_classes:
        warnings.warn(
            "y_score holds only 0s and 1s, which look like hard predictions from "
            "predict(). They throw the ranking away: pass predict_proba(X)[:, 1] or "
            "decision_function(X) instead.",
            stacklevel=3,
        )
    return cases


def check_pair(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    pos_label: object,
    **sampling: ArrayLike | None,
) -> tuple[Scored, Scored]:
    """Check two models' scores, or predicted classes, for the same cases."""
    given = {"y_true": y_true, "score_a": score_a, "score_b": score_b}
    columns = check_columns(given, **sampling)
    positive = choose_positive(columns["y_true"], pos_label)
    for name in ("score_a", "score_b"):
        columns[name] = as_scores(columns[name], columns["y_true"], positive, name)
    return read_cases(columns, "score_a", positive), read_cases(
        columns, "score_b", positive
    )


def read_cases(columns: dict[str, Column], name: str, positive: object) -> Scored:
    """Pair the checked labels with the scores in the column called `name`."""
    labels = columns["y_true"]
    others = [c for c in labels.unique().tolist() if c != positive]
    names = (str(others[0]) if len(others) == 1 else "other", str(positive))
    if usual_positive([*others, positive]) is not None and len(others) < 2:
        names = ("negative", "positive")
    return Scored(
        (labels == positive).to_numpy(dtype=bool),
        _numbers(columns[name], name),
        names,
        Sampling.of(columns),
    )


def usual_positive(classes: Iterable[object]) -> int | None:
    """Return 1 if the classes are coded so that nobody need say which is positive."""
    found = set(classes)  # True equals 1
    return 1 if found <= {0, 1} or found <= {-1, 1} else None


def choose_positive(
    labels: Column, pos_label: object, *, one_class: bool = False, many: bool = False
) -> Any:
    """Return the positive class. The flags allow one class, or more than two."""
    found: list[Any] = labels.unique().tolist()
    if len(found) == 1 and not one_class:
        raise ValueError(
            f"y_true holds only one class, {listing(found)}, and judging a classifier "
            "takes cases of both. Use more rows, or split with stratify=y."
        )
    if len(found) > 2 and not many:
        raise ValueError(
            f"y_true must hold two classes, but it has {len(found)}: {listing(found)}. "
            "Check that the labels come first and the scores second. To judge one "
            "class against the rest, pass y_true == that_class; see chapter 14."
        )
    if pos_label is None and (pos_label := usual_positive(found)) is None:
        raise ValueError(
            f"Which class is positive? y_true holds {listing(found)}. Pass pos_label= "
            "with the one that a high score points to."
        )
    if pos_label not in found and len(found) > 1:
        raise ValueError(
            f"pos_label={pos_label!r} is not in y_true. Choose from: {listing(found)}."
        )
    return pos_label


def as_scores(values: Column, labels: Column, positive: Any, name: str) -> Column:
    """Turn predicted classes into flags for the positive class. Leave scores alone."""
    classes = labels.unique().tolist()
    if values.dtype.kind == "f" and values.iloc[0] not in classes:
        return values  # the usual case, settled quickly
    known = values.isin(classes).to_numpy()
    if not known.all():
        if known.any() and values.dtype.kind not in "biuf":
            first = int(known.argmin())
            raise ValueError(
                f"{name} seems to hold predicted classes, but {values.iloc[first]!r}, "
                f"at position {first}, is not in y_true: {listing(classes)}."
            )
        return values
    if values.dtype.kind == "b" and labels.dtype.kind != "b":
        return values  # already a mask, such as y_pred == 0
    if values.dtype.kind == "f" and positive == 0 and values.isin([0, 1]).all():
        raise ValueError(
            f"{name} holds only 0.0 and 1.0, and the positive class is {positive!r}. "
            f"If they are predicted classes, pass {name}.astype(int). If they are the "
            f"probabilities of class {positive!r}, pass (1 - {name}).astype(int)."
        )
    return values.eq(positive)


def check_confidence(confidence: float) -> float:
    """Return the chance that an interval leaves out at each end."""
    if not isinstance(confidence, float | np.floating) or not 0 < confidence < 1:
        raise ValueError(
            f"confidence must be between 0 and 1, such as 0.95, not {confidence!r}."
        )
    return (1 - float(confidence)) / 2


def listing(values: Sequence[object], most: int = 8) -> str:
    shown = [repr(value)[:40] for value in values[:most]]
    return ", ".join(shown + ["..."] * (len(values) > most))


def _numbers(scores: Column, name: str) -> NDArray[Any]:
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
    if values.dtype.kind == "f" or max(int(values.max()), -int(values.min())) > EXACT:
        return values
    return values.astype(float)

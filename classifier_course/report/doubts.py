"""Questions that must be answered first, because the answer would change the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifier_course.report import names
from classifier_course.report.asking import ask, option
from classifier_course.report.cells import Class, Column, as_class
from helpers.columns import Mask
from helpers.inputs import listing

SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev"}
# Words for the two sides, by which one column's classes are matched with another's.
YES = {1, "yes", "y", "positive", "pos", "label_1"}
NO = {0, -1, "no", "n", "negative", "neg", "label_0"}


def is_suspect(column: Column, scores: Sequence[Column]) -> bool:
    """Might this column, once it is loaded, raise a question?"""
    if column.is_called(f"{names.ID}|{names.WEIGHT}") or is_split(column):
        return True
    if not _may_be_flags(column):
        return False
    follows = (_may_follow(column, score) for score in scores)
    return column.is_called(names.PREDICTED) or any(follows)


def _may_follow(flags: Column, score: Column) -> bool:
    """Do the first rows allow that the flags come from a threshold, or a confidence?"""
    if flags.file != score.file:
        return False
    cells, known = np.array(flags.head), ~np.isnan(score.rough)
    a, b = (
        score.rough[
            known & np.isin(cells, [c for c in set(cells) if as_class(c) == kind])
        ]
        for kind in flags.kinds
    )
    if not (a.size and b.size):
        return True
    return bool(a.min() > b.max() or b.min() > a.max() or a.min() + b.min() > 1)


def is_split(column: Column) -> bool:
    return column.is_called(names.SPLIT) or bool(
        column.kinds and column.kinds <= SPLITS
    )


def _may_be_flags(column: Column) -> bool:
    few = len(column.kinds) < 5 and column.is_called(names.PREDICTED)
    return few or len(column.kinds) == 2


def in_terms_of(said: NDArray[Any], classes: set[Class]) -> NDArray[Any]:
    """Respell predicted classes as the labels have them, such as 1 for POSITIVE."""
    yes, no = classes & YES, classes & NO
    if len(classes) != 2 or not (yes and no):
        return said
    spelt = dict.fromkeys(YES, *yes) | dict.fromkeys(NO, *no)
    codes, found = pd.factorize(said)
    return np.array([spelt.get(value, value) for value in found], dtype=object)[codes]


def cut_between(scores: NDArray[Any], flags: Mask) -> Any:
    """Return the threshold that gives exactly these flags, if there is one."""
    if flags.all() or not flags.any() or scores[flags].min() <= scores[~flags].max():
        return None
    return scores[flags].min().item()


def as_chances(confidences: NDArray[Any], flags: Mask) -> NDArray[Any]:
    # Rounded, so that 1 − 0.73 ties with a 0.27 in the file.
    return np.where(flags, confidences, (1 - confidences).round(14))


@dataclass(frozen=True)
class Model:
    column: Column
    outputs: NDArray[Any]  # numbers, or predicted classes as objects
    threshold: float | None

    @property
    def is_hard(self) -> bool:
        return bool(self.outputs.dtype == object)

    @property
    def gives_chances(self) -> bool:
        return not self.is_hard and 0 <= self.outputs.min() <= self.outputs.max() <= 1


def about_labels(label: Column, positive: Class | None, model: Model) -> Iterator[str]:
    """For labels that nobody named. Some tools call their prediction "label"."""
    truth = label.classes()
    if model.is_hard:
        follows = (truth == model.outputs).all()
    else:
        sides = truth == positive, truth != positive
        follows = any(cut_between(model.outputs, side) is not None for side in sides)
    if follows:
        yield ask(
            f"{label.name!r} follows exactly from {model.column.name!r}, so it may be "
            "the model's own answer, and the file may have no true labels.",
            {
                option("--label", label.name): "if it really is the truth",
                "--label COL": "if another column is",
                "--labels-from FILE": "if the truth is in another file",
            },
        )


def about_flags(
    column: Column,
    models: Sequence[Model],
    classes: set[Class],
    positive: Class,
    named: bool,
) -> Iterator[str]:
    """For a column that may hold the model's own answers. Were the models `named`?"""
    if not _may_be_flags(column):
        return
    said = in_terms_of(column.classes(), classes)
    flags, found = said == positive, set(pd.unique(said))
    scored = [model for model in models if not model.is_hard]
    agrees = (m.gives_chances and ((m.outputs >= 0.5) == flags).all() for m in scored)
    if not scored or not found & classes or any(agrees):
        return
    name, ignore = repr(column.name), {option("--ignore", column.name): "if it is not"}
    for model in scored:
        if (cut := cut_between(model.outputs, flags)) is not None:
            if model.gives_chances and model.threshold is None:
                yield ask(
                    f"{name} seems to be the model's own answer, and does not cut "
                    f"{model.column.name!r} at 0.5.",
                    {option("--threshold", cut): "to judge that answer"} | ignore,
                )
            return
    for model in filter(lambda model: model.gives_chances and found <= classes, scored):
        if cut_between(as_chances(model.outputs, flags), flags) is not None:
            yield ask(
                f"{model.column.name!r} seems to be the confidence in the predicted "
                f"class, {name}, and not the positive class's probability.",
                {option("--confidence-in", column.name): "if it is"} | ignore,
            )
            return
    if column.is_called(names.PREDICTED) and not named:
        yield ask(
            f"{name} seems to be the prediction, but does not follow from "
            f"{scored[0].column.name!r}.",
            {option("--score", column.name): "to judge it"} | ignore,
        )


def about_rows(
    others: Sequence[Column], by: Column | None, grouped: bool, weighted: bool
) -> Iterator[str]:
    """For columns that suggest that the rows are not one test set of equal cases."""
    varied = [column for column in others if column.text.nunique() > 1]
    parts = [*filter(is_split, varied), *filter(None, [by])]
    for column in varied:
        name, ignore = column.name, {option("--ignore", column.name): "if not"}
        if column in parts:
            values = column.text.unique().tolist()
            one = next(
                (v for v in values if v.casefold().startswith("test")), values[0]
            )
            answers = {option("--where", f"{name}={one}"): "to judge one"}
            if not by:
                answers = {option("--by", name): "to judge each"} | answers
            question = (
                f"Does {name!r} mix models or splits? It holds {listing(values, 5)}."
            )
            yield ask(question, answers | ignore)
        if column.is_called(names.WEIGHT) and column.is_numeric and not weighted:
            question = f"Does {name!r} say how many cases each row stands for?"
            yield ask(question, {option("--weight", name): "if so"} | ignore)
        if not grouped and repeats(column, within=parts):
            question = (
                f"{name!r} has {column.text.nunique():,} values in "
                f"{len(column.text):,} rows. May rows that share one be alike?"
            )
            yield ask(question, {option("--group", name): "if so"} | ignore)


def repeats(column: Column, within: Sequence[Column] = ()) -> bool:
    """Is this a column of ids, in which some id comes twice in the same part?"""
    if not column.is_called(names.ID) or is_split(column):
        return False
    if len(column.kinds) <= 2 and column.is_called(
        f"{names.LIKE_TRUTH}|{names.PREDICTED}"
    ):
        return False  # a class's number
    keys = pd.DataFrame({k: c.text.array for k, c in enumerate([column, *within])})
    return bool(keys[~column.missing()].duplicated().any())

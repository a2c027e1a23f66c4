"""Ask when the other columns suggest that a model's output is not what it seems."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifier_course.report import names
from classifier_course.report.asking import ask, option
from classifier_course.report.cells import LEAVE_OUT, Class, Column, as_class, converted
from helpers.columns import Mask

if TYPE_CHECKING:
    from classifier_course.report.meanings import Truth

# Words for the two sides, by which one column's classes are matched with another's.
YES = {1, "yes", "y", "positive", "pos", "label_1"}
NO = {0, -1, "no", "n", "negative", "neg", "label_0"}


def suspects(columns: Sequence[Column], scores: Sequence[Column]) -> list[Column]:
    """Return the columns that may be the model's own answers, the likeliest first."""
    named = [c for c in columns if len(c.kinds) < 5 and c.is_called(names.PREDICTED)]
    rest = [c for c in columns if c not in named]
    flags = [
        c for c in rest if len(c.kinds) == 2 and any(_may_follow(c, s) for s in scores)
    ]
    # In a sorted file, the first rows may show only one side.
    flags += [c for c in rest if len(c.kinds) == 1 and c.kinds <= YES | NO]
    return [*named, *flags][:8]  # which bounds the memory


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


def in_terms_of(said: NDArray[Any], classes: set[Class]) -> NDArray[Any]:
    """Respell predicted classes as the labels have them, such as 1 for POSITIVE."""
    yes, no = classes & YES, classes & NO
    if len(classes) != 2 or not (yes and no):
        return said
    spelt = dict.fromkeys(YES, *yes) | dict.fromkeys(NO, *no)
    return converted(said, lambda value: spelt.get(value, value))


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


def about_labels(truth: "Truth", model: Model) -> Iterator[str]:
    """For labels that nobody named. Some tools call their prediction "label"."""
    label = truth.column
    if model.is_hard:
        follows = (truth.values == model.outputs).all()
    else:
        is_positive = truth.values == truth.positive
        sides = is_positive, ~is_positive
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
    column: Column, models: Sequence[Model], truth: "Truth", options: Namespace
) -> Iterator[str]:
    """For a column that may hold the model's own answers."""
    said = in_terms_of(column.classes(), truth.classes)
    flags, found = said == truth.positive, set(pd.unique(said))
    scored = [model for model in models if not model.is_hard]
    agrees = (m.gives_chances and ((m.outputs >= 0.5) == flags).all() for m in scored)
    if not scored or not found & truth.classes or any(agrees):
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
    for model in scored if found <= truth.classes else []:
        if (
            model.gives_chances
            and cut_between(as_chances(model.outputs, flags), flags) is not None
        ):
            yield _about_confidence(model.column, column, truth.column, options)
            return
    if column.is_called(names.PREDICTED) and not options.score:
        yield ask(
            f"{name} seems to be the prediction, but does not follow from "
            f"{scored[0].column.name!r}.",
            {option("--score", column.name): "to judge it"} | ignore,
        )


def _about_confidence(
    score: Column, other: Column, label: Column, options: Namespace
) -> str:
    answers = {
        option("--confidence-in", other.name): f"if {other.name!r} is the prediction",
        option("--ignore", other.name): "if it is not",
    }
    if not options.label and not other.is_called(names.PREDICTED):
        swap = (
            f"{option('--label', other.name)} {option('--confidence-in', label.name)}"
        )
        answers = {swap: f"if {label.name!r} is the prediction"} | answers
    question = (
        f"{score.name!r} seems to be the confidence in the predicted class, and not "
        "the positive class's probability."
    )
    return ask(question, answers)


def about_numbers(model: Model, columns: Sequence[Column]) -> Iterator[str]:
    """For a code in place of a missing probability, and for one logit of two."""
    if model.is_hard:
        return
    column, odd = model.column, (model.outputs < 0) | (model.outputs > 1)
    codes = np.unique(model.outputs[odd])
    if (
        model.threshold is None
        and column.has_decimals
        and odd.mean() < 0.2
        and len(codes) == 1
        and codes % 1 == 0
    ):
        column.refuse(
            odd, "is unlike the other scores, which run from 0 to 1",
            where=LEAVE_OUT, threshold="and a number, if it is a real score",
        )  # fmt: skip
    logits = [c for c in columns if c.is_called(names.LOGIT) and c.is_numeric]
    if column.is_called(names.LOGIT) and len(logits) == 1:
        other = logits[0].name
        yield ask(
            f"Is {other!r} the other class's logit? One alone does not rank the cases.",
            {option("--minus", other): "if so", option("--ignore", other): "if not"},
        )

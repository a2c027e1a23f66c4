"""Turn the chosen columns into what `helpers.report` takes."""

import difflib
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifier_course.report.asking import ask, option
from classifier_course.report.cells import LEAVE_OUT, Class, Column, as_class, converted
from classifier_course.report.layout import is_split
from classifier_course.report.outputs import Model, as_chances, cut_between, in_terms_of
from helpers.inputs import listing, usual_positive
from helpers.reporting.many_classes import MOST_CLASSES

NO_ANSWER = {"unknown", "unsure", "pending", "missing", "unlabelled", "unlabeled", "-"}
Values = NDArray[Any]  # classes are objects, and scores are numbers


class Truth:
    """The true labels, by whose classes the other columns are read."""

    def __init__(self, column: Column, asked: str | None, all_classes: bool) -> None:
        self.column, self.values = column, column.classes()
        self._all_classes, self._names = all_classes, column.spellings()
        counts = pd.Series(self.values).value_counts()
        self.classes: set[Class] = set(counts.index)
        spelt = sorted(map(self.name_of, self.classes), key=str)
        self._holds = f"Column {column.name!r} holds {listing(spelt)}"
        if len(counts) < 2:
            raise ValueError(f"{self._holds}: it has one class, and needs two.")
        if len(counts) > MOST_CLASSES and asked is None:
            raise ValueError(
                f"{self._holds}: over {MOST_CLASSES} classes. Is it the labels?"
            )
        if len(counts) > 2 and not all_classes:
            column.refuse(
                pd.Series(self.values).isin(_slips(counts)), "may not be a real class",
                where=LEAVE_OUT, all_classes="if it is one",
            )  # fmt: skip
        self.positive = (
            usual_positive(self.classes) if asked is None else as_class(asked)
        )
        if self.positive not in self.classes and (
            asked is not None or len(counts) == 2
        ):
            raise self._which_is_positive()
        if asked is not None and self.positive is not None:
            self._names[self.positive] = asked.strip()

    def name_of(self, found: Class | None) -> Class | None:
        """Write a class that is a word as the user did."""
        return self._names.get(found, found) if isinstance(found, str) else found

    def spelt(self, values: Values) -> Values:
        return converted(values, self.name_of) if values.dtype == object else values

    def read(self, column: Column) -> Values:
        """Read a model's column, as predicted classes or as scores."""
        if (
            column.is_numeric
            and not column.kinds <= self.classes
            and self.positive is not None
        ):
            return column.numbers()
        said = column.classes()
        if not column.is_numeric:
            said = in_terms_of(said, self.classes)
        known = pd.Series(said).isin(self.classes)
        if column.is_numeric and not known.all():
            if self.positive is not None:
                return column.numbers()
            if known.mean() < 0.5:
                raise self._which_is_positive()
        if not self._all_classes or known.mean() < 0.5:
            kind = "" if column.is_numeric else "a number, or "
            problem = f"is not {kind}one of the classes in {self.column.name!r}"
            if self.classes - set(said) and column.is_numeric:
                problem += ", so the two columns may number them differently"
            column.refuse(
                ~known, problem, where=LEAVE_OUT, all_classes="to count it as wrong"
            )
        if self.positive is None:
            return said
        # No answer is a wrong answer: a miss of a positive, or else a false alarm.
        negative = next(c for c in self.classes if c != self.positive)
        wrong = np.array([self.positive, negative], dtype=object)
        return np.where(known, said, wrong[(self.values == self.positive).astype(int)])

    def is_answer(self, column: Column) -> bool:
        """Does this column, though called "model" or the like, hold the classes?"""
        in_words = is_split(column) and not column.is_numeric
        return in_words and set(column.spellings()) <= self.classes

    def likeliest(self, chances: Sequence[Column]) -> Values:
        """Return the top class, given columns that are each named after one."""
        longest_first = sorted(self.classes, key=lambda name: -len(str(name)))

        def owner(column: Column) -> Class | None:
            for name in longest_first:
                word = rf"(?<![^\W_]){re.escape(str(name))}(?![^\W_])"
                if re.search(word, f"{column.name.casefold()} {column.words}"):
                    return name
            return None

        owners = [owner(column) for column in chances]
        if set(owners) != self.classes or len(owners) != len(self.classes):
            raise ValueError(
                f"{self._holds}, but {listing([c.name for c in chances])} are not "
                "named one after each. Name the predicted classes with --score, "
                "or judge one class with --score and --pos-label."
            )
        top = np.argmax([column.numbers() for column in chances], axis=0)
        return np.array([owners[place] for place in top], dtype=object)

    def from_confidence(self, column: Column, models: list[Model]) -> Model:
        """Work out the positive class's probability, and the model's own threshold."""
        model = models[0]
        if len(self.classes) > 2:
            raise ValueError(
                "With more than two classes, a confidence is no one class's "
                f"probability. In its place, add {option('--score', column.name)}"
            )
        if len(models) > 1 or not model.gives_chances:
            raise ValueError(
                "--confidence-in needs one --score, of numbers from 0 to 1."
            )
        said = in_terms_of(column.classes(), self.classes)
        problem = f"is not one of the classes in {self.column.name!r}"
        column.refuse(~pd.Series(said).isin(self.classes), problem, where=LEAVE_OUT)
        flags = said == self.positive
        chances, cut = as_chances(model.outputs, flags), model.threshold
        if cut is None and ((chances >= 0.5) != flags).any():
            cut = cut_between(chances, flags)
        return Model(model.column, chances, cut)

    def _which_is_positive(self) -> ValueError:
        rarest_first = pd.Series(self.values).value_counts(ascending=True).head(20)
        answers = {
            option("--pos-label", self._names[name]): f"{rows:,} rows"
            for name, rows in zip(rarest_first.index, rarest_first, strict=True)
        }
        question = f"Which class does a high score point to? {self._holds}."
        if len(self.classes) > 2:
            question += " It will be judged against the rest; see chapter 14."
        return ValueError(ask(question, answers))


def _slips(counts: "pd.Series[int]") -> list[Any]:
    """Return the classes that look like mistakes. `counts` has the commonest first."""
    found, extra = list(counts.index), counts.iloc[2:]
    for pair in ({"yes", "no"}, {0, 1}):
        if pair < set(found) and 2 not in found:
            return [name for name in found if name not in pair]
    if extra.sum() <= max(1, 0.02 * counts.sum()):
        return list(extra.index)
    words = [
        name
        for name in found[:MOST_CLASSES]
        if isinstance(name, str) and name.isalpha()
    ]
    return [name for name in found if name in NO_ANSWER] + [
        word
        for place, word in enumerate(words)
        for like in difflib.get_close_matches(word, words[:place], 1, 0.85)
        if 5 * counts[word] <= counts[like]
    ]


def with_threshold(column: Column, outputs: Values, text: str | None) -> Model:
    """Refuse a threshold that seems to be on another scale than the scores."""
    model = Model(column, outputs, float(text.replace("%", "e-2")) if text else None)
    if text is None or model.is_hard:
        return model
    meant = None
    if "%" in text and not model.gives_chances and "%" not in column.text.iloc[0]:
        meant = text.rstrip("%")
    elif "%" not in text and model.gives_chances and 2 <= float(text) <= 100:
        meant = f"{text}%"
    if meant:
        span = f"{column.name!r} runs from {outputs.min()} to {outputs.max()}"
        question = f"{span}, so a threshold of {text} is unclear. In its place, write:"
        raise ValueError(ask(question, {option("--threshold", meant): ""}))
    return model


def subgroups(column: Column) -> Values:
    """Return each row's subgroup. Whole numbers stay numbers, so that 2 precedes 10."""
    spelt = column.spellings()
    names = {c: c if str(c) == text else text or "(blank)" for c, text in spelt.items()}
    return converted(column.classes(), names.get)


def weights(column: Column) -> Values:
    values = column.numbers()
    column.refuse(values < 0, "is negative, which a weight cannot be")
    return values

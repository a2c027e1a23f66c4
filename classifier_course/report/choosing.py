"""Choose the labels and the scores only when nothing else could be meant."""

import re
from collections.abc import Sequence

import numpy as np

from classifier_course.report import names
from classifier_course.report.asking import ask, option
from classifier_course.report.cells import Column, as_class
from helpers.inputs import listing

MOST_LISTED = 40
NOT_OUTPUTS = f"{names.ROW_NUMBER}|{names.SPLIT}|{names.WEIGHT}"


def find(wanted: str, flag: str, columns: Sequence[Column]) -> Column:
    """Return the first column with this name, or the only one in another case."""
    exact = [c for c in columns if c.name == wanted]
    alike = [c for c in columns if c.name.casefold() == wanted.strip().casefold()]
    if exact or len({column.name for column in alike}) == 1:
        return (exact or alike)[0]
    raise ValueError(
        f"{columns[0].file} has no column {wanted!r}. For {flag}, choose from: "
        f"{listing([c.name for c in columns], MOST_LISTED)}."
    )


def labels_among(columns: Sequence[Column]) -> tuple[list[Column], bool]:
    """Return the columns that may hold the true labels, and whether that is settled."""
    columns = [
        c for c in columns if not c.is_called(f"{names.PREDICTED}|{NOT_OUTPUTS}")
    ]
    few = [c for c in columns if _has_few_values(c)]
    named = [
        c
        for c in columns
        if c.is_called(names.TRUTH) and (c in few or not c.has_decimals)
    ]
    found = named or [column for column in few if not column.has_decimals]
    found.sort(key=lambda c: (not c.is_called(names.LIKE_TRUTH), len(c.kinds) != 2))
    return found, len(found) == 1


def scores_among(columns: Sequence[Column], positive: str) -> tuple[list[Column], bool]:
    """The same for the scores, which must have two more signs than any other column."""
    columns = [c for c in columns if not c.is_called(f"{names.ID}|{NOT_OUTPUTS}")]
    numeric = {
        c for c in columns if c.is_numeric and (c.has_decimals or len(c.kinds) > 2)
    }
    chances = set(filter(_are_chances, numeric))
    signs = {
        c: c.is_called(names.LIKE_SCORE)
        + c.is_called(names.SCORE if c in numeric else names.PREDICTED)
        + (c in chances)
        + (len(columns) == 1)
        for c in columns
    }
    # Predicted classes compete only when no column of numbers shows any sign.
    rivals = numeric if any(signs[column] for column in numeric) else columns
    best, second, *_ = [*sorted((signs[c] for c in rivals), reverse=True), 0, 0]
    hint = set(re.findall(r"[^\W_]+", positive.casefold()))

    def order(c: Column) -> tuple[int, ...]:
        words = set(c.words.split())  # the positive class's column is offered first
        sides = words.isdisjoint(hint), words.isdisjoint({"pos", "positive"})
        return c not in rivals, -signs[c], c not in chances, *sides

    varied = [c for c in columns if _has_few_values(c) and len(c.kinds) > 1]
    found = sorted(
        (c for c in columns if signs[c] or c in numeric or c in varied), key=order
    )
    return (found[:1], True) if best - second >= 2 else (found, False)


def graded(score: Column, label: Column, columns: Sequence[Column]) -> list[Column]:
    """Return the columns of answers that this "score" only marks as right or wrong."""
    if score.kinds != {0, 1} or score.file != label.file:
        return []
    truth, marks = ([as_class(cell) for cell in c.head] for c in (label, score))
    return [
        column
        for column in columns
        if column is not score
        and [as_class(a) == b for a, b in zip(column.head, truth, strict=True)] == marks
    ]


def for_many_classes(label: Column, columns: Sequence[Column]) -> list[Column]:
    """Return the predictions of three or more classes, or a probability for each."""
    said = [c for c in columns if c.is_called(names.PREDICTED)]
    said = [c for c in said if len(c.kinds & label.kinds) > 2 and not c.has_decimals]
    if len(said) == 1:
        return said
    chances = [c for c in columns if c.has_decimals and _are_chances(c)]
    totals = sum(column.rough for column in chances)
    add_up = len(chances) > 2 and np.nanmax(abs(totals - 1), initial=0) < 0.02
    return chances if add_up else []


def question(what: str, flag: str, candidates: Sequence[Column]) -> str:
    hints = {option(flag, c.name): listing(c.head, 3) for c in candidates[:MOST_LISTED]}
    more = f" There are {len(candidates):,} that might." * (
        len(candidates) > MOST_LISTED
    )
    return ask(f"Which column holds the {what}?{more} Name it:", hints)


def _has_few_values(column: Column) -> bool:
    return 0 < len(column.kinds) <= max(2, min(20, len(column.head) / 2))


def _are_chances(column: Column) -> bool:
    """Nearly all from 0 to 1, so that a few bad cells do not hide the column."""
    outside = (column.rough < 0) | (column.rough > 1)
    return bool(outside.mean() < 0.05 or "%" in column.head[0])

"""Decide which columns hold the labels and the scores, or list the candidates."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classifier_course.report import cells
from classifier_course.report.tables import HEAD, MISSING, NUMBER, Table
from helpers.inputs import Floats

TRUTH = re.compile(
    r"(y|(y )?(true|test|val)|((true|actual) )?(label|class|target)s?|actual|observed"
    r"|(ground )?truth|outcome|gold)"
)
PREDICTED = re.compile(r".*(pred|guess|\bhat\b|yhat).*")
SCORE = re.compile(r".*(pred|prob|score|risk|logit|confidence|decision|\bp\b).*")
ROW_NAME = re.compile(r"(.* )?id|index|idx|row|inst|unnamed \d+|fold|year")


def choose(
    labelled: Table, scored: Table, label: str | None, score: str | None
) -> tuple[str, str]:
    score = None if score is None else scored.find(score, "--score")
    same = labelled is scored
    if label is None:
        labels = _label_candidates(labelled, besides=score if same else None)
    else:
        labels = [labelled.find(label, "--label")]
    if not labels:
        raise ValueError(
            f"{labelled.name} seems to have no true labels: its columns are "
            f"{cells.listing(list(labelled.cells))}. Name the column with --label, or "
            "give a second file with --labels-from FILE --on COLUMN."
        )
    taken = labels[0] if same and len(labels) == 1 else None
    classes = set().union(*(cells.distinct(labelled, name) for name in labels))
    scores = [score] if score else _score_candidates(scored, classes, besides=taken)
    if not scores or scores == [taken]:
        raise ValueError(
            f"{scored.name} has no scores besides its labels: its columns are "
            f"{cells.listing(list(scored.cells))}. Name the column with --score."
        )
    questions = [
        f"Which column holds the {what}? Choose from {cells.listing(names)} "
        f"with {option}."
        for what, names, option in [
            ("true labels", labels, "--label"),
            ("scores", scores, "--score"),
        ]
        if len(names) > 1
    ]
    if questions:
        raise ValueError(" ".join(questions))
    return labels[0], scores[0]


def lookalikes(table: Table, classes: set[Any], besides: set[str]) -> list[str]:
    """Return the other columns that hold both classes, and nothing else."""
    others = [name for name in table.cells.columns if name not in besides]
    return [name for name in others if cells.distinct(table, name) == classes]


def refuse_doubtful_label(
    label: str, rivals: list[str], is_positive: NDArray[np.bool_], scores: Floats
) -> None:
    """Some tools call the predicted class "label", which would look perfect."""
    rivals = [name for name in rivals if not _called(PREDICTED, name)]
    if rivals and (_are_confidences(scores) or not _overlap(scores, is_positive)):
        raise ValueError(
            f"Column {label!r} may be the predicted class. Which column holds the "
            f"true labels? Choose from {cells.listing([label, *rivals])} with --label."
        )


def refuse_confidence(
    table: Table, score: str, rivals: list[str], scores: Floats
) -> None:
    """Some tools save the confidence in the predicted class, which is no ranking."""
    for name in rivals if _are_confidences(scores) else []:
        guesses = table.cells[name].map(cells.as_class).to_numpy()
        # A real score would put every case of one guess above those of the other.
        if (_called(PREDICTED, name) or _called(TRUTH, name)) and _overlap(
            scores, guesses == guesses[0]
        ):
            raise ValueError(
                f"Column {score!r} seems to be the confidence in the predicted "
                f"class ({name!r}), not the probability of the positive class. "
                "Use 1 minus it where the negative class is predicted."
            )


def _are_confidences(scores: Floats) -> bool:
    return bool(scores.min() >= 0.5 and scores.max() <= 1)


def _overlap(scores: Floats, side: NDArray[np.bool_]) -> bool:
    a, b = scores[side], scores[~side]
    return bool(a.max() > b.min() and b.max() > a.min())


def _called(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(re.sub(r"[\W_]+", " ", name.casefold()).strip()))


def _is_numeric(table: Table, name: str) -> bool:
    """Mostly numbers, so that one bad cell is reported and does not hide the column."""
    head = table.cells[name].head(HEAD)
    return bool(
        head[~head.str.casefold().isin(MISSING)].str.fullmatch(NUMBER).mean() > 0.5
    )


def _label_candidates(table: Table, besides: str | None) -> list[str]:
    named, two_valued, several = [], [], []
    for name in table.cells.columns:
        if name == besides or _called(PREDICTED, name) or _called(ROW_NAME, name):
            continue
        found = cells.distinct(table, name)
        whole = all(isinstance(value, int) for value in found)
        numeric = _is_numeric(table, name)
        if numeric and not whole and len(found) > 3:  # scores, even if called "target"
            continue
        if _called(TRUTH, name):
            named.append(name)
        elif len(found) == 2:
            two_valued.append(name)
        elif not numeric and 2 < len(found) < min(20, len(table.cells)):
            several.append(name)
    return named or two_valued or several


def _score_candidates(
    table: Table, classes: set[Any], besides: str | None
) -> list[str]:
    numeric, hard = [], []
    for name in table.cells.columns:
        if name == besides or _called(ROW_NAME, name):
            continue
        if cells.holds_only(table, name, classes | {0, 1}):
            hard.append(name)
        elif _is_numeric(table, name) and (
            _called(SCORE, name) or not table.counts_up(name)
        ):
            numeric.append(name)
    named = [name for name in numeric if _called(SCORE, name)]
    predicted = [name for name in hard if _called(SCORE, name)]
    # Failing those, a column that is named like scores, to report its bad cells.
    unreadable = [n for n in table.cells.columns if n != besides and _called(SCORE, n)]
    return named or ((predicted or hard) + numeric) or unreadable

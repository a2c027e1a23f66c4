"""Read a file of predictions, as people really save them, or say why it is unclear."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from classifier_course.report import cells, columns
from classifier_course.report.tables import Table, read_table
from helpers.inputs import Floats, usual_positive


@dataclass(frozen=True)
class Predictions:
    labels: "pd.Series[str]"
    scores: "Floats | pd.Series[Any]"  # or the predicted classes
    pos_label: object
    label_column: str
    score_column: str


def read_predictions(
    path: Path,
    *,
    label: str | None = None,
    score: str | None = None,
    pos_label: str | None = None,
    labels_from: Path | None = None,
    on: str | None = None,
    sheet: str | None = None,
) -> Predictions:
    """Raise ValueError, with a message to show, rather than guess or drop rows."""
    if (labels_from is None) != (on is None):
        raise ValueError("--labels-from and --on go together: give both.")
    scored = labelled = read_table(path, sheet)
    if labels_from and on:
        scored, labelled = _join(scored, read_table(labels_from, sheet), on)

    label_was_named = label is not None
    label, score = columns.choose(labelled, scored, label, score)
    classes = cells.classes(labelled, label)
    found = set(classes.unique().tolist())
    positive = _positive(found, pos_label, label)
    # Keep the user's own spelling of the positive class.
    name = pos_label.strip() if pos_label and isinstance(positive, str) else positive

    def respelt(column: "pd.Series[Any]") -> "pd.Series[Any]":
        return column.where(column != positive, name).reset_index(drop=True)

    scores: Floats | pd.Series[Any]
    if cells.holds_only(scored, score, found):
        scores = respelt(cells.classes(scored, score))
    else:
        scores = cells.numbers(scored, score)
        used = {score, label} if scored is labelled else {score}
        rivals = columns.lookalikes(scored, found, used)
        if scored is labelled and not label_was_named:
            is_positive = (classes == positive).to_numpy()
            columns.refuse_doubtful_label(label, rivals, is_positive, scores)
        columns.refuse_confidence(scored, score, rivals, scores)
    return Predictions(respelt(classes), scores, name, label, score)


def _positive(classes: set[str | float], asked: str | None, column: str) -> str | float:
    found = sorted(classes, key=str)
    listed = cells.listing(found)
    if len(found) > 2:
        raise ValueError(
            f"Column {column!r} has {len(found)} classes ({listed}), but this "
            "report is for two. Correct any slips, or see chapter 14."
        )
    if len(found) < 2:
        raise ValueError(f"Column {column!r} has one class, {listed}, and needs two.")
    if asked is None and (usual := usual_positive(classes)):
        return usual
    if asked is None or cells.as_class(asked) not in found:
        raise ValueError(
            f"Which class is positive? Column {column!r} holds {listed}. "
            "Name one of them with --pos-label."
        )
    return cells.as_class(asked)


def _join(scored: Table, labelled: Table, on: str) -> tuple[Table, Table]:
    """Put the labels in the scores' order. Ids are compared as text."""
    ids = []
    for table in (scored, labelled):
        own = cells.filled(table, table.find(on, "--on"))
        table.refuse(own.duplicated(), str(own.name), "is a repeated id")
        ids.append(own)
    scored.refuse(
        ~ids[0].isin(ids[1]),
        str(ids[0].name),
        f"has no label in {labelled.name} (ids are compared as text)",
    )
    labelled.refuse(
        ~ids[1].isin(ids[0]), str(ids[1].name), f"has no score in {scored.name}"
    )
    order = pd.Index(ids[1]).get_indexer(pd.Index(ids[0]))
    return (
        Table(scored.name, scored.cells.drop(columns=ids[0].name)),
        Table(labelled.name, labelled.cells.iloc[order].drop(columns=ids[1].name)),
    )

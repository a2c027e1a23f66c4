"""Read a file of predictions as the options describe it, or say what is unclear."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from classifier_course.report import choosing, layout, meanings, outputs
from classifier_course.report.asking import ask, option
from classifier_course.report.cells import Column
from classifier_course.report.choosing import find
from classifier_course.report.rows import conditions, gather
from classifier_course.report.tables import Table
from helpers.inputs import listing


@dataclass(frozen=True)
class Predictions:
    arguments: dict[str, Any]  # for helpers.report
    label: Column
    scores: list[Column]
    notes: list[str]  # what was done to the rows
    may_pool: bool  # whether the parts of --by add up to one test set


def read_predictions(options: Namespace) -> Predictions:
    """Raise ValueError, with a message to show, rather than guess or drop rows."""
    paths = filter(None, [options.file, options.labels_from])
    tables = [Table(path, options.sheet, options.plain_quotes) for path in paths]
    every = [column for table in tables for column in table.columns]
    ids = _ids(tables, options)
    where = conditions(options.where, every)
    by, group, weight, confidence, minus = (
        name and find(name, flag, every)
        for flag, name in [
            ("--by", options.by),
            ("--group", options.group),
            ("--weight", options.weight),
            ("--confidence-in", options.confidence_in),
            ("--minus", options.minus),
        ]
    )
    ignored = {find(name, "--ignore", every).name for name in options.ignore}
    given = [column for column in (by, group, weight, confidence, minus) if column]
    free = [c for c in every if c not in [*given, *ids[1:]] and c.name not in ignored]
    label, scores, per_class = _choose(
        tables, [c for c in free if c not in ids], options
    )
    others = [column for column in free if column not in (label, *scores)]
    flags, marks = outputs.suspects(others, scores), layout.suspects(others, label)

    wanted = {label, *scores, *given, *flags, *marks, *ids, *(c for c, _ in where)}
    rows = gather(tables, wanted, ids, where, options.drop_missing)
    for column in filter(None, [label, *scores, group, weight, confidence, minus]):
        # NA may be North America.
        besides = "na" if options.all_classes and not column.is_numeric else None
        rows.require(column, column.missing(besides), "is a missing value")

    truth = meanings.Truth(label, options.pos_label, options.all_classes)
    read = [truth.likeliest(scores)] if per_class else [*map(truth.read, scores)]
    if minus:
        read = [column.numbers() - minus.numbers() for column in scores]
        rows.notes.append(f"{minus.name!r} was subtracted from the score.")
    cuts = options.threshold or [None]
    if len(cuts) not in (1, len(scores)):
        raise ValueError("Give --threshold once, or once for each --score.")
    models = list(map(meanings.with_threshold, scores, read, cycle(cuts)))
    if confidence:
        models = [truth.from_confidence(confidence, models)]
        rows.notes.append(f"The score is the confidence in {confidence.name!r}.")

    questions: list[str] = []
    for model in models:
        questions += outputs.about_numbers(model, others)
        if not options.label:
            questions += outputs.about_labels(truth, model)
    if truth.positive is not None and not confidence:
        found = (
            q for c in flags for q in outputs.about_flags(c, models, truth, options)
        )
        questions += islice(found, 1)  # its answer usually settles the others
    marks = [column for column in marks if not truth.is_answer(column)]
    questions += layout.questions(marks, label, by, bool(group), bool(weight))
    _ask(questions)

    arguments = {
        "y_true": truth.spelt(truth.values),
        "y_score": {m.column.name: truth.spelt(m.outputs) for m in models},
        "threshold": {m.column.name: m.threshold for m in models},
        "pos_label": truth.name_of(truth.positive),
        "by": by and meanings.subgroups(by),
        "groups": group and group.text.to_numpy(),
        "sample_weight": weight and meanings.weights(weight),
    }
    may_pool = not by or not (
        layout.is_split(by)
        or (not group and any(layout.repeats(c, label) for c in marks))
    )
    return Predictions(arguments, label, scores, rows.notes, may_pool)


def _ids(tables: list[Table], options: Namespace) -> list[Column]:
    """Return the column that joins the two files, from each of them."""
    if len(tables) == 1 and (options.on or options.in_order):
        raise ValueError("--on and --in-order go together with --labels-from.")
    if len(tables) == 2 and not (options.on or options.in_order):
        theirs = [column.name for column in tables[1].columns]
        shared = [column.name for column in tables[0].columns if column.name in theirs]
        ways = {option("--on", name): "by these ids" for name in shared[:3]}
        ways["--in-order"] = "by position"
        raise ValueError(ask("How do the two files' rows pair up? Add one of:", ways))
    return [find(options.on, "--on", t.columns) for t in tables if options.on]


def _choose(
    tables: list[Table], free: list[Column], options: Namespace
) -> tuple[Column, list[Column], bool]:
    """Return the labels, the scores, and whether those are one for each class."""
    scored, labelled = tables[0].columns, tables[-1].columns
    scores = [find(name, "--score", scored) for name in options.score]
    if options.label:
        labels, settled = [find(options.label, "--label", labelled)], True
    else:
        pool = [c for c in free if c in labelled and c not in scores]
        labels, settled = choosing.labels_among(pool)
    if not labels:
        raise ValueError(
            f"{tables[-1].name} seems to have no true labels: its columns are "
            f"{listing([c.name for c in labelled], 40)}. Name the column with --label, "
            "or give a second file with --labels-from FILE --on COLUMN."
        )
    questions = [] if settled else [choosing.question("true labels", "--label", labels)]
    pool = [c for c in free if c in scored and c is not labels[0]]
    many = (
        []
        if options.pos_label
        else choosing.for_many_classes(labels[0], scores or pool)
    )
    if not scores:
        hint = options.pos_label or "1"
        scores, settled = (many, True) if many else choosing.scores_among(pool, hint)
        if settled and (answers := choosing.graded(scores[0], labels[0], pool)):
            scores, settled = answers + scores, False
        if scores and not settled:
            questions.append(choosing.question("scores", "--score", scores))
    if not scores or labels[0] in scores:
        raise ValueError(
            f"{tables[0].name} has no scores besides its labels: its columns are "
            f"{listing([c.name for c in scored], 40)}. Name the column with --score."
        )
    if len(set(scores)) < len(scores):
        raise ValueError("The same column is given twice with --score.")
    _ask(questions)
    return labels[0], scores, len(many) > 1 and set(many) == set(scores)


def _ask(questions: Sequence[str]) -> None:
    if questions:
        raise ValueError("\n".join(dict.fromkeys(questions)))

"""The ``classifier-course`` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

LARGE = 2_000_000  # bytes, from which the work takes long enough to show progress


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        _report(options)
    except OSError as error:
        print(f"Error: {error.filename}: {error.strerror}.", file=sys.stderr)
        return 1
    except ValueError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    return 0


def threshold(text: str) -> float:
    """Read 0.3 or 30%. argparse puts this function's name in its error."""
    return float(text.replace("%", "e-2"))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="classifier-course", description="Tools for Evaluating Classifiers."
    )
    summary = "judge a classifier from a file of its predictions"
    report = parser.add_subparsers(dest="command", required=True).add_parser(
        "report", help=summary, description=summary.capitalize() + "."
    )
    add = report.add_argument
    add("file", type=Path, help="CSV, TSV or xlsx, with a header; up to 100 MB")
    add("--label", metavar="COL", help="the column of true labels")
    add("--score", metavar="COL", help="the column of scores")
    add("--pos-label", metavar="VALUE", help="the class that a high score points to")
    add(
        "--threshold",
        metavar="T",
        type=threshold,
        help="default: 0.5, for probabilities",
    )
    add(
        "--labels-from",
        metavar="FILE",
        type=Path,
        help="a second file, with the labels",
    )
    add("--on", metavar="COL", help="the column of ids that joins the two files")
    add("--sheet", metavar="NAME", help="the sheet, if a workbook has several")
    add("--json", action="store_true", help="print one JSON object")
    add(
        "--out",
        metavar="report.html",
        type=Path,
        help="also write a page, with figures",
    )
    return parser


def _report(options: argparse.Namespace) -> None:
    out, inputs = options.out, [p for p in (options.file, options.labels_from) if p]
    large = sum(path.stat().st_size for path in inputs) > LARGE
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"--out must end in .html, so that it overwrites no data: {out}"
        )

    def progress(step: str) -> None:
        if large:
            print(f"{step}...", file=sys.stderr, flush=True)

    progress(f"Reading {options.file.name}")
    # Imported here, so that --help is instant.
    from classifier_course.export import report_page
    from classifier_course.predictions import read_predictions
    from helpers import report

    choices = ("label", "score", "pos_label", "labels_from", "on", "sheet")
    read = read_predictions(options.file, **{c: getattr(options, c) for c in choices})
    progress(f"Measuring {len(read.scores):,} cases")
    result = report(
        read.labels, read.scores, pos_label=read.pos_label, threshold=options.threshold
    )
    source = (
        f"Labels: {read.label_column!r} in {inputs[-1].name}. "
        f"Scores: {read.score_column!r} in {options.file.name}."
    )
    if out:
        progress(f"Drawing {out.name}")
        out.write_text(report_page(result, source), encoding="utf-8")
    if options.json:
        used = {"label_column": read.label_column, "score_column": read.score_column}
        print(json.dumps(used | result.to_dict(), indent=2, allow_nan=False))
    else:
        print(f"{source}\n{result}")

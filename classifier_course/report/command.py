"""What ``classifier-course report`` does."""

import json
import sys
from argparse import Namespace
from typing import Any

from classifier_course.files import replace_file
from classifier_course.report.predictions import read_predictions
from helpers import report
from helpers.inputs import listing

LARGE = 2_000_000  # bytes, from which the work takes long enough to show progress


def run(options: Namespace) -> None:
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
    read = read_predictions(options)
    progress(f"Measuring {len(read.label.text):,} cases")
    result = report(**read.arguments)
    result.assumptions += read.notes
    if not read.may_pool:
        result.whole = None
        result.assumptions.append(
            f"The parts of {options.by!r} are not one test set, so they are not pooled."
        )
    names = [column.name for column in read.scores]
    source = (
        f"Labels: {read.label.name!r} in {read.label.file}. "
        f"Scores: {listing(names)} in {options.file.name}."
    )
    if out:
        progress(f"Drawing {out.name}")
        # Only here, since the text needs no matplotlib.
        from classifier_course.report.page import report_page

        replace_file(out, report_page(result, source).encode())
    if options.json:
        score = names[0] if len(names) == 1 else names
        numbers = _with_columns(result.to_dict(), read.label.name, score)
        print(json.dumps(numbers, indent=2, allow_nan=False))
    else:
        print(f"{source}\n{result}")


def _with_columns(numbers: dict[str, Any], label: str, score: object) -> dict[str, Any]:
    """Say which columns were used, in this object and in those for its parts."""
    named = {"label_column": label, "score_column": score} | numbers
    for name, model in numbers.get("models", {}).items():
        numbers["models"][name] = _with_columns(model, label, name)
    for name, part in numbers.get("by", {}).items():
        numbers["by"][name] = _with_columns(part, label, score)
    return named

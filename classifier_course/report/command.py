"""What ``classifier-course report`` does."""

import json
import sys
from argparse import Namespace

from classifier_course.files import replace_file
from classifier_course.report.predictions import read_predictions
from helpers import report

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
        # Only here, since the text needs no matplotlib.
        from classifier_course.report.page import report_page

        replace_file(out, report_page(result, source).encode())
    if options.json:
        used = {"label_column": read.label_column, "score_column": read.score_column}
        print(json.dumps(used | result.to_dict(), indent=2, allow_nan=False))
    else:
        print(f"{source}\n{result}")

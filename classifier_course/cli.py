"""The ``classifier-course`` command: its options, and how its errors are shown."""

import io
import os
import pkgutil
import sys
import traceback
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from classifier_course.workshop.platforms import PLATFORMS, PYTHONS

Add = Callable[..., object]


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit its encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # Imported only now, so that --help is instant.
        pkgutil.resolve_name(f"classifier_course.{options.run}")(options)
    except (OSError, ValueError) as error:
        if options.traceback:
            traceback.print_exc()
        print(f"Error: {_explain(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to finish.", file=sys.stderr)
        return 130
    return 0


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def threshold(text: str) -> str:
    """Accept 0.3 or 30%. argparse puts this function's name in its error."""
    float(text.replace("%", "e-2"))
    return text


def positive_integer(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="classifier-course", description="Tools for Evaluating Classifiers."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    summary = "copy the chapters into a folder, and open them in JupyterLab"
    _start_options(_command(commands, "start", summary, "workshop.start:start"))
    summary = "only copy the chapters, or bring them up to date"
    _folder_option(_command(commands, "copy", summary, "workshop.start:copy"))
    summary = "judge a classifier from a file of its predictions"
    _report_options(_command(commands, "report", summary, "report.command:run"))
    homework = commands.add_parser("homework", help="hand out and grade assignments")
    actions = homework.add_subparsers(dest="action", required=True)
    for name, summary in {
        "release": "write the students' version of an assignment",
        "grade": "grade a class's submissions, or fold in marks given by hand",
        "gradescope": "write an autograder zip for Gradescope",
    }.items():
        add = _command(actions, name, summary, f"homework.commands:{name}")
        add("name", help="the assignment: hw1 to hw5, or one of your own")
        add("--out", metavar="DIR", type=Path, required=True, help="where to write")
        add("--source", metavar="DIR", type=Path, help="your own NAME/NAME.ipynb")
        if name == "grade":
            _grade_options(add)
    summary = "make a folder for a memory stick, to run the course with no network"
    _stick_options(_command(commands, "stick", summary, "workshop.stick:run"))
    return parser


def _command(commands: Any, name: str, summary: str, run: str) -> Add:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser: ArgumentParser = commands.add_parser(
        name, help=summary, description=description
    )
    parser.set_defaults(run=run)
    text = "after an error, also show where in the code it arose"
    parser.add_argument("--traceback", action="store_true", help=text)
    return parser.add_argument


def _folder_option(add: Add) -> None:
    text = "default: evaluating-classifiers. Files that you have worked on are kept."
    add("folder", metavar="DIR", nargs="?", type=Path, help=text)


def _start_options(add: Add) -> None:
    _folder_option(add)
    add("--instructor", action="store_true", help="show slides and grading menus")
    add("--no-browser", action="store_true", help="only print the address to open")
    add("--port", type=positive_integer, help="default: the first free one from 8888")
    add("--allow-root", action="store_true", help="let Jupyter run as root")


def _stick_options(add: Add) -> None:
    add("folder", metavar="DIR", type=Path, help="a new or empty folder")
    for flag, choices, default in [
        ("--python", PYTHONS, PYTHONS),
        ("--platform", list(PLATFORMS), ["windows", "macos", "linux"]),
    ]:
        text = f"default: {' '.join(default)}"
        add(flag, nargs="+", choices=choices, default=default, help=text)


def _grade_options(add: Add) -> None:
    add("submissions", type=Path, help="a folder, or a zip from Canvas or Moodle")
    for flag, unit, default, meaning in [
        ("--workers", "N", min(os.cpu_count() or 1, 4), "submissions to run at once"),
        ("--timeout", "SECONDS", 20, "the limit for one statement or test"),
        ("--memory", "MB", 2000, "the limit for one submission"),
    ]:
        text = f"{meaning}; default {default}"
        add(flag, metavar=unit, type=positive_integer, default=default, help=text)


def _report_options(add: Add) -> None:
    text = "CSV, TSV, xlsx, JSON Lines or parquet, with a header; up to 100 MB"
    add("file", type=Path, help=text)
    for flag, value, text in [
        ("--label", "COL", "the column of true labels"),
        ("--pos-label", "VALUE", "the class that a high score points to"),
        ("--by", "COL", "also judge each subgroup or fold alone"),
        ("--group", "COL", "rows that share this value, such as a patient, are alike"),
        ("--weight", "COL", "how many cases each row stands for"),
        (
            "--confidence-in",
            "COL",
            "the score is the confidence in this column's class",
        ),
        ("--minus", "COL", "subtract the other class's logit from the score"),
        ("--sheet", "NAME", "the sheet, if a workbook has several"),
    ]:
        add(flag, metavar=value, help=text)
    repeated: dict[str, Any] = {"action": "append", "default": []}
    for flag, value, text in [
        (
            "--score",
            "COL",
            "the scores or predicted classes; repeat it to compare models",
        ),
        ("--where", "COL=VALUE", "use only these rows; COL!=VALUE leaves rows out"),
        ("--ignore", "COL", "a column that was asked about means nothing here"),
    ]:
        add(flag, metavar=value, help=text, **repeated)
    text = "default: 0.5, for probabilities; give one, or one for each --score"
    add("--threshold", metavar="T", type=threshold, help=text, **repeated)
    add(
        "--labels-from",
        metavar="FILE",
        type=Path,
        help="a second file, with the labels",
    )
    add("--on", metavar="COL", help="the column of ids that joins the two files")
    for flag, text in {
        "--in-order": "pair the two files' rows by position, in place of --on",
        "--drop-missing": "leave out, and count, rows that lack a value that is needed",
        "--all-classes": "keep classes and answers that look like slips",
        "--plain-quotes": "quotation marks are ordinary text, and enclose nothing",
        "--json": "print one JSON object",
    }.items():
        add(flag, action="store_true", help=text)
    add(
        "--out",
        metavar="report.html",
        type=Path,
        help="also write a page, with figures",
    )

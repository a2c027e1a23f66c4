"""Ask about columns that suggest that the rows are not one test set of equal cases."""

from collections.abc import Iterator, Sequence

import pandas as pd

from classifier_course.report import names
from classifier_course.report.asking import ask, option
from classifier_course.report.cells import Column
from helpers.inputs import listing

SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev"}


def suspects(columns: Sequence[Column], label: Column) -> list[Column]:
    """Return the columns that might raise a question, once they are loaded."""
    pattern = f"{names.ID}|{names.WEIGHT}"
    named = [c for c in columns if c.is_called(pattern) or is_split(c)]
    many = (c for c in columns if len(c.kinds) >= 10 and not c.has_decimals)
    # An id under any name never has two labels. A few such columns are enough to load.
    unnamed = [
        c
        for c in many
        if c.file != label.file
        or len(set(zip(c.head, label.head, strict=True))) == len(set(c.head))
    ]
    return list(dict.fromkeys([*named, *unnamed[:3]]))


def is_split(column: Column) -> bool:
    return column.is_called(names.SPLIT) or (
        bool(column.kinds) and column.kinds <= SPLITS
    )


def repeats(column: Column, label: Column, within: Sequence[Column] = ()) -> bool:
    """Is this a column of ids, in which some id comes twice in the same part?"""
    about_classes = column.is_called(f"{names.LIKE_TRUTH}|{names.PREDICTED}")
    if is_split(column) or (about_classes and len(column.kinds) < 10):
        return False
    keys = pd.DataFrame({k: c.text.array for k, c in enumerate([column, *within])})
    again = keys.duplicated(keep=False).to_numpy() & ~column.missing()
    if column.is_called(names.ID):
        return bool(again.any())
    # Under any other name, many must repeat, in both classes, and keep their labels.
    if again.mean() < 0.2:
        return False
    pairs = pd.DataFrame({"id": keys[0], "label": label.text.array})
    pairs = pairs[again].drop_duplicates()
    in_both = (pairs["label"].value_counts() >= 5).sum() > 1
    return bool(pairs["id"].is_unique and in_both)


def questions(
    columns: Sequence[Column],
    label: Column,
    by: Column | None,
    grouped: bool,
    weighted: bool,
) -> Iterator[str]:
    varied = [column for column in columns if column.text.nunique() > 1]
    parts = [*filter(is_split, varied), *filter(None, [by])]
    for column in varied:
        name, ignore = column.name, {option("--ignore", column.name): "if not"}
        if column in parts:
            values = column.text.unique().tolist()
            one = min(values, key=lambda value: not value.casefold().startswith("test"))
            answers = {} if by else {option("--by", name): "to judge each"}
            answers[option("--where", f"{name}={one}")] = "to judge one"
            holds = f"It holds {listing(values, 5)}."
            yield ask(f"Does {name!r} mix models or splits? {holds}", answers | ignore)
        if column.is_called(names.WEIGHT) and column.is_numeric and not weighted:
            yield ask(
                f"Does {name!r} say how many cases each row stands for? (If they were "
                "all really seen, give each a row, or the intervals will be too wide.)",
                {option("--weight", name): "if so"} | ignore,
            )
        if not grouped and repeats(column, label, within=parts):
            answers = {option("--group", name): "if rows that share one may be alike"}
            if not parts:
                answers["--by COL"] = "if COL tells several models' rows apart"
            sizes = f"{column.text.nunique():,} values in {len(column.text):,} rows"
            yield ask(
                f"{name!r} has {sizes}. Are some cases here twice?", answers | ignore
            )

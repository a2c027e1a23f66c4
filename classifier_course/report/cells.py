"""Read a column's text as classes or as numbers."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from classifier_course.report.tables import MISSING, NUMBER, Table
from helpers.inputs import Floats


def listing(values: Sequence[object]) -> str:
    shown = [repr(value)[:40] for value in values[:8]]
    return ", ".join(shown + ["..."] * (len(values) > 8))


def filled(table: Table, column: str) -> "pd.Series[str]":
    text = table.cells[column]
    missing = text.str.casefold().isin(MISSING)
    table.refuse(missing, column, "is a missing value; fill it in or delete the row")
    return text


def as_class(text: str) -> str | float:
    """Make spellings of one class equal: Yes and YES; 1, 1.0 and TRUE."""
    word = " ".join(unicodedata.normalize("NFC", text).casefold().split()).replace(
        "−", "-"
    )
    whole = word.replace(",", ".").partition(".")
    if whole[0].removeprefix("-").removeprefix("+").isdecimal() and not whole[2].strip(
        "0"
    ):
        return int(whole[0])
    return {"true": 1, "false": 0}.get(word, word)


def distinct(table: Table, column: str) -> set[str | float]:
    """Return the classes in a column, or some of them if there are very many."""
    spellings = table.cells[column].unique()[:50]
    return {as_class(text) for text in spellings if text.casefold() not in MISSING}


def holds_only(table: Table, column: str, classes: set[Any]) -> bool:
    found = distinct(table, column)
    return bool(found) and found <= classes


def classes(table: Table, column: str) -> "pd.Series[Any]":
    text = filled(table, column)
    return text.map({spelling: as_class(spelling) for spelling in text.unique()})


def numbers(table: Table, column: str) -> Floats:
    text = filled(table, column)
    table.refuse(~text.str.fullmatch(NUMBER), column, "is not a number")
    everything = "".join(text)  # to skip, in one quick look, what does not apply
    if "%" in everything:
        table.refuse(
            ~text.str.endswith("%"), column, "has no % sign, unlike the others"
        )
        text = text.str.rstrip("%").str.strip()
    if "," in everything and "." in everything:
        table.refuse(
            text.str.contains(","),
            column,
            "has a comma, and the column also has points; use one decimal mark and no "
            "thousands separators",
        )
    for mark in ",.":
        marked = text.str.contains(mark, regex=False)
        # Among whole numbers, 1,234 and 1.234 could each be a thousand times the other.
        if (mark == "," or not marked.all()) and (
            text[marked].str.fullmatch(rf"-?[1-9]\d{{0,2}}(\{mark}\d{{3}})+").all()
        ):
            table.refuse(
                marked, column, "may be thousands or a decimal; remove the doubt"
            )
    if not everything.isascii() or any(mark in everything for mark in ", '"):
        text = text.str.replace(r"[\s']", "", regex=True)
        text = text.str.replace("−", "-").str.replace(",", ".")
    table.refuse(
        ~np.isfinite(pd.to_numeric(text, errors="coerce")), column, "is not a number"
    )
    values = text.to_numpy(dtype=float)
    # Rounded, so that 57.3% is exactly the 0.573 that a threshold would be typed as.
    return (values / 100).round(14) if "%" in everything else values

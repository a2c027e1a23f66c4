"""A column of text, and how it is read as classes or as numbers."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from classifier_course.report.asking import ask, option
from helpers.columns import Mask

# Weka stars the chosen class's probability, and NumPy brackets a row of one number.
WRAPPING = "*[]' "
NUMBER = re.compile(r"[*\[' ]*[-+−]?(\d[\d.,\s']*|[.,]\d+)([eE][-+]?\d+)?\s*%?[\]']*")
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"}
PLAIN = str.maketrans("−,", "-.", f"{WRAPPING}%\t\xa0\u2009\u202f")
WITHOUT_DIGITS = str.maketrans("", "", "0123456789")
LEAVE_OUT = "to leave such rows out"

Class = str | int


def as_class(text: str) -> Class:
    """Make spellings of one class equal: Yes and YES; 1, 1.0 and TRUE."""
    word = " ".join(unicodedata.normalize("NFC", text).casefold().split())
    if whole := re.fullmatch(r"([-+]?\d{1,40})([.,]0*)?", word.replace("−", "-")):
        return int(whole[1])
    return {"true": 1, "false": 0}.get(word, word)


def converted(values: Any, convert: Callable[[Any], Any]) -> NDArray[np.object_]:
    """Convert each distinct value once, which is quick when there are few."""
    codes, found = pd.factorize(values)
    results: NDArray[np.object_] = np.array(list(map(convert, found)), object)[codes]
    return results


@dataclass(eq=False)
class Column:
    file: str
    name: str
    head: list[str]  # the first cells, by which columns are chosen
    text: "pd.Series[Any]" = field(init=False)  # every cell, by line, once it is loaded

    @cached_property
    def words(self) -> str:
        """The name in plain words: TrueLabel and true_label are both "true label"."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", self.name)
        return spaced.casefold().strip()

    @cached_property
    def kinds(self) -> set[Class]:
        """The distinct values among the first cells."""
        return {as_class(c) for c in set(self.head) if c.casefold() not in MISSING}

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers, so that one bad cell is reported and does not hide it."""
        filled = [cell for cell in self.head if cell.casefold() not in MISSING]
        return 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in filled) > len(filled)

    @cached_property
    def rough(self) -> NDArray[Any]:
        """The first cells as numbers, with NaN for any that is not plainly one."""
        return np.array([_number(cell.translate(PLAIN)) for cell in self.head])

    @cached_property
    def has_decimals(self) -> bool:
        return self.is_numeric and bool((self.rough[np.isfinite(self.rough)] % 1).any())

    def is_called(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self.words))

    def missing(self, besides: str | None = None) -> Mask:
        short = {text for text in self.text.tolist() if len(text) < 5}
        return self.text.isin(
            [t for t in short if t.casefold() in MISSING - {besides}]
        ).to_numpy()

    def refuse(self, bad: Any, problem: str, **ways_out: str) -> None:
        """Stop at the first bad cell, if any. Keywords name options to offer."""
        found = self.text[np.asarray(bad, dtype=bool)].sort_index()
        if found.empty:
            return
        choices = {f"--{k.replace('_', '-')}": does for k, does in ways_out.items()}
        if (does := choices.pop("--where", None)) and found.nunique() < 4:
            drops = [option("--where", f"{self.name}!={v}") for v in found.unique()]
            choices = {" ".join(drops): does} | choices
        others = f" ({len(found):,} lines in all.)" * (len(found) > 1)
        place = f"{self.file}, line {found.index[0]}, column {self.name!r}"
        text = f"{place}: {found.iloc[0][:40]!r} {problem}.{others}"
        raise ValueError(
            ask(f"{text} Correct it, or add:", choices) if choices else text
        )

    def classes(self) -> NDArray[np.object_]:
        return converted(self.text, as_class)

    def spellings(self) -> dict[Class, str]:
        """Return each class as it was first written."""
        return {as_class(text): text for text in self.text.unique()[::-1]}

    def numbers(self) -> NDArray[Any]:
        cells = self.text.tolist()
        marks = "".join(cells).translate(WITHOUT_DIGITS)  # to skip what cannot apply
        if marks.strip("-+.eE"):
            self.refuse(
                [not NUMBER.fullmatch(c) for c in cells],
                "is not a number",
                where=LEAVE_OUT,
            )
        if "[" in marks:
            lists = [bool(re.match(r"\[.*\d,? +-?\d|\[.*\..*,", c)) for c in cells]
            self.refuse(
                lists, "is a list; save each class's score in a column of its own"
            )
        if "%" in marks:
            self.refuse(
                ["%" not in c for c in cells], "has no % sign, unlike the others"
            )
        if "," in marks and "." in marks:
            problem = "has a comma, and others have points; use one decimal mark"
            self.refuse(
                ["," in c for c in cells], f"{problem} and no thousands separators"
            )
        for mark in ",.":
            # Among whole numbers, 1,234 and 1.234 may be out by a thousand times.
            grouped = re.compile(rf"-?[1-9]\d{{0,2}}(\{mark}\d{{3}})+")
            unclear = marks.count(mark) and (
                mark == "," or marks.count(mark) < len(cells)
            )
            if unclear and all(grouped.fullmatch(c) for c in cells if mark in c):
                self.refuse(
                    [mark in c for c in cells],
                    "may be thousands or a decimal; remove the doubt",
                )
        if marks.strip("-+.eE"):
            cells = [cell.translate(PLAIN) for cell in cells]
        values = np.fromiter(map(_number, cells), float)
        self.refuse(~np.isfinite(values), "is not a number", where=LEAVE_OUT)
        if not marks.strip("-+"):  # whole numbers stay whole, however long
            return (
                np.array([int(cell) for cell in cells])
                if abs(values).max() < 2**63
                else values
            )
        # Rounded, so that 57.3% is exactly the 0.573 that a threshold would be.
        return (values / 100).round(14) if "%" in marks else values


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan

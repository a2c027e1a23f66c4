"""Turn a CSV, TSV or xlsx file into a table of text, with its header found."""

import csv
import io
import re
import zipfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer
import pandas as pd

MOST_BYTES = 100_000_000  # for a workbook, once it is unzipped
SEPARATORS = "\t;|, "  # on a tie the earlier wins, since a comma may be a decimal point
HEAD = 200  # lines that are enough to show a file's shape
NUMBER = re.compile(r"[-+−]?(\d[\d.,\s']*|[.,]\d+)([eE][-+]?\d+)?\s*%?")
MISSING = ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"]


@dataclass(frozen=True)
class Table:
    name: str
    cells: pd.DataFrame  # text, indexed by line number

    def find(self, wanted: str, option: str) -> str:
        """Return the column with this name, in whatever letter case."""
        names = list(self.cells.columns)
        alike = [name for name in names if name.casefold() == wanted.strip().casefold()]
        if wanted not in names and len(alike) != 1:
            raise ValueError(
                f"{self.name} has no column {wanted!r}. For {option}, choose from: "
                f"{', '.join(map(repr, names[:30]))}."
            )
        return wanted if wanted in names else alike[0]

    def counts_up(self, column: str) -> bool:
        """Is this just the rows' numbers?"""
        head = self.cells[column].head(HEAD)
        whole = head.str.fullmatch(r"\d{1,15}").all()
        return bool(whole and (head.astype(int).diff().iloc[1:] == 1).all())

    def refuse(self, bad: "pd.Series[bool]", column: str, problem: str) -> None:
        """Stop at the first bad cell, if there is one."""
        if bad.any():
            line = bad.index[bad].min()
            others = f" ({bad.sum():,} lines in all.)" if bad.sum() > 1 else ""
            raise ValueError(
                f"{self.name}, line {line}, column {column!r}: "
                f"{self.cells[column][line][:40]!r} {problem}.{others}"
            )


def read_table(path: Path, sheet: str | None) -> Table:
    _check_size(path, path.stat().st_size)
    grid = _read_workbook(path, sheet) if zipfile.is_zipfile(path) else _read_text(path)
    grid = grid.fillna("").apply(lambda column: column.str.strip())
    grid.index += 1
    used = grid != ""
    grid = grid.loc[used.any(axis=1), used.any()]
    if grid.shape[0] < 2 or grid.shape[1] < 2:
        raise ValueError(
            f"{path.name} needs a header, then rows of two or more columns."
        )
    header = _find_header(path, grid.head(HEAD))
    names = [str(name) or f"Unnamed: {n}" for n, name in enumerate(grid.loc[header])]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(
            f"{path.name} has two columns called {repeated[0]!r}. Rename one."
        )
    table = Table(path.name, grid.loc[header + 1 :].set_axis(names, axis=1))
    # As when a decimal comma has split a number in two.
    if not grid.loc[header].iloc[-1] and not table.counts_up(names[-1]):
        spilt = table.cells[names[-1]].str.fullmatch(NUMBER)
        table.refuse(
            spilt,
            names[-1],
            "has no name above it in the header; give every column one",
        )
    return table


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{path.name} holds {size / 1e6:,.0f} MB, and the limit is "
            f"{MOST_BYTES / 1e6:.0f} MB. Save just the label and score columns as CSV."
        )


def _read_text(path: Path) -> pd.DataFrame:
    decoded = charset_normalizer.from_path(path).best()
    if decoded is None:
        raise ValueError(
            f"{path.name} is not text or an xlsx workbook. Save it as CSV."
        )
    stream = io.StringIO(str(decoded), newline=None)
    head = [stream.readline() for _ in range(HEAD)]
    stream.seek(0)

    def widths(separator: str) -> list[int]:
        rows = csv.reader(head, delimiter=separator, skipinitialspace=True)
        return [len(row) for row in rows if row]

    def agreement(separator: str) -> int:
        return max(Counter(n for n in widths(separator) if n > 1).values(), default=0)

    try:
        separator = max(SEPARATORS, key=agreement)
        return pd.read_csv(
            stream,
            sep=separator,
            header=None,
            names=range(max(widths(separator), default=1)),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,  # so that rows keep their line numbers
            skipinitialspace=True,
        )
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(f"{path.name} is not a regular table: {error}") from None


def _read_workbook(path: Path, sheet: str | None) -> pd.DataFrame:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
        sheets = {}
        if size <= MOST_BYTES:
            sheets = pd.read_excel(
                path, None, header=None, dtype=str, na_filter=False, engine="openpyxl"
            )
    except Exception as error:  # openpyxl has no one kind of error for a bad file
        raise ValueError(
            f"{path.name} is not a readable xlsx workbook: {error}"
        ) from None
    _check_size(path, size)
    tables = {name: grid for name, grid in sheets.items() if min(grid.shape) > 1}
    if sheet in tables:
        return tables[sheet]
    if sheet is None and len(tables) < 2:
        return next(iter(tables.values()), pd.DataFrame())
    raise ValueError(
        f"Which sheet of {path.name}? Name one of {list(tables)} with --sheet."
    )


def _find_header(path: Path, head: pd.DataFrame) -> int:
    """Return the line of the last row of names that comes before any data.

    A row of data holds a number, or a value that comes again in its column, as a
    label does. So a first row with a missing score is never skipped as a title.
    """
    again = head.apply(lambda column: column.str.casefold().duplicated(keep="last"))
    numeric = head.map(lambda cell: bool(NUMBER.fullmatch(cell)))
    numeric |= head.map(str.casefold).isin(MISSING)
    filled = head != ""
    is_data = ((again | numeric) & filled).any(axis=1)
    # Titles and notes fill fewer cells than a header, which may leave only one empty.
    full = filled.sum(axis=1) >= max(2, filled.sum(axis=1).mode().max() - 1)
    names = head.index[full & ~(is_data & full).cummax()]
    if names.empty or names[-1] == head.index[-1]:
        raise ValueError(
            f"Could not find the header in {path.name}. Its rows must come under one "
            "line that names each column in words, not numbers, such as: label,score"
        )
    return int(names[-1])

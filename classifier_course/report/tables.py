"""Find a file's header, and load only the columns that are wanted."""

import re
from array import array
from collections import Counter
from collections.abc import Collection
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path

import numpy as np
import pandas as pd

from classifier_course.report import names
from classifier_course.report.cells import NUMBER, Column, as_class
from classifier_course.report.formats import Rows, open_file

MOST_COLUMNS = 2000
DECIMAL = re.compile(r"-?\d*[.,]\d+")  # which no column is called
HEAD = 300  # rows by which columns are chosen


class Table:
    def __init__(self, path: Path, sheet: str | None, plain_quotes: bool) -> None:
        self.name = path.name
        self._read, self._can_shift = open_file(path, sheet, plain_quotes)
        top = [
            (line, self._trimmed(cells)) for line, cells in islice(self._rows(), HEAD)
        ]
        if len({tuple(cells) for _, cells in top}) < 2:
            raise ValueError(f"{self.name} needs a header, and rows under it.")
        if (titles := _find_header([cells for _, cells in top])) is None:
            raise ValueError(
                f"Could not find the header in {self.name}. Its rows must come under "
                "one line that names each column, such as: label,score"
            )
        self.titles = titles
        line, header = top[self.titles]
        self._header = [name for name in header if name]
        body = [c for line, c in top[self.titles + 1 :] if not self._is_header(line, c)]
        self.notes = [f"The header of {self.name} is on line {line}."] * (
            self.titles > 0
        )
        if header[0] == "#" and all(len(cells) < len(header) for cells in body):
            header = header[1:]  # NumPy writes the header as a comment
        if self._can_shift:
            header = _with_row_names(header, body)
        counts = Counter(header)
        self.columns = [
            Column(
                self.name,
                name
                if name and counts[name] == 1
                else f"{name} (column {k + 1})".strip(),
                [cells[k] if k < len(cells) else "" for cells in body],
            )
            for k, name in enumerate(header)
        ]

    def load(self, wanted: Collection[Column]) -> None:
        """Give each of these columns that belongs to this table its `text`."""
        places = [k for k, column in enumerate(self.columns) if column in wanted]
        pick = itemgetter(*places, places[0])  # one too many, so that it gives a tuple
        width, lines = len(self.columns), array("q")
        picked: list[str] = []
        starts, headers = {*self._header, ""}, 0
        for line, cells in islice(self._rows(places), self.titles + 1, None):
            if cells[0] in starts and self._is_header(line, cells):
                headers += 1
                continue
            if len(cells) != width:
                if self._can_shift and "".join(cells[width:]).strip():
                    raise ValueError(
                        f"{self.name}, line {line}, has more cells than the header's "
                        f"{width}. Name every column, and put quotation marks around "
                        "any cell that holds the separator."
                    )
                cells += [""] * (width - len(cells))
            lines.append(line)
            picked += pick(cells)
        self.notes += [f"Repeats of the header were skipped: {headers:,}."] * (
            headers > 0
        )
        index = pd.Index(np.array(lines))
        for k, place in enumerate(places):
            texts = map(str.strip, islice(picked, k, None, len(places) + 1))
            self.columns[place].text = pd.Series(
                np.fromiter(texts, object), index, object
            )

    def _is_header(self, line: int, cells: list[str]) -> bool:
        """Is this the header again, as when files have been joined end to end?"""
        found = [cell.strip() for cell in cells if cell.strip()]
        if found != self._header and sorted(found) == sorted(self._header):
            raise ValueError(
                f"{self.name}, line {line}, repeats the header in another order. Give "
                "all the rows their columns in one order."
            )
        return found == self._header

    def _rows(self, places: Collection[int] = ()) -> Rows:
        for row in self._read(places):
            if row[1] and (row[1][0].strip() or "".join(row[1]).strip()):
                yield row

    def _trimmed(self, cells: list[str]) -> list[str]:
        cells = [cell.strip() for cell in cells]
        while not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise ValueError(
                f"{self.name} has {len(cells):,} columns, and the limit is "
                f"{MOST_COLUMNS:,}. Save just those that the report needs."
            )
        return cells


def _find_header(rows: list[list[str]]) -> int | None:
    """Return how many rows, such as titles, come before the header.

    It is the first row that fills the table's width. If that has no usual name, a later
    one that has may be it, so long as no data has come yet.
    """
    cells = [
        [(k, as_class(cell)) for k, cell in enumerate(row) if cell] for row in rows
    ]
    seen = Counter(chain.from_iterable(cells))
    width = Counter(map(len, cells)).most_common(1)[0][0]
    least = max(width - 1, min(width, 2))  # one column may have no name
    found = None
    for place, row in enumerate(rows[:-1]):
        if len(cells[place]) < least:
            continue
        repeats = sum(seen[cell] > 1 for cell in cells[place])
        has_number = any(map(NUMBER.fullmatch, row))
        if any(map(DECIMAL.fullmatch, row)) or (
            found is not None and (repeats or has_number)
        ):
            break
        if any(map(names.is_usual, row)):
            return place
        if has_number or repeats >= min(2, width):
            break
        found = place if found is None else found
    return found


def _with_row_names(header: list[str], body: list[list[str]]) -> list[str]:
    """Allow for a first or last column of row names that the header leaves out."""
    if any(len(cells) != len(header) + 1 for cells in body):
        return header
    first, last = ([cells[k] for cells in body] for k in (0, -1))
    if last == [str(k) for k in range(len(last))]:
        return [*header, ""]
    # Digits alone at the end may be the decimals that a comma has split off.
    split = all(map(str.isdecimal, last)) and len(set(last)) > 2
    return ["", *header] if len(set(first)) == len(first) and not split else header

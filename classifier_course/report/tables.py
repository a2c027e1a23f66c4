"""Find a file's header, and load only the columns that are wanted."""

import re
from array import array
from collections import Counter
from collections.abc import Collection
from itertools import islice, takewhile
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
        self.titles = self._find_header([cells for _, cells in top])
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

    def _find_header(self, rows: list[list[str]]) -> int:
        """Return how many rows, such as titles, come before the header."""
        seen = Counter(
            (k, as_class(cell))
            for row in rows
            for k, cell in enumerate(row[:50])
            if cell
        )

        def is_data(place: int, cell: str) -> bool:
            return bool(NUMBER.fullmatch(cell)) or seen[place, as_class(cell)] > 1

        # A header may leave one column unnamed. Titles and notes fill fewer cells.
        filled = [sum(map(bool, row)) for row in rows]
        usual = Counter(filled).most_common(1)[0][0]
        full = [
            k for k, n in enumerate(filled[:-1]) if n >= max(usual - 1, min(usual, 2))
        ]
        full = list(takewhile(lambda k: not any(map(DECIMAL.fullmatch, rows[k])), full))
        for k in full:
            data = [is_data(*cell) for cell in enumerate(rows[k]) if cell[1]]
            if any(map(names.is_usual, rows[k])) and (k == full[0] or not any(data)):
                return k
            if any(data):
                break
        # Failing a usual name, it is the first, unless that is plainly a row of data.
        for k in full[:1]:
            data = [is_data(*cell) for cell in enumerate(rows[k]) if cell[1]]
            if sum(data) < min(2, len(data)) and not any(
                map(NUMBER.fullmatch, rows[k])
            ):
                return k
        raise ValueError(
            f"Could not find the header in {self.name}. Its rows must come under one "
            "line that names each column, such as: label,score"
        )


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

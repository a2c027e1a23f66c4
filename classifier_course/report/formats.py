"""Read each kind of file as numbered rows of text, one at a time."""

import csv
import gzip
import io
import json
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

import charset_normalizer

from classifier_course.report.asking import ask
from classifier_course.report.cells import NUMBER

MOST_BYTES = 100_000_000  # once unpacked
SEPARATORS = "\t;|, "  # on a tie the earlier wins, since a comma may be a decimal point
SAMPLE = 60  # lines that are enough to show a file's shape

Rows = Iterator[tuple[int, list[str]]]  # each row's line, and its cells
# Starts from the top. Given the places of some columns, it may leave the others empty.
Reader = Callable[[Collection[int]], Rows]


def open_file(path: Path, sheet: str | None, plain_quotes: bool) -> tuple[Reader, bool]:
    """Also say whether only separators keep the cells in their columns."""
    _check_size(path, path.stat().st_size)
    data = path.read_bytes()
    if data.startswith(b"PK"):
        return _workbook(path, data, sheet), False
    if data.startswith(b"PAR1"):
        return _parquet(path), False
    if data.startswith(b"\x1f\x8b"):
        data = _or_damaged(
            path, lambda: gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        )
        _check_size(path, len(data))
    if (match := charset_normalizer.from_bytes(data).best()) is None:
        raise ValueError(f"{path.name} is not text, xlsx or parquet. Save it as CSV.")
    encoding = match.encoding

    def lines() -> Iterator[str]:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
        return chain([stream.readline().removeprefix("\ufeff")], stream)

    if {".json", ".jsonl"} & set(path.suffixes) or next(lines()).startswith('{"'):
        return _json_lines(path, lines), False
    return _separated(path, lines, plain_quotes), True


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{path.name} holds too much: the limit is {MOST_BYTES / 1e6:.0f} MB, once "
            "unpacked. Save just the columns that the report needs."
        )


def _or_damaged(path: Path, read: Callable[[], Any]) -> Any:
    try:
        return read()
    except Exception as error:  # each library has several kinds for a bad file
        raise ValueError(
            f"{path.name} is damaged, or of another kind: {error}"
        ) from None


def _separated(path: Path, lines: Callable[[], Iterator[str]], plain: bool) -> Reader:
    csv.field_size_limit(MOST_BYTES)
    quoting: Any = csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL
    sample = list(islice(lines(), SAMPLE))

    def parse(text: Any, separator: str) -> Any:
        return csv.reader(
            text, delimiter=separator, skipinitialspace=True, quoting=quoting
        )

    def agreement(separator: str) -> float:
        widths = [len(row) for row in parse(sample, separator) if row]
        most = max(Counter(n for n in widths if n > 1).values(), default=0)
        return most / len(widths) if most > len(widths) / 5 else 0

    separator = max(SEPARATORS, key=agreement)
    seen = Counter(cell.strip() for line in sample for cell in line.split(separator))
    words = {c for c, n in seen.items() if n > 1 and c and not NUMBER.fullmatch(c)}

    def rows(_: Collection[int]) -> Rows:
        reader, line = parse(lines(), separator), 1
        for cells in reader:
            if reader.line_num > line and _holds_rows(cells, separator, words):
                problem = (
                    f"{path.name}, line {line}: a quotation mark opens here, and "
                    f"swallows the rows to line {reader.line_num}. Remove it, or add:"
                )
                raise ValueError(
                    ask(problem, {"--plain-quotes": "if no cell is quoted"})
                )
            yield line, cells
            line = reader.line_num + 1

    return rows


def _holds_rows(cells: list[str], separator: str, words: set[str]) -> bool:
    """Do the lines of this one row line up, with a column of numbers or of `words`?"""
    lines = [line.split(separator) for line in separator.join(cells).splitlines()]
    widths = Counter(len(line) for line in lines if len(line) >= max(2, len(cells)))
    for width, count in widths.most_common(1):
        for column in zip(*(line for line in lines if len(line) == width), strict=True):
            texts = {cell.strip() for cell in column}
            if count > 1 and (texts <= words or all(map(NUMBER.fullmatch, texts))):
                return True
    return False


def _json_lines(path: Path, lines: Callable[[], Iterator[str]]) -> Reader:
    def records() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(lines(), 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line, parse_float=str, parse_int=str)
                yield number, dict(_flattened(record))
            except (ValueError, AttributeError, RecursionError):
                raise ValueError(
                    f"{path.name}, line {number}, is not a whole JSON object. Save one "
                    'on each line, as to_json(orient="records", lines=True) does.'
                ) from None

    keys = list({key: 0 for _, record in islice(records(), 1000) for key in record})

    def rows(_: Collection[int]) -> Rows:
        yield 0, keys
        for number, record in records():
            yield number, [str(record.get(key, "null")) for key in keys]

    return rows


def _flattened(record: dict[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Name what is nested as output.p, or scores.1. Long lists are not scores."""
    for key, value in record.items():
        if isinstance(value, list) and len(value) <= 100:
            value = dict(enumerate(value))
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif value is not None:
            yield f"{prefix}{key}", value


def _workbook(path: Path, data: bytes, name: str | None) -> Reader:
    from openpyxl import load_workbook  # slow to import

    entries = _or_damaged(path, lambda: zipfile.ZipFile(io.BytesIO(data)).infolist())
    _check_size(path, sum(entry.file_size for entry in entries))
    book = _or_damaged(
        path, lambda: load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    )

    def rows_of(sheet: Any) -> Rows:
        sheet.reset_dimensions()  # or one far cell would make every row that wide
        values = enumerate(sheet.values, 1)
        while row := _or_damaged(path, lambda: next(values, None)):
            yield row[0], ["" if cell is None else str(cell) for cell in row[1]]

    def has_table(sheet: Any) -> bool:
        top = islice(rows_of(sheet), SAMPLE)
        return sum(sum(map(bool, cells)) > 1 for _, cells in top) > 1

    names = [s.title for s in book.worksheets if has_table(s)] or book.sheetnames[:1]
    if name not in book.sheetnames and (name is not None or len(names) > 1):
        raise ValueError(
            f"Which sheet of {path.name}? Name one of {names} with --sheet."
        )
    return lambda _: rows_of(book[name or names[0]])


def _parquet(path: Path) -> Reader:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise ValueError(
            f"{path.name} is parquet, so run: python -m pip install pyarrow"
        ) from None
    file = _or_damaged(path, lambda: ParquetFile(path))
    _check_size(path, 10 * file.metadata.num_rows)  # about what the least CSV would be
    names = file.schema_arrow.names

    def rows(wanted: Collection[int]) -> Rows:
        yield 0, names
        line, chosen = 1, [names[place] for place in wanted] or names
        batches = file.iter_batches(1000, columns=chosen)
        while batch := _or_damaged(path, lambda: next(batches, None)):
            table = batch.to_pandas(integer_object_nulls=True, ignore_metadata=True)
            text = table.astype(str).fillna("null")
            columns = [text[n].tolist() if n in text else repeat("") for n in names]
            yield from enumerate(map(list, zip(*columns, strict=False)), line)
            line += len(text)

    return rows

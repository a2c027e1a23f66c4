"""Read numbers out of whatever an answer returns, and write values out as code."""

import reprlib
import textwrap
from collections.abc import Iterator, Mapping, ValuesView
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

MOST_ITEMS = 10_000  # taken from a generator, which may have no end
WIDTH = 68  # of a line of code, before it is indented


def unpacked(value: Any) -> Any:
    """Turn generators into lists, since they can be read only once."""
    if isinstance(value, Iterator | ValuesView):
        return [unpacked(item) for item in islice(value, MOST_ITEMS)]
    if isinstance(value, list | tuple) and len(value) <= MOST_ITEMS:
        items = [unpacked(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return value


def as_numbers(value: Any) -> Numbers | None:
    """Return the numbers in any container and dtype, or None if it holds others."""
    try:
        array = np.asarray(_plain(value))
        if array.dtype == object and all(map(_is_number, array.flat)):
            array = array.astype(complex)
    except Exception:  # it is ragged, or a stranger object still
        return None
    # Text and None would convert to numbers and NaN, and pass unearned.
    if array.dtype.kind not in "biufc" or np.any(np.abs(array.imag * 1.0) > 1e-12):
        return None
    return array.real.astype(float)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):  # read in order, as a Series is
        value = list(value.values())
    # By name, since these packages are slow to import, or not installed.
    if type(value).__name__ in ("MaskedArray", "MaskedConstant"):
        return np.where(np.ma.getmaskarray(value), np.nan, value.data)
    if type(value).__name__ == "NAType":  # pandas' NaN
        return np.nan
    if type(value).__module__.startswith("scipy.sparse"):
        return value.toarray()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def _is_number(item: Any) -> bool:
    return isinstance(item, Number | np.bool_)


def as_code(value: Any) -> str:
    """Write an argument in full, as code that makes the very same value."""
    if not isinstance(value, np.ndarray):
        return _literal(value)
    line = f"np.array({_literal(value.tolist())})"
    if len(line) <= WIDTH:
        return line
    if value.ndim > 1:
        lines = [f"{_literal(row)}," for row in value.tolist()]
    else:
        lines = textwrap.wrap(_literal(value.tolist())[1:-1], WIDTH)
    return "\n".join(["np.array([", *(f"    {text}" for text in lines), "])"])


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, np.generic):
        return _literal(value.item())
    if isinstance(value, float) and not np.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    return repr(value)


def in_brief(value: Any) -> str:
    """Write a result on one line, and the same whichever container it came in."""
    numbers = as_numbers(value)
    if numbers is None:
        if hasattr(value, "tolist") and not isinstance(value, type):
            value = value.tolist()
        return " ".join(reprlib.repr(value).split())
    if numbers.ndim == 0:
        return f"{round(numbers.item(), 12) + 0:.7g}"  # so that -1e-16 shows as 0
    if numbers.size > 60:
        return f"{numbers.size:,} numbers, in the shape {numbers.shape}"
    return f"[{', '.join(map(in_brief, numbers))}]"

"""The look that every figure shares: class colours, panels and the matrix layout.

`NEGATIVE` and `POSITIVE` are the classes' colours; `GREEN`, `PURPLE` and `GREY` are
for models and metrics. Whatever is black or white follows the page's theme, as does
the colour map `INK`. `UNIT` gives axis limits for a rate, with room for a marker at
0 or 1.
"""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from helpers.digits import count_text

# Distinct under the common kinds of colour blindness, on white and on near-black.
NEGATIVE = "#3b8fd4"
POSITIVE = "#e07b1a"
CLASSES = ListedColormap([NEGATIVE, POSITIVE])  # for shading a model's answers
GREEN = "#009e73"
PURPLE = "#c060a8"
GREY = "#888888"
# For images: from clear to green, so that the page shows through in either theme.
INK = LinearSegmentedColormap.from_list("ink", [f"{GREEN}00", GREEN])

UNIT = (-0.04, 1.04)


def panel(title: str, size: tuple[float, float] = (4.0, 3.0), **settings: Any) -> Axes:
    """Make one set of axes in a figure of its own, so that panels can stack on a phone.

    `size` is in inches. `settings` go to matplotlib's ``Axes.set``.

    Examples
    --------
    >>> from helpers import style
    >>> ax = style.panel("Recall falls", xlabel="threshold", ylim=style.UNIT)
    >>> ax.get_xlabel()
    'threshold'
    """
    ax = Figure(size, layout="constrained").add_subplot()
    ax.set_title(textwrap.fill(title, int(size[0] * 10) - 3), fontsize=10.5)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set(**settings)
    return ax


def scatter(
    ax: Axes, points: ArrayLike, labels: ArrayLike, names: Sequence[str] = ()
) -> list[Line2D]:
    """Plot two or three classes, each with its own colour and marker, and a legend.

    `points` has two columns. Classes go in sorted order, and `names` may rename them.

    Examples
    --------
    >>> from helpers import style
    >>> ax = style.panel("Two birds")
    >>> lines = style.scatter(ax, [[39, 19], [49, 18]], ["Adelie", "Gentoo"])
    >>> [line.get_label() for line in lines]
    ['Adelie', 'Gentoo']
    """
    looks = [("o", NEGATIVE), ("^", POSITIVE), ("s", GREEN)]
    lines = []
    for number, label in enumerate(np.unique(labels)):
        marker, colour = looks[number]
        own = np.asarray(points)[np.asarray(labels) == label]
        name = literal(names[number] if names else str(label), width=24)
        lines += ax.plot(*own.T, marker, color=colour, markersize=3, label=name)
    # Outside the axes, where it can hide no point.
    ax.figure.legend(
        loc="outside lower center", ncols=3, frameon=False, markerscale=2,
        handletextpad=0, columnspacing=0.8, borderpad=0,
    )  # fmt: skip
    return lines


def matrix(ax: Axes, names: Sequence[str]) -> Callable[[ArrayLike], None]:
    """Draw an empty confusion matrix, and return a function that fills in its counts.

    `names` are the negative and the positive class. Counts are laid out as in
    scikit-learn, ``[[TN, FP], [FN, TP]]``. A cell has its true class's colour, and
    is darker the more of that class it holds.

    Examples
    --------
    >>> from helpers import style
    >>> ax = style.panel("Three cancers are missed")
    >>> fill = style.matrix(ax, ["benign", "malignant"])
    >>> fill([[71, 1], [3, 39]])
    """
    labels = [literal(name, width=12) for name in names]
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted", ylabel="true class")
    ax.set_xticks([0, 1], labels)
    ax.set_yticks([0, 1], labels, rotation=90, va="center", ma="center")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    cells = []
    for row, column in np.ndindex(2, 2):
        corner, colour = (column - 0.48, row - 0.48), (NEGATIVE, POSITIVE)[row]
        box = ax.add_patch(Rectangle(corner, 0.96, 0.96, facecolor=colour))
        ax.text(column, row - 0.15, ["TN", "FP", "FN", "TP"][2 * row + column], **_MID)
        cells.append((box, ax.text(column, row + 0.13, "", size=14, **_MID)))

    def fill(counts: ArrayLike) -> None:
        table = np.asarray(counts)
        sizes = table.sum(axis=1, keepdims=True)
        shares = table / np.where(sizes, sizes, 1)
        for (box, text), count, share in zip(
            cells, table.flat, shares.flat, strict=True
        ):
            box.set_alpha(round(0.1 + 0.55 * share, 2))
            text.set_text(count_text(count))

    return fill


_MID: dict[str, Any] = {"ha": "center", "va": "center"}


def literal(text: str, width: int) -> str:
    """Wrap someone's own words, and stop matplotlib reading ``$`` in them as maths."""
    return textwrap.fill(text, width).replace("$", r"\$")


def number(value: float, decimals: int = 2) -> str:
    """Format a metric, which is NaN when it is undefined.

    Examples
    --------
    >>> from helpers import style
    >>> style.number(2 / 3), style.number(float("nan"))
    ('0.67', 'undefined')
    """
    return "undefined" if np.isnan(value) else f"{value:.{decimals}f}"

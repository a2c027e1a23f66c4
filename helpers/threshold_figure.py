"""The threshold explorer: one slider, and every view of what it does."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers import style
from helpers.explorable import Explorable, slider
from helpers.explorable.controls import Control, values_of
from helpers.inputs import Scored, check_inputs
from helpers.stops import choose_stops, sample_scores
from helpers.thresholds import Ranked

# Each view draws what stays still, and returns what moves it to a row of the table.
View = tuple[Axes, Callable[[Any], None]]

WIDE, NARROW = (4.5, 2.7), (3.0, 2.7)
METRICS = {
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "specificity": "specificity",
    "accuracy": "accuracy",
}


def threshold_explorer(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None
) -> Explorable:
    """Link a threshold slider to the scores, the matrix, the metrics and both curves.

    The slider stops at round hundredths for ordinary probabilities. For scores on
    any other scale, or bunched together, its stops follow the scores.

    Parameters
    ----------
    y_true, y_score, pos_label
        As for `threshold_table`.

    Returns
    -------
    Explorable
        Shown when it ends a cell. Its slider is ``.controls["threshold"]``.

    Examples
    --------
    >>> explorer = threshold_explorer([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    >>> explorer.controls["threshold"].value = 0.25
    >>> explorer.caption
    'Flags 2 of 2 positive and 1 of 2 negative cases: precision 0.67, recall 1.00.'
    """
    return explore(check_inputs(y_true, y_score, pos_label))


def explore(cases: Scored, near: float | None = None) -> Explorable:
    """Make the explorer for checked cases, starting at the stop nearest to `near`."""
    axes, update, control = draw_explorer(cases)
    if near is not None:
        control.index = int(np.abs(np.array(values_of(control)) - near).argmin())
    alt = (
        "Scores of the {} and {} cases, with the confusion matrix, metrics, ROC point "
        "and precision-recall point at one threshold. Raising it flags fewer cases of "
        "both classes."
    )
    return Explorable(axes, update, alt=alt.format(*cases.names), threshold=control)


def draw_explorer(cases: Scored) -> tuple[list[Axes], Callable[[float], str], Control]:
    """Return the explorer's panels, the function that moves them, and its slider."""
    negative, positive = cases.names
    ranked = Ranked.of(cases)
    stops, even = choose_stops(ranked)
    table = ranked.table(stops).assign(step=range(len(stops)))
    rows: dict[Any, Any] = {row.Index: row for row in table.itertuples()}
    # A few hundred points look like the whole curve, and pass through every stop.
    curve = ranked.table(np.union1d(sample_scores(ranked, 200), [*stops, np.inf]))
    views = [
        _scores(table, cases.names, even),
        _matrix(cases.names),
        _metrics(),
        _roc(curve),
        _precision_recall(curve),
    ]

    def update(threshold: float) -> str:
        row = rows[threshold]
        for _, move in views:
            move(row)
        return (
            f"Flags {row.tp:,} of {row.tp + row.fn:,} {positive} and {row.fp:,} of "
            f"{row.fp + row.tn:,} {negative} cases: precision "
            f"{style.number(row.precision)}, recall {style.number(row.recall)}."
        )

    ordinary = even and stops[0] >= 0 and stops[-1] <= 1 and 0.5 in stops
    # With no natural threshold, start by flagging as many cases as are positive.
    start = 0.5 if ordinary else stops[np.abs(table["fp"] - table["fn"]).argmin()]
    decimals = max(len(np.format_float_positional(s).partition(".")[2]) for s in stops)
    fmt = f".{decimals}f" if even and decimals < 9 else ""
    return [ax for ax, _ in views], update, slider(stops, start=start, fmt=fmt)


def _scores(table: pd.DataFrame, names: tuple[str, str], even: bool) -> View:
    """Mirrored histograms, placed by stop number so that uneven stops work too."""
    last = len(table) - 1
    ax = style.panel(
        "Scores right of the line are flagged",
        WIDE,
        xlabel="score" if even else "score (uneven scale)",
        ylabel="share of its class",
        xlim=(-0.02 * last, 1.02 * last),
    )
    edges = np.array([*range(0, last, max(1, round(last / 20))), last])
    sides = [
        ("fpr", -1, style.NEGATIVE, "bottom"),
        ("recall", 1, style.POSITIVE, "top"),
    ]
    tallest = 0.0
    for name, (rate, sign, colour, side) in zip(names, sides, strict=True):
        # The last bin is closed: it also holds any score equal to the last stop.
        shares = -np.diff(table[rate].to_numpy()[edges[:-1]], append=0)
        ax.stairs(sign * shares, edges, fill=True, color=colour, linewidth=0)
        label = style.literal(name, width=36)
        box = {"facecolor": "white", "edgecolor": colour, "pad": 2}
        place = (0.02, 0.5 + sign * 0.47)
        ax.text(*place, label, transform=ax.transAxes, va=side, bbox=box)
        tallest = max(tallest, shares.max())
    ax.set_ylim(-1.4 * tallest, 1.4 * tallest)
    ax.yaxis.set_major_formatter(lambda y, _: f"{abs(y):.0%}" if abs(y) <= 1 else "")
    ticks = _ticks(table.index.to_numpy(), even)
    ax.set_xticks(ticks, [f"{table.index[step]:.10g}" for step in ticks])
    flagged = ax.axvspan(0, 1, color="black", alpha=0.08, linewidth=0)
    line = ax.axvline(0, color="black")

    def move(row: Any) -> None:
        line.set_xdata([row.step, row.step])
        flagged.set_bounds(row.step, 0, 1.02 * last - row.step, 1)

    return ax, move


def _ticks(stops: Any, even: bool) -> list[int]:
    """Choose the stops to label: round ones, and few enough not to collide."""
    steps = np.arange(len(stops))
    multiples = np.round(stops / (stops[1] - stops[0])) if even else steps
    for every in (1, 2, 5, 10, 20, 25, 50, 100):
        ticks = steps[multiples % every == 0]
        widest = max(len(f"{stop:.10g}") for stop in stops[ticks])
        if len(ticks) * (widest + 3) <= 44:
            break
    return [int(tick) for tick in ticks]


def _matrix(names: tuple[str, str]) -> View:
    ax = style.panel("Confusion matrix", WIDE)
    fill = style.matrix(ax, names)
    return ax, lambda row: fill([[row.tn, row.fp], [row.fn, row.tp]])


def _metrics() -> View:
    ax = style.panel("Metrics", NARROW, xlabel="value", xlim=(0, 1), xticks=[0, 0.5, 1])
    bars = ax.barh(list(METRICS.values()), 0, color=style.GREEN, alpha=0.45)
    ax.invert_yaxis()
    labels = [ax.text(0.04, place, "", va="center") for place in range(len(bars))]

    def move(row: Any) -> None:
        for metric, bar, label in zip(METRICS, bars, labels, strict=True):
            bar.set_width(np.nan_to_num(getattr(row, metric)))
            label.set_text(style.number(getattr(row, metric)))

    return ax, move


def _roc(curve: pd.DataFrame) -> View:
    ax = _square("ROC curve", "false positive rate", "recall")
    ax.plot([0, 1], [0, 1], ":", color=style.GREY)
    ax.plot(curve["fpr"], curve["recall"], color=style.GREEN)
    (dot,) = ax.plot([], [], "ko")
    return ax, lambda row: dot.set_data([row.fpr], [row.recall])


def _precision_recall(curve: pd.DataFrame) -> View:
    ax = _square("Precision-recall curve", "recall", "precision")
    ax.plot([0, 1], [curve["precision"].iloc[0]] * 2, ":", color=style.GREY)
    # Each precision holds over the recall that its threshold gained.
    ax.step(curve["recall"], curve["precision"].ffill(), style.GREEN, where="post")
    (dot,) = ax.plot([], [], "ko")
    return ax, lambda row: dot.set_data([row.recall], [row.precision])


def _square(title: str, xlabel: str, ylabel: str) -> Axes:
    ax = style.panel(title, NARROW, xlabel=xlabel, ylabel=ylabel)
    ax.set(xlim=style.UNIT, ylim=style.UNIT, xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    return ax

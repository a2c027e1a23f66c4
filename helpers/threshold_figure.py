"""The threshold explorer: one slider, and every view of what it does."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers import style
from helpers.digits import count_text
from helpers.explorable import Explorable, slider
from helpers.explorable.controls import Control
from helpers.inputs import Scored, check_inputs
from helpers.stops import choose_stops, sample_scores
from helpers.thresholds import Ranked, finite_threshold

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
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    threshold: float | None = None,
) -> Explorable:
    """Link a threshold slider to the scores, the matrix, the metrics and both curves.

    The slider stops at round hundredths for ordinary probabilities. For scores on
    any other scale, or bunched together, its stops follow the scores.

    Parameters
    ----------
    y_true, y_score, pos_label, sample_weight
        As for `threshold_table`.
    threshold : float, optional
        Where the slider starts. It becomes a stop if it is not one already.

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
    cases = check_inputs(y_true, y_score, pos_label, sample_weight=sample_weight)
    return explore(cases, threshold)


def explore(cases: Scored, threshold: float | None = None) -> Explorable:
    """Make the explorer for checked cases."""
    axes, update, control = draw_explorer(cases, threshold)
    alt = (
        "Scores of the {} and {} cases, with the confusion matrix, metrics, ROC point "
        "and precision-recall point at one threshold. Raising it flags fewer cases of "
        "both classes."
    )
    return Explorable(axes, update, alt=alt.format(*cases.names), threshold=control)


def draw_explorer(
    cases: Scored, start: float | None = None
) -> tuple[list[Axes], Callable[[float], str], Control]:
    """Return the explorer's panels, the function that moves them, and its slider."""
    if cases.scores.dtype.kind != "f":
        raise ValueError(
            "These scores have too many digits for a slider. Subtract the lowest from "
            "each, or use their ranks."
        )
    negative, positive = cases.names
    ranked = Ranked.of(cases)
    scale, even = choose_stops(ranked)
    stops = scale
    if start is not None:
        finite_threshold(start)
        start = float(str(start))  # as it was typed, even if it is a float32
        stops = np.union1d(scale, start)
    table = ranked.table(stops).assign(step=np.interp(stops, scale, range(len(scale))))
    rows: dict[Any, Any] = {row.Index: row for row in table.itertuples()}
    # A few hundred points look like the whole curve, and pass through every stop.
    curve = ranked.table(np.union1d(sample_scores(ranked, 200), [*stops, np.inf]))
    views = [
        _scores(table[table.index.isin(scale)], cases.names, even),
        _matrix(cases.names),
        _metrics(),
        _roc(curve),
        _precision_recall(curve),
    ]

    def update(threshold: float) -> str:
        row = rows[threshold]
        for _, move in views:
            move(row)
        counts = row.tp, row.tp + row.fn, row.fp, row.fp + row.tn
        tp, positives, fp, negatives = map(count_text, counts)
        return (
            f"Flags {tp} of {positives} {positive} and {fp} of {negatives} {negative} "
            f"cases: precision {style.number(row.precision)}, "
            f"recall {style.number(row.recall)}."
        )

    if start is None:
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

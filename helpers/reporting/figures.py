"""A report's figures."""

import textwrap
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from scipy.special import betaincinv

from helpers import style
from helpers.digits import count_text, shares_text
from helpers.explorable import Picture
from helpers.reporting import tables
from helpers.reporting.many_classes import WIDEST_MATRIX, Multiclass
from helpers.reporting.measures import Judged
from helpers.reporting.two_classes import Binary
from helpers.threshold_figure import explore
from helpers.thresholds import Ranked

# A look for each model. Neighbours differ in colour, line and marker.
LOOKS: list[dict[str, Any]] = [
    {"color": colour, "linestyle": line, "marker": marker}
    for colour, line, marker in zip(
        [style.GREEN, style.PURPLE, "black", style.GREY] * 2,
        ["-", "--", "-.", "-", ":", "-", "--", "-."],
        "os^DvP<X",
        strict=True,
    )
]
SIZE = (3.9, 3.3)


def draw(whole: Judged | None, parts: Mapping[str, Judged]) -> list[Picture]:
    figures = list(_of_all_rows(whole)) if whole else []
    if parts:
        by_model = tables.by_subgroup(parts)
        if metrics := tables.shown_for_subgroups(by_model):
            shown = [m for m in metrics if m in ("recall", "fpr")] or metrics[:2]
            figures.append(_dots_by_metric(by_model, shown, "subgroup"))
    return figures


def _of_all_rows(judged: Judged) -> Iterator[Picture]:
    looks = dict(zip(judged.models, LOOKS, strict=False))
    binary = {k: m for k, m in judged.models.items() if isinstance(m, Binary)}
    many = {k: m for k, m in judged.models.items() if isinstance(m, Multiclass)}
    if scored := [m for m in binary.values() if not m.model.is_hard]:
        if len(binary) == 1 and scored[0].cases.scores.dtype.kind == "f":
            yield explore(scored[0].cases, scored[0].model.threshold)
        else:
            yield _curves(binary, looks)
    if bins := {name: m.bins for name, m in binary.items() if m.bins is not None}:
        yield _calibration(bins, looks)
    for name, model in many.items():
        yield _matrix(name, model)
    if many:
        by_class = {name: model.by_class for name, model in many.items()}
        yield _dots_by_metric(by_class, ["precision", "recall"], "class")
    for (a, b), table in judged.differences.items():
        if len(table):
            yield _differences(a, b, table.rename(tables.NAMES))


def _curves(models: Mapping[str, Binary], looks: Mapping[str, Any]) -> Picture:
    unit = {"xlim": style.UNIT, "ylim": style.UNIT}
    roc = style.panel(
        "ROC curves", SIZE, xlabel="false positive rate", ylabel="recall", **unit
    )
    pr = style.panel(
        "Precision-recall curves", SIZE, xlabel="recall", ylabel="precision", **unit
    )
    roc.plot([0, 1], [0, 1], ":", color=style.GREY)
    pr.axhline(next(iter(models.values())).prevalence, linestyle=":", color=style.GREY)
    for name, m in models.items():
        ranked, look = Ranked.of(m.cases), looks[name]
        curve = ranked.table(ranked.sample(200))
        recall, precision = np.r_[curve["recall"], 0], curve["precision"].to_numpy()
        if not m.model.is_hard:
            line = look | {"marker": ""}
            roc.plot(np.r_[curve["fpr"], 0], recall, **line)
            # Each precision holds over the recall that its threshold gained.
            pr.step(recall, np.r_[precision, precision[-1]], where="post", **line)
        # The marker is at the model's threshold, if it has one.
        at = m.metrics["estimate"].reindex(["fpr", "recall", "precision"])
        roc.plot(at["fpr"], at["recall"], **look)
        pr.plot(at["recall"], at["precision"], **look)
    areas = "; ".join(
        f"{k} {style.number(m.estimate('roc_auc'))}" for k, m in models.items()
    )
    alt = (
        f"ROC and precision-recall curves, marked at each threshold. ROC AUC: {areas}."
    )
    return Picture([_with_key(ax, looks) for ax in (roc, pr)], alt=alt)


def _calibration(
    models: Mapping[str, pd.DataFrame], looks: Mapping[str, Any]
) -> Picture:
    title = "Calibration, with 95% intervals"
    ax = style.panel(
        title, SIZE, xlabel="predicted probability", ylabel="share positive"
    )
    ends, words = [], []
    for name, bins in models.items():
        predicted, observed, _, cases = bins.to_numpy().T
        counts = observed * cases + 0.5, (1 - observed) * cases + 0.5
        low, high = (betaincinv(*counts, tail) for tail in (0.025, 0.975))
        ax.vlines(predicted, low, high, color=looks[name]["color"], linewidth=1)
        ax.plot(predicted, observed, **looks[name])
        ends += [*predicted, *observed, *low, *high]
        pairs = (shares_text(*pair) for pair in zip(predicted, observed, strict=True))
        listed = "; ".join(f"{x} predicted, {y} positive" for x, y in pairs)
        words.append(f"Calibration{name and ' of '}{name}: {listed}.")
    ax.plot(*[[min(ends), max(ends)]] * 2, ":", color=style.GREY)  # sets the scale too
    ax.locator_params(nbins=5)
    return Picture(_with_key(ax, {k: looks[k] for k in models}), alt=" ".join(words))


def _matrix(name: str, model: Multiclass) -> Picture:
    counts, size = model.tally.matrix, len(model.classes)
    side = min(2.6 + 0.3 * size, 5.5)
    title = f"{_label(name)}{name and ': '}darker is more of the true class"
    ax = style.panel(
        title if name else title.capitalize(),
        (side + 0.3, side),
        xlabel="predicted",
        ylabel="true class",
    )
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1e-300)
    ax.imshow(shares, cmap=style.INK, vmin=0, vmax=1.5)
    if size <= WIDEST_MATRIX:
        labels = [_label(str(label)) for label in model.classes]
        ax.set_xticks(
            range(size), labels, rotation=45, ha="right", rotation_mode="anchor"
        )
        ax.set_yticks(range(size), labels)
        for (row, column), count in np.ndenumerate(counts):
            ax.text(column, row, count_text(count), ha="center", va="center", size=8)
    else:
        ax.set(xticks=[], yticks=[])
    accuracy = style.number(model.metrics["estimate"]["accuracy"])
    alt = f"A confusion matrix of {size} classes, with {accuracy} on its diagonal."
    return Picture(ax, alt=alt)


def _differences(a: str, b: str, table: pd.DataFrame) -> Picture:
    ax = _dots(
        f"{_label(a)} minus {_label(b)}", {"": table}, "difference, with 95% interval"
    )
    ax.axvline(0, linestyle=":", color=style.GREY)
    clear = table.index[(table["low"] > 0) | (table["high"] < 0)]
    alt = f"{a} minus {b}. Clearly not zero: {', '.join(clear) or 'no metric'}."
    return Picture(ax, alt=alt)


def _dots_by_metric(
    models: Mapping[str, pd.DataFrame], metrics: list[str], kind: str
) -> Picture:
    """Each table is indexed by subgroup or class, and then by metric."""
    names = [tables.NAMES.get(metric, metric) for metric in metrics]
    rows = next(iter(models.values())).index.unique(0)
    axes = []
    for metric, name in zip(metrics, names, strict=True):
        index = list(product(rows, [metric]))
        own = {k: table.reindex(index).droplevel(1) for k, table in models.items()}
        axes.append(_dots(f"By {kind}: {name}", own, f"{name}, with 95% interval"))
    alt = f"Each {kind}'s {' and '.join(names)}, with intervals, as in the table above."
    return Picture(axes, alt=alt)


def _dots(title: str, models: Mapping[str, pd.DataFrame], xlabel: str) -> Axes:
    """Draw a dot and an interval for each row, with the models one under another."""
    rows = next(iter(models.values())).index
    height = 1.2 + len(rows) * (0.15 + 0.13 * len(models)) + 0.3 * (len(models) > 1)
    ax = style.panel("", (3.9, height), xlabel=xlabel, ylim=(len(rows) - 0.5, -0.5))
    # Over the whole panel, since the rows' names leave the axes little room.
    ax.figure.suptitle(textwrap.fill(title, 36), fontsize=10.5)
    ax.set_yticks(range(len(rows)), [_label(row) for row in rows])
    # With no key, the dots must not seem to be the first model's.
    chosen = LOOKS if any(models) else [{"color": "black", "marker": "o"}]
    looks: dict[str, Any] = {
        k: look | {"linestyle": ""} for k, look in zip(models, chosen, strict=False)
    }
    for place, (name, table) in enumerate(models.items()):
        y = np.arange(len(rows)) + 0.7 * ((place + 0.5) / len(models) - 0.5)
        middle, low, high = table.to_numpy().T
        ax.hlines(y, low, high, color=looks[name]["color"])
        ax.plot(middle, y, **looks[name])
    ax.locator_params("x", nbins=4)
    return _with_key(ax, looks)


def _label(name: str) -> str:
    short = name if len(name) <= 20 else f"{name[:9]}…{name[-10:]}"
    return style.literal(short, width=21)


def _with_key(ax: Axes, looks: Mapping[str, Any]) -> Axes:
    """Name the models below the axes, where the key can hide nothing."""
    if any(looks):
        ax.figure.legend(
            [Line2D([], [], **look) for look in looks.values()],
            [_label(name) for name in looks],
            loc="outside lower center", ncols=2, frameon=False, borderpad=0,
        )  # fmt: skip
    return ax

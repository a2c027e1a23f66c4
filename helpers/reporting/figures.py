"""A report's figures."""

from helpers import style
from helpers.explorable import Picture
from helpers.reporting.measures import Measures
from helpers.threshold_figure import explore


def draw(m: Measures) -> list[Picture]:
    if m.cases.are_hard:
        return []
    if m.bins is None:
        return [explore(m.cases, m.threshold)]
    ax = style.panel("Calibration, with the cases in each bin", (4.4, 3.2))
    ax.set(xlabel="predicted probability", ylabel="share positive")
    ax.set(xlim=(-0.1, 1.1), ylim=(-0.04, 1.15))
    ax.plot([0, 1], [0, 1], ":", color=style.GREY)
    ax.plot(m.bins["predicted"], m.bins["observed"], "o-", color=style.GREEN)
    points = list(m.bins.itertuples(index=False, name=None))
    backing = {"facecolor": "white", "linewidth": 0, "pad": 0.5}
    for x, y, cases in points:
        ax.text(x, y + 0.06, f"{cases:,}", ha="center", size=9, bbox=backing)
    pairs = "; ".join(f"{x:.0%} predicted, {y:.0%} positive" for x, y, _ in points)
    return [
        explore(m.cases, m.threshold),
        Picture(ax, alt=f"Calibration: {pairs}."),
    ]

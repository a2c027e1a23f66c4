"""A report as text, as HTML, as plain numbers and as figures."""

import textwrap
from functools import cached_property
from html import escape
from typing import Any

import pandas as pd

from helpers.reporting.measures import Measures, findings

NAMES = {
    "roc_auc": "ROC AUC",
    "average_precision": "average precision",
    "f1": "F1",
    "fpr": "false positive rate",
}


class Report:
    """What `report` returns. The figures are drawn only when they are asked for."""

    def __init__(self, measures: Measures) -> None:
        self.measures, self.findings = measures, findings(measures)

    def to_dict(self) -> dict[str, Any]:
        """Return every number, with None for any that is undefined."""
        m = self.measures
        metrics = m.metrics.astype(object).where(m.metrics.notna(), None)
        return {
            "n": m.n,
            "positives": m.positives,
            "pos_label": m.pos_label,
            "prevalence": m.prevalence,
            "baseline_accuracy": m.baseline,
            "threshold": m.threshold,
            "confusion_matrix": m.counts,
            **{str(name): row for name, row in metrics.to_dict("index").items()},
            "brier_score": m.brier,
            "findings": self.findings,
        }

    @cached_property
    def figures(self) -> list[Any]:
        from helpers.reporting.figures import draw  # the text needs no matplotlib

        return draw(self.measures)

    def _facts(self) -> list[str]:
        m = self.measures
        facts = [
            f"The positive class is {m.pos_label!r}.",
            f"It has {m.positives:,} of the {m.n:,} cases, so the prevalence is "
            f"{m.prevalence:.3g}.",
            f"Doing nothing has accuracy {m.baseline:.3f}.",
        ]
        if m.brier is not None:
            flat = m.prevalence * (1 - m.prevalence)
            facts.append(
                f"Brier score {m.brier:.3f}; the prevalence alone gives {flat:.3f}."
            )
        if m.counts and not m.cases.are_hard:
            facts.append(f"A case is flagged when its score is at least {m.threshold}.")
        return facts

    def _tables(self) -> list[pd.DataFrame]:
        m = self.measures
        metrics = m.metrics.map("{:.3f}".format).replace("nan", "undefined")
        metrics["95% interval"] = (
            metrics.pop("low") + " to " + metrics.pop("high")
        ).where(m.metrics["estimate"].notna(), "")
        metrics = metrics.rename(NAMES).rename_axis(None)
        if m.counts is None:
            return [metrics]
        tn, fp, fn, tp = (f"{cell.upper()} {n:,}" for cell, n in m.counts.items())
        classes = ["really negative", "really positive"]
        return [
            pd.DataFrame([[tn, fp], [fn, tp]], classes, ["cleared", "flagged"]),
            metrics,
        ]

    def __repr__(self) -> str:
        points = [
            textwrap.fill(f"- {text}", 80, subsequent_indent="  ")
            for text in self.findings
        ]
        tables = [table.to_string() for table in self._tables()]
        return "\n\n".join(["\n".join(self._facts()), *tables, "\n".join(points)])

    def summary_html(self) -> str:
        """Return everything but the figures."""
        points = "".join(f"<li>{escape(text)}</li>" for text in self.findings)
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p>{escape(' '.join(self._facts()))}</p>"
            f"{''.join(table.to_html(border=0) for table in self._tables())}"
            f"<p><b>Findings</b></p><ul>{points}</ul></div>"
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/plain": repr(self), "text/html": self.summary_html()}, raw=True)
        for figure in self.figures:
            display(figure)

"""A report as one HTML file that needs nothing else."""

from html import escape

from helpers.explorable.picture import PAGE_JS, PLAYER_CSS
from helpers.reporting.display import Report

STYLE = """
body { max-width: 820px; margin: 1.5rem auto; padding: 0 1rem; color: #222;
  background: white; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.5rem; border-bottom: 1px solid #ccc; text-align: right; }
tbody th { text-align: left; }
table { overflow-wrap: normal; }
@media (max-width: 500px) { table { font-size: 0.8rem; } th, td { padding: 0.2rem; } }
.xp { margin: 2rem 0; }
"""


def report_page(report: Report, source: str) -> str:
    """`source` is a sentence that says where the labels and scores came from."""
    figures = "".join(figure.to_html() for figure in report.figures)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Classifier report</title><style>{STYLE}{PLAYER_CSS}</style>"
        f"<main><h1>Classifier report</h1><p>{escape(source)}</p>"
        f"{report.summary_html()}<noscript><p><b>The slider needs scripts, which are "
        "turned off here. In JupyterLab, press Trust HTML above this page.</b></p>"
        f"</noscript>{figures}"
        "<p>The chapters are those of <i>Evaluating Classifiers</i>.</p></main>"
        f"<script>{PAGE_JS}</script></html>"
    )
